import { expect } from 'chai';
import { marked } from 'marked';
import {
  queryAll,
  getHtml,
  removeElements,
  sampleMarkdown,
  renderMarkdown,
  streamMarkdown,
} from '../../helpers/markdown-harness.js';

afterEach(removeElements);

const image = `${location.origin}/p.png?d=parcel-owners`;

it('loads an image only from allowedImageOrigins', async () => {
  const answer = `![map](${image}) ![ref][r] <img src="${image}">\n\n[r]: ${image}`;
  const element = await streamMarkdown(answer, [2], (element) =>
    expect(queryAll(element, '[src]')).to.eql([]),
  );
  expect(element.plainText).to.contain(`map (${image})`);
  expect(performance.getEntriesByName(image)).to.eql([]);

  element.allowedImageOrigins = [`${location.origin}0`];
  expect(queryAll(await element.componentOnReady(), 'img')).to.eql([]);
  element.content = `![map](${location.origin}/favicon.ico)`;
  element.allowedImageOrigins = [`${location.origin}/`];
  const [allowed] = queryAll(await element.componentOnReady(), 'img');
  expect(allowed).to.include({ alt: 'map', referrerPolicy: 'no-referrer' });
});

it('creates links with no opener or referrer, and only for allowed protocols', async () => {
  const element = await renderMarkdown(
    `[a](javascript:x()) [b](JaVa&#115;cript:x) [c](<java\tscript:x>) <javascript:x> [d](data:text/html,x)
<a href="javascript:x">e</a> <a href="https://example.com/" onclick="x()">f</a> [g](mailto:a@example.com)`,
  );
  expect(queryAll(element, 'a').map(({ href, rel, target }) => [href, rel, target])).to.eql([
    ['https://example.com/', 'noopener noreferrer', '_blank'],
    ['mailto:a@example.com', 'noopener noreferrer', '_blank'],
  ]);
  expect(queryAll(element, '[onclick]')).to.eql([]);
});

it("is isolated from the page's marked instance", async () => {
  const pageOutput = marked.parse('~one~ <div>two</div>');
  const elementOutput = getHtml(await renderMarkdown(sampleMarkdown));
  expect(marked.parse('~one~ <div>two</div>')).to.equal(pageOutput);

  marked.use({ gfm: false, renderer: { link: () => 'x' }, tokenizer: { link: () => undefined } });
  expect(getHtml(await renderMarkdown(sampleMarkdown))).to.equal(elementOutput);
});

it('renders HTML that imitates the chat controls as text', async () => {
  const answer = `Sign in again. <style>p{display:none}</style>
<form action="/other"><input type="password"><button>Approve</button></form>
<div style="position:fixed;inset:0" class="prompt" part="prompt" slot="footer-content" id="send">x</div>
<arcgis-assistant></arcgis-assistant>
<b class="notice" data-action="copy" style="color:red">bold</b>`;
  const element = await renderMarkdown(answer);

  expect(queryAll(element, ':not(div, p, br, b)')).to.eql([]);
  expect(queryAll(element, '*').flatMap((node) => node.getAttributeNames())).to.have.members(
    queryAll(element, 'p').map(() => 'dir'),
  );
  expect(element.plainText).to.contain('<button>Approve</button>');
});
