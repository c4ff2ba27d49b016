import axe from 'axe-core';
import { expect } from 'chai';
import { waitUntil } from '../../helpers/element-harness.js';
import {
  queryAll,
  getHtml,
  downloadCsv,
  removeElements,
  concatRange,
  sampleMarkdown,
  renderMarkdown,
  getTexts,
} from '../../helpers/markdown-harness.js';

afterEach(removeElements);

it('preserves single tildes and angle brackets, and parses CJK emphasis', async () => {
  const element = await renderMarkdown(
    [
      'Slopes run 5~10% and the walk takes 20~30 min. ~~Closed~~',
      '**洪水区域：**共三处',
      '**「避難所」**は北側です。次は**「港」**へ',
      'Use <layer name> here, where POP<500.',
      '',
      '| a |\n|-|\n| one<br>two |',
    ].join('\n'),
  );

  expect(getTexts(element, 'del')).to.eql(['Closed']);
  expect(getTexts(element, 'strong')).to.eql(['洪水区域：', '「避難所」', '「港」']);
  expect(element.plainText).to.contain('5~10% and the walk takes 20~30').and.not.contain('*');
  expect(element.plainText).to.contain('\nUse <layer name> here, where POP<500.');
  expect(queryAll(element, 'td br')).to.have.length(1);
});

it('returns plainText without Markdown syntax or buttons, even before the first update', async () => {
  const element = document.createElement('arcgis-assistant-message-text');
  element.content = '# A &amp; &copy; &nothing;\n\n- **b**\n\n| c | d |\n|-|-|\n\n```js\ne\n```';
  expect(element.plainText).to.equal('A & © &nothing;\nb\nc\td\ne');
  document.body.append(element);
  expect(getTexts(await element.componentOnReady(), 'h1')).to.have.length(1);
});

it('ignores a byte order mark and CRLF line endings', async () => {
  const saved = `\ufeff${sampleMarkdown.repeat(4).replaceAll('\n', '\r\n')}`;
  expect(getHtml(await renderMarkdown(saved))).to.equal(
    getHtml(await renderMarkdown(sampleMarkdown.repeat(4))),
  );
});

it('renders the checked state of tight and loose task lists', async () => {
  for (const gap of ['\n', '\n\n']) {
    const element = await renderMarkdown(`- [x] one${gap}- [ ] two`);
    expect(queryAll(element, 'input:disabled').map(({ checked }) => checked)).to.eql([true, false]);
    expect(getTexts(element, 'li')).to.eql(['one', 'two']);
  }
});

it('highlights code, and copies it without the trailing newline', async () => {
  const element = await renderMarkdown('```py\nimport os  # paths\n```');
  let copied;
  navigator.clipboard.writeText = async (code) => void (copied = code);
  queryAll(element, 'button')[0].click();
  await waitUntil(() => copied);
  delete navigator.clipboard.writeText;

  expect(getTexts(element, '.keyword')).to.eql(['import']);
  expect(copied).to.equal('import os  # paths');
  expect(getTexts(element, 'button')).to.eql(['Copied']);
});

it('omits the Copy button when the Clipboard API is unavailable', async () => {
  Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true });
  const element = await renderMarkdown('```\ncode\n```');
  delete navigator.clipboard;
  expect(queryAll(element, 'button')).to.eql([]);
});

it('splits a table after 1,000 rows, and joins it again in plainText and CSV', async () => {
  const numbers = Array.from({ length: 1002 }, (_, index) => `${index}`);
  const element = await renderMarkdown(`| n |\n|-|\n${numbers.map((n) => `| ${n} |\n`).join('')}`);

  expect(queryAll(element, 'table').map(({ rows }) => rows.length)).to.eql([1001, 3]);
  expect(element.plainText.split('\n')).to.eql(['n', ...numbers]);
  expect(await downloadCsv(element)).to.equal(['n', ...numbers].map((n) => `"${n}"\r\n`).join(''));
});

it('renders plain text and a notice after 500,000 characters or 5,000 definitions', async () => {
  const definitions = Array.from({ length: 5500 }, (_, index) => `[${index}]: /a\n`).join('');
  for (const start of [`${'word '.repeat(200)}\n\n`.repeat(505), definitions]) {
    const element = await renderMarkdown(`**first**\n\n${start}\n**last**`);
    expect(getTexts(element, 'strong')).to.eql(['first']);
    expect(getTexts(element, '.notice').join()).to.contain('too long to format');
    expect(element.plainText.slice(-8)).to.equal('**last**');
  }
});

it('escapes spreadsheet formulas in a downloaded table', async () => {
  const element = await renderMarkdown('| a | b |\n|-|-|\n| =1+1 | -3.5 |\n| @x;+y | "é", **z** |');
  expect(await downloadCsv(element)).to.equal(
    `"a","b"\r\n"'=1+1","-3.5"\r\n"'@x;'+y","""é"", z"\r\n`,
  );
});

it('puts a wide table in a focusable scroll container, with no axe violations', async () => {
  const element = await renderMarkdown(
    `${sampleMarkdown}\n${'| heading '.repeat(12)}|\n${'|-'.repeat(12)}|`,
  );
  element.style.width = '300px';
  const scroller = queryAll(element, 'table').at(-1).parentElement;
  scroller.focus();

  expect(element.shadowRoot.activeElement).to.equal(scroller);
  expect(scroller.scrollWidth).to.be.above(300);
  expect(element.scrollWidth).to.equal(300);
  expect((await axe.run(element)).violations.map(({ id }) => id)).to.eql([]);
});

it('renders plain text and a notice when nesting exceeds the limit', async () => {
  for (const deep of ['>'.repeat(40), '- '.repeat(40), '*'.repeat(100)]) {
    const part = `${deep}x${deep[0] === '*' ? deep : ''}`;
    const element = await renderMarkdown(`before\n\n${part}\n\n**after**`);
    expect(element.plainText).to.contain('more than 32 levels').and.contain(part);
    expect(getTexts(element, 'strong')).to.eql(['after']);
  }
  expect(queryAll(await renderMarkdown(`${'>'.repeat(30)}x`), 'blockquote')).to.have.length(30);
});

it('renders long delimiter runs completely', async () => {
  for (const run of [
    '[',
    '![',
    '[a](',
    '*',
    '*a ',
    '`',
    '>',
    '<a ',
    '\\',
    '~~a ',
    '$',
    '$a ',
    '\\(',
    '2*',
    '\n$$',
    '\n<p>',
  ]) {
    const element = await renderMarkdown(`a ${run.repeat(30_000 / run.length)}\n\nend`);
    expect(element.plainText.endsWith('\nend'), run).to.be.true;
    removeElements();
  }
});

it('renders plain text after 50,000 blocks, without losing content', async () => {
  const element = await renderMarkdown(`${concatRange(27_000, (i) => `- ${i}\n`)}`, {
    hidden: true,
  });
  expect(element.plainText).to.contain('too long to format');
  expect(element.plainText.match(/\d+/g)).to.have.length(27_000);
});

it('sets the direction of each block from its text, and keeps code left-to-right', async () => {
  const element = await renderMarkdown('1. **مرحبا** map\n\nHello عالم\n\n```\nمرحبا\n```');
  expect(queryAll(element, 'li, p:not(li p), pre').map((node) => node.matches(':dir(rtl)'))).to.eql(
    [true, false, false],
  );
});
