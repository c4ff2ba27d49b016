import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { chromiumArguments, findChromium } from './chromium.js';

const viewport = { width: 800, height: 600 };
const driverStartTimeoutMs = 30_000;

/**
 * @typedef {object} BrowserPage One page, with the commands that all three engines support.
 * @property {(url: string) => Promise<unknown>} goto Navigates and waits for the load event.
 * @property {(callback: Function, ...args: unknown[]) => Promise<unknown>} evaluate
 * @property {(text: string) => Promise<unknown>} type Sends key presses. `\n` is Enter.
 * @property {() => Promise<Uint8Array>} takeScreenshot Resolves to a PNG.
 * @property {() => Promise<void>} close Ends the browser process.
 */

async function openPuppeteerPage(launchOptions) {
  const browser = await puppeteer.launch({ defaultViewport: viewport, ...launchOptions });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url, { timeout: 120_000 }),
    evaluate: (callback, ...args) => page.evaluate(callback, ...args),
    type: (text) => page.keyboard.type(text),
    takeScreenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function sendWebDriverCommand(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url} failed: ${value.error}: ${value.message}`);
  return value;
}

async function waitForDriver(origin) {
  const deadline = Date.now() + driverStartTimeoutMs;
  for (;;) {
    try {
      return await sendWebDriverCommand('GET', `${origin}/status`);
    } catch (cause) {
      if (Date.now() > deadline)
        throw new Error(`WebKitWebDriver did not start in ${driverStartTimeoutMs} ms.`, { cause });
      await delay(100);
    }
  }
}

/** WebKitGTK has no headless mode, so its driver runs under Xvfb. */
async function openWebKitPage() {
  const port = await findFreePort();
  const driver = spawn(
    'xvfb-run',
    ['-a', 'WebKitWebDriver', `--port=${port}`, '--host=127.0.0.1'],
    {
      // Under LANG=C, navigator.language is not a valid language tag and Intl throws.
      env: { ...process.env, LANG: 'en_US.UTF-8' },
      stdio: 'ignore',
      detached: true,
    },
  );
  await once(driver, 'spawn');
  const stopDriver = () => process.kill(-driver.pid);
  process.once('exit', stopDriver);

  const origin = `http://127.0.0.1:${port}`;
  await waitForDriver(origin);
  // By default the driver starts its own MiniBrowser with --automation.
  const { sessionId } = await sendWebDriverCommand('POST', `${origin}/session`, {
    capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } },
  });
  const sendCommand = (method, path, body) =>
    sendWebDriverCommand(method, `${origin}/session/${sessionId}${path}`, body);

  return {
    goto: (url) => sendCommand('POST', '/url', { url }),
    evaluate: (callback, ...args) =>
      sendCommand('POST', '/execute/sync', { script: `return (${callback})(...arguments)`, args }),
    type(text) {
      const actions = [...text.replaceAll('\n', '\uE007')].flatMap((value) => [
        { type: 'keyDown', value },
        { type: 'keyUp', value },
      ]);
      return sendCommand('POST', '/actions', { actions: [{ type: 'key', id: 'keys', actions }] });
    },
    takeScreenshot: async () => Buffer.from(await sendCommand('GET', '/screenshot'), 'base64'),
    async close() {
      await sendCommand('DELETE', '');
      process.off('exit', stopDriver);
      stopDriver();
    },
  };
}

const launchers = {
  chromium: () => openPuppeteerPage({ executablePath: findChromium(), args: chromiumArguments }),
  firefox: () =>
    openPuppeteerPage({
      browser: 'firefox',
      executablePath: process.env.FIREFOX_PATH ?? '/usr/bin/firefox-esr',
    }),
  webkit: openWebKitPage,
};

/** The engine of the cross-browser tests: the TEST_BROWSER environment variable, or `chromium`. */
export const testBrowserName = process.env.TEST_BROWSER ?? 'chromium';

/**
 * Starts a browser with a new profile.
 * @returns {Promise<BrowserPage>}
 */
export function openBrowserPage(browserName = testBrowserName) {
  if (!Object.hasOwn(launchers, browserName))
    throw new Error(`Unknown browser "${browserName}". Expected one of ${Object.keys(launchers)}.`);
  return launchers[browserName]();
}
