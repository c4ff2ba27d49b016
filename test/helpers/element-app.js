import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, request as sendRequest } from 'node:http';
import { join, resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { startMockEndpoint } from 'assistant-shell/testing';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';

export const buildDirectory = resolve(process.env.BROWSER_BUILD ?? 'dist/browser');

const files = {
  '/': `<!doctype html><html lang="en"><title>Map</title><link rel="stylesheet" href="/app.css">
    <link rel="icon" href="/app.css"><script type="module" src="/app.js"></script>
    <div id="map"><arcgis-assistant base-url="/v1" model="any" copy-enabled>
      <arcgis-assistant-agent name="Maps" skills="/maps.md"></arcgis-assistant-agent>
    </arcgis-assistant></div><a href="#">After</a>`,
  '/app.css': 'body { height: 3000px } #map { width: 420px; height: 560px }',
  '/maps.md': `---\nname: maps\ndescription: Maps.\nallowed-tools: list_layers delete_layer rename_layer\n---\nWork the map.`,
  '/soak.md': '---\nname: talk\ndescription: Talks.\n---\nAnswer.',
  '/app.js': `
    import { FunctionTool, createHumanInTheLoopToolMiddleware } from '/one/assistant-shell.js';
    const inputSchema = { type: 'object', properties: { layer: { type: 'string' } } };
    const createTool = (name, ...middlewares) => new FunctionTool({
      name, description: name, inputSchema, middlewares,
      execute: ({ layer = '' }) => window.recordToolRun((name + ' ' + layer).trim()),
    });
    document.querySelector('arcgis-assistant-agent').tools = [
      createTool('list_layers'),
      createTool('delete_layer', createHumanInTheLoopToolMiddleware()),
      createTool('rename_layer', createHumanInTheLoopToolMiddleware({ interrupt: () => ({ kind: 'form' }) })),
    ];
    document.querySelector('arcgis-assistant').persist = new URLSearchParams(location.search).get('persist');
    document.addEventListener('securitypolicyviolation', (event) => console.error(event.violatedDirective));`,
};

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** Serves the page, two copies of `dist/browser`, and a model endpoint, all from one origin. */
export async function startApp(replies, { policy, initScript } = {}) {
  const endpoint = await startMockEndpoint(replies);
  const server = createServer(async (request, response) => {
    const path = request.url.split('?')[0];
    if (path.startsWith('/v1/')) {
      const upstreamRequest = sendRequest(
        new URL(path, endpoint.baseUrl),
        { method: 'POST' },
        (upstreamResponse) =>
          upstreamResponse.pipe(
            response.writeHead(upstreamResponse.statusCode, upstreamResponse.headers),
          ),
      );
      return request.pipe(upstreamRequest.on('error', () => response.destroy()));
    }
    const subtype =
      { js: 'javascript', css: 'css', md: 'markdown' }[path.split('.').at(-1)] ?? 'html';
    response.setHeader('content-type', `text/${subtype}`);
    if (policy) response.setHeader('content-security-policy', policy);
    response.end(
      files[path] ?? (await readFile(join(buildDirectory, path.split('/').at(-1))).catch(() => '')),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const context = await browser.newContext();
  context.setDefaultTimeout(30_000);
  const executedTools = [];
  const consoleErrors = [];
  await context.exposeFunction('recordToolRun', (name) => {
    executedTools.push(name);
    return 'ok';
  });
  if (initScript) await context.addInitScript(initScript);
  context.on('console', (message) => {
    if (['error', 'warning'].includes(message.type())) consoleErrors.push(message.text());
  });
  context.on('weberror', (error) => consoleErrors.push(String(error.error())));
  onTestFinished(async () => {
    await context.close();
    server.close().closeAllConnections();
    await endpoint.close();
    expect(endpoint.refusals).toEqual([]);
  });

  async function openPage(query = '') {
    const page = await context.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/${query}`);
    const messageInput = page.locator('[part=entry-input]');
    return Object.assign(page, {
      messageInput,
      getButton: (name) => page.getByRole('button', { name, exact: true }),
      waitForText: (text) => page.locator('.scroller').getByText(text).last().waitFor(),
      sendMessage: (text) => messageInput.fill(text).then(() => messageInput.press('Enter')),
    });
  }
  return { openPage, executedTools, consoleErrors, endpoint, context };
}

/** Returns a model reply that stays open until `end()`. `writeText` streams one chunk. */
export function createReplyStream() {
  const stream = new PassThrough({ objectMode: true });
  return Object.assign(stream, { writeText: (text) => stream.write({ type: 'text', text }) });
}
