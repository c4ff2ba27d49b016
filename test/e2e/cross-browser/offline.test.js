import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { says, startMockEndpoint } from 'assistant-shell/testing';
import { expect, it, onTestFinished } from 'vitest';
import { openBrowserPage } from '../../../scripts/browsers.js';

/** Serves a page on `dist/browser`, and drops every connection while `isOnline` is false. */
async function startSite(baseUrl) {
  const html = `<!doctype html><script type="module" src="/browser/assistant-shell.js"></script>
    <arcgis-assistant base-url="${baseUrl}" model="any"></arcgis-assistant>`;
  const site = { isOnline: true };
  const server = createServer(async ({ url, socket }, response) => {
    if (!site.isOnline) return socket.destroy();
    const isScript = url.startsWith('/browser/');
    response.writeHead(200, { 'content-type': isScript ? 'text/javascript' : 'text/html' });
    response.end(isScript ? await readFile(`dist${url}`) : html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}/` });
}

it('code that did not load offline loads once the browser is online', async () => {
  const endpoint = await startMockEndpoint([says('Back online.')]);
  const page = await openBrowserPage();
  onTestFinished(() => Promise.all([page.close(), endpoint.close()]));
  const site = await startSite(endpoint.baseUrl);
  // Not every driver can emulate being offline.
  const setOnline = (isOnline) => {
    site.isOnline = isOnline;
    return page.evaluate((value) => {
      Object.defineProperty(navigator, 'onLine', { value, configurable: true });
      dispatchEvent(new Event(value ? 'online' : 'offline'));
    }, isOnline);
  };
  await page.goto(site.url);

  await setOnline(false);
  const errorCode = await page.evaluate(async () => {
    const chat = await document.querySelector('arcgis-assistant').componentOnReady();
    return (await chat.assistant.send('Hello')).errorCode;
  });
  expect(errorCode).toBe('load-failed');

  await setOnline(true);
  await page.evaluate(
    async () => void (await document.querySelector('arcgis-assistant').assistant.retry()),
  );
  const readReply = () =>
    document.querySelector('arcgis-assistant').shadowRoot.querySelector('arcgis-assistant-message')
      ?.plainText;
  await expect.poll(() => page.evaluate(readReply)).toBe('Back online.');
});
