import { startMockEndpoint } from 'assistant-shell/testing';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { launchChromium } from '../../scripts/chromium.js';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Builds the demo as for production, and serves it with a mock model and a status that tests set. */
export async function serveDemo({ modelUrl } = {}) {
  const outDir = await mkdtemp(join(tmpdir(), 'demo-'));
  const config = { root, logLevel: 'error', build: { outDir, emptyOutDir: true } };
  await build(config);

  const endpoint = await startMockEndpoint();
  const listeners = new Set();
  let status = { state: 'ready', message: 'Ready', model: 'mock', caution: 'A small model.' };
  const send = (response) => response.write(`data: ${JSON.stringify(status)}\n\n`);
  const statusPlugin = {
    name: 'status',
    configurePreviewServer({ middlewares }) {
      middlewares.use('/v1/status', (_, response) => {
        response.writeHead(200, { 'content-type': 'text/event-stream' });
        response.on('close', () => listeners.delete(response));
        listeners.add(response);
        send(response);
      });
    },
  };
  const proxy = { '/v1/chat': new URL(modelUrl ?? endpoint.baseUrl).origin };
  const server = await preview({ ...config, plugins: [statusPlugin], preview: { port: 0, proxy } });
  const browser = await launchChromium();
  const [url] = server.resolvedUrls.local;

  return {
    endpoint,
    setStatus(next) {
      status = next;
      listeners.forEach(send);
    },
    open: (options) => openPage(browser, url, options),
    async close() {
      await browser.close();
      await Promise.all([server.close(), endpoint.close()]);
      await rm(outDir, { recursive: true });
    },
  };
}

async function openPage(browser, url, options) {
  const viewport = { width: 1280, height: 800 };
  const page = await browser.newPage({ viewport, reducedMotion: 'reduce', ...options });
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (entry) => entry.type() === 'error' && errors.push(entry.text()));
  await page.route(
    (requestUrl) => requestUrl.origin !== new URL(url).origin,
    (route) => (errors.push(`Asked for ${route.request().url()}`), route.abort()),
  );
  const chat = page.locator('arcgis-assistant:not([inert])');
  await page.goto(url);
  await chat.waitFor();

  return {
    page,
    chat,
    /** Errors, and requests to any other origin. */
    errors,
    clickButton: (name) => page.getByRole('button', { name }).first().click(),
    async sendMessage(text) {
      const input = chat.locator('arcgis-assistant-chat-entry textarea');
      await input.fill(text);
      await input.press('Enter');
    },
    /** The reply to the last message, once it has ended. */
    async waitForReply() {
      const ended = await page.waitForFunction(() => {
        const last = document.querySelector('arcgis-assistant').messages.at(-1);
        return last?.status && last;
      });
      return ended.jsonValue();
    },
    /** The features that the assistant has drawn, read from MapLibre's sources. */
    getDrawnFeatures: () =>
      chat.evaluate(({ referenceElement: map }) =>
        Object.entries(map.getStyle().sources)
          .filter(([id]) => id.startsWith('assistant-drawing'))
          .flatMap(([, { data }]) => data.features),
      ),
    waitForMapIdle: () =>
      chat.evaluate(({ referenceElement: map }) => {
        map.triggerRepaint();
        return map.once('idle').then(() => {});
      }),
  };
}
