import { expect } from 'chai';
import fc from 'fast-check';
import {
  queryAll,
  getHtml,
  removeElements,
  concatRange,
  sampleMarkdown,
  renderMarkdown,
  streamMarkdown,
  getTexts,
} from '../../helpers/markdown-harness.js';

afterEach(removeElements);

it('preserves a selection, links no partial URL, and ends with the same DOM as a single render', async () => {
  const selection = getSelection();
  const urls = new Set();
  const answer = `Read these words first. ${sampleMarkdown}\nMore at https://example.com/more today.`;
  const element = await streamMarkdown(answer, [3], (element) => {
    const words = element.shadowRoot.querySelector('p')?.firstChild;
    if (words?.length === 12) selection.setBaseAndExtent(words, 0, words, 10);
    for (const { href } of queryAll(element, 'a')) urls.add(href);
    expect(element.plainText).not.to.match(/\]\(|\*\*|\||`/);
  });

  expect(String(selection)).to.equal('Read these');
  expect([...urls]).to.eql(['https://example.com/parks', 'https://example.com/more']);
  expect(getHtml(element)).to.equal(getHtml(await renderMarkdown(answer)));
});

it('produces the same DOM as a single render, for any Markdown and any chunking', async () => {
  const piece = fc.constantFrom(
    ...['\n', '\n\n', '\r\n', '  ', '    ', '\t', '# ', '- ', '1. ', '> ', '- [x] ', '===', '---'],
    ...['```', '```js\n', '~~~', '`', '*', '**', '_', '~~', '[', ']', '(/a)', '![', '\\', '&copy;'],
    ...['[ref]', '\n\n[ref]: /b "t"\n', '| a | b |\n', '|-|:-:|\n', '<b>', '</b>', '<div>', '<br>'],
    ...[
      '$',
      '$$',
      '\\(',
      '\\)',
      'x^2',
      '2*3',
      '<table><tr><td>',
      '</table>',
      '<details>',
      'مرحبا ',
    ],
    ...[
      'word ',
      '地図。',
      '😀',
      'www.example.com',
      'Some more words here. '.repeat(20),
      sampleMarkdown,
    ],
  );
  const source = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
  const chunkSizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(source, chunkSizes, async (markdown, split) => {
      expect(getHtml(await streamMarkdown(markdown, split))).to.equal(
        getHtml(await renderMarkdown(markdown)),
      );
      removeElements();
    }),
    { seed: 7, numRuns: 120 },
  );
});

const longBlocks = {
  list: [concatRange(600, (i) => `${i + 3}. item ${i}\n`), 'ol[start="3"] > li', 600],
  table: [`| a | b |\n|-|-|\n${concatRange(600, (i) => `| row | ${i} |\n`)}`, 'tbody > tr', 600],
  fence: [`\`\`\`\n${concatRange(900, (i) => `line ${i}\n\n`)}\`\`\``, 'pre', 1],
  paragraph: [concatRange(600, (i) => `Word **${i} and** more. `), 'strong', 600],
};
for (const [kind, [markdown, selector, count]] of Object.entries(longBlocks)) {
  it(`appends to a long ${kind} without replacing or splitting its element`, async () => {
    let first;
    const element = await streamMarkdown(
      markdown,
      [97],
      (element) => (first ??= queryAll(element, selector)[0]),
    );

    expect(queryAll(element, selector)).to.have.length(count);
    expect(queryAll(element, selector)[0]).to.equal(first);
    expect(queryAll(element, 'ol, table, pre, p:not(li p, .continued)')).to.have.length(1);
    expect(getHtml(element)).to.equal(getHtml(await renderMarkdown(markdown)));
  });
}

it('preserves every character of long code, on many lines or on one', async () => {
  const lines = concatRange(500, (i) => `  let a${i} = \`x\`; /* ${i} */\n${'\n'.repeat(i % 3)}`);
  const line = `${JSON.stringify(Array.from({ length: 3000 }, (_, i) => [i, '😀']))}\n`;
  for (const code of [lines, line])
    expect(getTexts(await renderMarkdown(`\`\`\`js\n${code}\`\`\``), 'code')).to.eql([code]);
});

it('mutates a finalized block only when a later definition resolves its link', async () => {
  const start = `See [the map][M].\n\n${sampleMarkdown.repeat(3)}\n`;
  const element = await renderMarkdown(start, { streaming: true });
  const changes = [];
  const observer = new MutationObserver((records) => changes.push(...records));
  const observerOptions = { subtree: true, childList: true, characterData: true, attributes: true };
  for (const block of queryAll(element, 'p, table')) observer.observe(block, observerOptions);

  element.content += sampleMarkdown;
  await element.componentOnReady();
  expect(changes).to.eql([]);
  element.content += '\n[m]: https://example.com/map\n';
  await element.componentOnReady();
  expect(queryAll(element, 'a')[0].href).to.equal('https://example.com/map');
  expect(new Set(changes.map(({ target }) => target.parentElement?.closest('table')))).to.eql(
    new Set([null]),
  );
});

it('renders from scratch when content is replaced instead of appended', async () => {
  const element = await renderMarkdown(`[a]\n\n[a]: /a\n\n${sampleMarkdown.repeat(3)}`);
  element.content = '[a]\n\nOther';
  await element.componentOnReady();
  expect(getHtml(element)).to.equal(getHtml(await renderMarkdown('[a]\n\nOther')));
});

it('closes open delimiters while streaming, and renders them literally afterwards', async () => {
  for (const [content, expectedText] of [
    ['A **bold *and', 'A bold and'],
    ['Run `arc sk', 'Run arc sk'],
    ['See [the gui', 'See the gui'],
    ['See ![a map](https://exa', 'See'],
    ['2 * 3 and snake_case', '2 * 3 and snake_case'],
    ['Title\n-', 'Title'],
  ])
    expect((await renderMarkdown(content, { streaming: true })).plainText).to.equal(expectedText);
  expect((await renderMarkdown('A **bold')).plainText).to.equal('A **bold');
});
