import axe from 'axe-core';
import { expect } from 'chai';
import {
  queryAll,
  getHtml,
  downloadCsv,
  removeElements,
  concatRange,
  renderMarkdown,
  streamMarkdown,
  getTexts,
} from '../../helpers/markdown-harness.js';

afterEach(removeElements);

const table = `<TABLE border="1" style="color:red">
    <caption>Parks</caption>
    <tr><th>District<th>Park<th>Area

    <tr><td rowspan="2">North</td><td><b>Fort</b> &amp; **Hill**</td><td align="right">4</td></tr>
    <tr><td colspan="2">$x^2$</td></tr>
</TABLE>`;
const details = `<details>
<summary>The **query**</summary>

- one
- [two][ref]

\`\`\`html
</details><table>
\`\`\`

[ref]: https://example.org/two
</details>`;

it('renders an HTML table, which downloads with its merged cells aligned', async () => {
  const element = await renderMarkdown(`Results:\n${table}\n**After**`);
  expect(getTexts(element, 'td')).to.eql(['North', 'Fort & Hill', '4', 'x2']);
  expect(getTexts(element, 'p')).to.eql(['Results:', 'After']);
  expect(await downloadCsv(element)).to.equal(
    '"District","Park","Area"\r\n"North","Fort & Hill","4"\r\n"North","x^2",""\r\n',
  );
  expect((await axe.run(element)).violations.map(({ id }) => id)).to.eql([]);
});

it('renders Markdown inside details, which stays open while streaming', async () => {
  const element = await streamMarkdown(`${details}\n\nAfter`, [5], (element) => {
    const [detailsElement] = queryAll(element, 'details');
    if (detailsElement && !element.content.includes('one')) detailsElement.open = true;
  });
  expect(queryAll(element, 'details')[0].open).to.be.true;
  expect(getTexts(element, 'summary strong, details li a')).to.eql(['query', 'two']);
  expect(getTexts(element, 'details pre')).to.eql(['</details><table>\n']);
  expect(getTexts(element, 'p:not(details p)')).to.eql(['After']);
});

it('renders lists, headings and preformatted text', async () => {
  const element = await renderMarkdown(
    '<h2>Steps</h2>\n<ol start="3">\n  <li>a<ul><li>b</li></ul></li>\n</ol>\n<pre><code>x &lt; *y*\n  z</code></pre>',
  );
  expect(getTexts(element, 'h2, ol[start="3"] ul, pre')).to.eql(['Steps', 'b', 'x < *y*\n  z\n']);
});

it('shows unknown tags in a block as text, and removes attributes and requests', async () => {
  const image = `${location.origin}/html-block.png`;
  const source = `<table background="${image}" id="send" part="prompt" onclick="x()"><tr><td class="notice" data-action="copy">
<layer name> <script>x()</script> <form><button>Approve</button></form> <img src="${image}" alt="map" onerror="x()"> <a href="javascript:x()">go</a>
</td></tr></table>`;
  const element = await streamMarkdown(source, [7]);
  expect(getTexts(element, 'td')).to.eql([
    `<layer name> <script>x()</script> <form><button>Approve</button></form> map (${image}) go`,
  ]);
  expect(queryAll(element, 'table')[0].getAttributeNames()).to.eql([]);
  expect(queryAll(element, 'img, script, form, .notice, [data-action=copy], [href^=java]')).to.eql(
    [],
  );
  expect(performance.getEntriesByName(image)).to.eql([]);
});

it('keeps the text of a mentioned tag, a malformed tag and excessive nesting', async () => {
  for (const source of [
    '<table> defines a table.',
    '<table>',
    '<table><tr><td title="a>lost</td></tr></table>',
    `${'<div>'.repeat(40)}deep${'</div>'.repeat(40)}`,
  ])
    expect((await renderMarkdown(source)).plainText).to.contain(source);
});

it('streams HTML to the same DOM as a single render, without mutating finalized blocks', async () => {
  const source = concatRange(6, () => `${table}\n\n${details}\n\n$$\nx\n$$\n\n`);
  const element = await streamMarkdown(source, [13, 101]);
  expect(queryAll(element, 'table, details')).to.have.length(12);
  expect(getHtml(element)).to.equal(getHtml(await renderMarkdown(source)));

  const observer = new MutationObserver(() => expect.fail('A finished block changed.'));
  const options = { subtree: true, childList: true, characterData: true, attributes: true };
  for (const block of queryAll(element, 'table, details, .formula'))
    observer.observe(block, options);
  element.content += source;
  await element.componentOnReady();
  expect(queryAll(element, 'table, details')).to.have.length(24);
});
