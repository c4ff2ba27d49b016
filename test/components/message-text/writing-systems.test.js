import { expect } from 'chai';
import { queryAll, removeElements, renderMarkdown } from '../../helpers/markdown-harness.js';

afterEach(removeElements);

it('ends a bare URL at non-ASCII punctuation or unspaced text', async () => {
  for (const [source, ...expectedPaths] of [
    ['https://example.org/a。または（https://example.org/b）', '/a', '/b'],
    ['「https://example.org/a」、https://example.org/bを参照', '/a', '/b'],
    ['访问https://example.org/a获取，或https://example.org/b！', '/a', '/b'],
    ['https://example.org/a، “https://example.org/b”', '/a', '/b'],
    [
      'https://example.org/wiki/JR東日本。https://example.org/2024年.pdf',
      '/wiki/JR東日本',
      '/2024年.pdf',
    ],
  ]) {
    const element = await renderMarkdown(source);
    expect(queryAll(element, 'a').map(({ pathname }) => decodeURI(pathname))).to.eql(expectedPaths);
    expect(element.plainText).to.equal(source);
  }
});

it('keeps the columns of a Japanese table readable at 320 px', async () => {
  const row = `${'| 避難所の名前 '.repeat(6)}| ${'洪水のときは二階より上に避難してください'.repeat(2)} |\n`;
  const element = await renderMarkdown(`${row}${'|-'.repeat(7)}|\n${row}`);
  element.style.width = '320px';
  for (const { offsetWidth } of queryAll(element, 'td')) expect(offsetWidth).to.be.within(90, 320);
  expect(element.scrollWidth).to.equal(320);
});

it('takes the direction of a block from its words, not from its first letter', async () => {
  for (const [dir, source, expected] of [
    ['rtl', 'GeoJSON هو تنسيق للبيانات الجغرافية', 'rtl'],
    ['ltr', 'GeoJSON הוא פורמט לנתונים', 'rtl'],
    ['rtl', 'GeoJSON FeatureCollection صالح', 'rtl'],
    ['rtl', '- GeoJSON\n- Shapefile\n- ملف نصي', 'rtl'],
    ['rtl', '| GeoJSON | الاسم |\n|-|-|\n| Point | North Gate |\n| Line | Main Street |', 'rtl'],
    ['rtl', 'The city of دبي has many parks and beaches.', 'ltr'],
    ['ltr', 'دبي is a city with many parks.', 'ltr'],
    ['ltr', '| Name |\n|-|\n| حديقة الخور |\n| حديقة زعبيل |', 'ltr'],
  ]) {
    const [block] = queryAll(await renderMarkdown(source, { dir }), 'p, ul, table');
    expect(getComputedStyle(block).direction, source).to.equal(expected);
  }
});

it('keeps digit groups and signs in order in right-to-left text', async () => {
  const numbers = ['+971 4 123 4567', '(04) 123-4567', '٠٤ ١٢٣ ٤٥٦٧', '2024-03-05', '-3.5'];
  for (const number of numbers) {
    const element = await renderMarkdown(`الرقم ${number} هنا\n\n| الرقم |\n|-|\n| ${number} |`, {
      dir: 'rtl',
    });
    for (const block of queryAll(element, 'p, td')) {
      const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !walker.currentNode.data.includes(number));
      const node = walker.currentNode;
      const lefts = [...number].map((_, index) => {
        const range = new Range();
        range.setStart(node, node.data.indexOf(number) + index);
        range.setEnd(node, range.startOffset + 1);
        return range.getBoundingClientRect().left;
      });
      expect(lefts, number).to.eql(lefts.toSorted((a, b) => a - b));
    }
  }
});
