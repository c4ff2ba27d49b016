import { callsTool, routesTo, says, startMockEndpoint } from 'assistant-shell/testing';
import { createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';

const config = { configFile: 'examples/vite.config.js', logLevel: 'error' };
let browser, endpoint, devServer;

beforeAll(async () => {
  [browser, endpoint] = await Promise.all([launchChromium(), startMockEndpoint()]);
  vi.stubEnv('BASE_URL', endpoint.baseUrl);
  // StrictMode only runs effects twice in React's development build.
  vi.stubEnv('NODE_ENV', 'development');
  devServer = await createServer({ ...config, server: { port: 0, open: false, watch: null } });
  await devServer.listen();
});
afterAll(() => Promise.all([browser?.close(), endpoint?.close(), devServer?.close()]));

async function openExample(name, server = devServer, pageOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 640 }, ...pageOptions });
  page.setDefaultTimeout(120_000);
  const [origin] = server.resolvedUrls.local;
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.route(
    (url) => url.protocol.startsWith('http') && !url.href.startsWith(origin),
    (route) => (errors.push(route.request().url()), route.abort()),
  );
  onTestFinished(async () => {
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/example-${name}.png` });
    await page.close();
    expect([...errors, ...endpoint.refusals]).toEqual([]);
  });
  await page.goto(`${origin}examples/${name}/`);
  const input = page.getByRole('textbox', { name: 'Message' });
  const send = (text) => input.fill(text).then(() => input.press('Enter'));
  const waitForText = (text) =>
    page.locator('arcgis-assistant-message-text').getByText(text).waitFor();
  return { page, input, send, waitForText };
}

const getLastSentContent = () => endpoint.requests.at(-1).body.messages.at(-1).content;

it('a plain HTML file, served as it is, runs a skill and its tool', async () => {
  const files = await preview({
    ...config,
    build: { outDir: '.' },
    preview: { port: 0, open: false },
  });
  onTestFinished(() => files.close());
  endpoint.add(callsTool('to_hectares', { acres: 10 }), says('That is **4.05** hectares.'));
  const { send, waitForText } = await openExample('plain', files);
  await send('How big is 10 acres?');
  await waitForText('That is 4.05 hectares.');
  expect(getLastSentContent()).toBe('4.05');
});

it("a Leaflet page answers from the map's own layer", async () => {
  endpoint.add(
    callsTool('queryFeatures', { layerId: 'trees', where: 'height > 20' }),
    says('Two are that tall.'),
  );
  const { send, waitForText } = await openExample('leaflet');
  await send('Which trees are over 20 m?');
  await waitForText('Two are that tall.');
  expect(getLastSentContent()).toMatch(/Oak.*Pine/s);
  expect(getLastSentContent()).not.toContain('Olive');
});

it.each(['leaflet', 'react', 'vue'])(
  'on a phone, the %s chat is as wide as the screen',
  async (name) => {
    const phone = { viewport: { width: 375, height: 667 }, isMobile: true };
    const { page, input } = await openExample(name, devServer, phone);
    await input.waitFor();
    const { width, y, height } = await page.locator('arcgis-assistant').boundingBox();
    expect([width, Math.round(y + height)]).toEqual([375, 667]);
  },
);

it.each(['react', 'vue'])(
  '%s renders again during a turn, and the turn and the draft survive',
  async (name) => {
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    endpoint.add(
      () => gate.then(() => callsTool('add_stop', { place: 'Bergen' })),
      says('Bergen is on the list.'),
    );
    const before = endpoint.requests.length;
    const { page, input, send, waitForText } = await openExample(name);
    await send('Add Bergen');
    await input.fill('And then');
    release();
    await waitForText('Bergen is on the list.');

    const stops = page.locator('main > section li');
    expect(await stops.allTextContents()).toEqual(['Bergen']);
    expect(await input.inputValue()).toBe('And then');
    expect(endpoint.requests.length - before).toBe(2);
    await page.getByRole('button', { name: 'Remove Bergen' }).click();
    await expect.poll(() => stops.count()).toBe(0);
  },
);

it("an app on Esri's import paths works an ArcGIS map, with the element's model as its only setting", async () => {
  endpoint.add(routesTo('report'), says('Broken kerb'));
  const { page, send, waitForText } = await openExample('arcgis');
  await page.waitForFunction(() => document.querySelector('arcgis-map').ready);
  await send('The kerb here is broken');
  await page.getByRole('button', { name: /^(Yes|Approve|Allow)/ }).click();
  await waitForText('Added Broken kerb.');

  const query = { targetLayer: { layerId: 'works', where: "title LIKE 'Broken%'" } };
  endpoint.add(callsTool('queryFeatures', query), says('One report matches.'));
  await send('/find-features Which are broken?');
  await waitForText('One report matches.');
  expect(getLastSentContent()).toContain('Broken kerb');
  await page.waitForFunction(() => !document.querySelector('arcgis-map').updating);
});
