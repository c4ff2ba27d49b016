import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openBrowserPage } from '../../../scripts/browsers.js';

const buildDirectory = resolve(process.env.BROWSER_BUILD ?? 'dist/browser');

// The model streams without end for "Stream", so that saves are in progress during the navigation.
const html = `<!doctype html><title>Map</title><a>Next</a>
  <arcgis-assistant persist="navigation"></arcgis-assistant>
  <script type="module">
    import '/browser/assistant-shell.js';
    window.element = document.querySelector('arcgis-assistant');
    window.errors = [];
    element.addEventListener('arcgisError', ({ detail }) => errors.push(detail.message));
    element.model = {
      name: 'local',
      async *stream({ messages }) {
        do {
          yield { type: 'text', text: 'word ' };
          await new Promise((resolve) => setTimeout(resolve, 20));
        } while (messages.at(-1).content.endsWith('Stream'));
      },
    };
  </script>`;

async function startSite() {
  const server = createServer(async ({ url }, response) => {
    const isScript = url.startsWith('/browser/');
    response.writeHead(200, { 'content-type': isScript ? 'text/javascript' : 'text/html' });
    response.end(isScript ? await readFile(join(buildDirectory, url.split('/').at(-1))) : html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Runs in the page. Follows the link while writes keep a transaction open, as on a slow disk. */
function followLinkDuringSave(path) {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...args) {
    IDBObjectStore.prototype.put = put;
    const extendTransaction = () => (this.get('missing').onsuccess = extendTransaction);
    extendTransaction();
    Object.assign(document.querySelector('a'), { href: path }).click();
    return put.apply(this, args);
  };
}

/** Runs in the page. */
function getPageState() {
  const { messages = [], busy } = window.element?.assistant ?? {};
  return {
    path: location.pathname,
    busy,
    errors: window.errors,
    texts: messages.map(({ content }) => content?.slice(0, 4)),
  };
}

it('restores the conversation on the next page when a link is followed during an answer', async () => {
  const page = await openBrowserPage();
  onTestFinished(() => page.close());
  const pollState = () => expect.poll(() => page.evaluate(getPageState).catch(() => ({})));
  const sendMessage = (text) =>
    page.evaluate((text) => void window.element.submitMessage(text), text);

  await page.goto(`${await startSite()}/first`);
  await sendMessage('Stream');
  await pollState().toMatchObject({ texts: ['Stre', 'word'] });
  await page.evaluate(async () => void (await (await window.element.assistant.archive()).list()));
  await page.evaluate(followLinkDuringSave, '/second');
  await pollState().toEqual({ path: '/second', busy: false, errors: [], texts: ['Stre', 'word'] });

  await sendMessage('Next');
  const texts = ['Stre', 'word', 'Next', 'word'];
  await pollState().toEqual({ path: '/second', busy: false, errors: [], texts });

  await page.evaluate(() => history.back());
  await pollState().toMatchObject({ path: '/first' });
  await sendMessage('Back');
  await pollState().toMatchObject({ busy: false, texts: expect.arrayContaining(['Back']) });
  await page.goto(await page.evaluate(() => `${location.origin}/third`));
  await pollState().toMatchObject({ path: '/third', texts: expect.arrayContaining(['Back']) });
});
