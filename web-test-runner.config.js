import { mkdirSync, writeFileSync } from 'node:fs';
import { Server } from 'node:net';
import { chromeLauncher, defaultReporter } from '@web/test-runner';
import { build } from 'esbuild';
import { openBrowserPage, testBrowserName } from './scripts/browsers.js';
import { buildWorkers } from './scripts/build-workers.js';
import { chromiumArguments, findChromium } from './scripts/chromium.js';

buildWorkers();

// The runner listens on every interface when its hostname is a loopback one, and has no option for it.
const { listen } = Server.prototype;
Server.prototype.listen = function (first, ...rest) {
  return listen.call(
    this,
    first?.port === undefined ? first : { ...first, host: '127.0.0.1' },
    ...rest,
  );
};

/** Serves each test file as one bundle, which takes care of TypeScript and CommonJS dependencies. */
const bundleTests = {
  name: 'bundle-tests',
  async serve({ path }) {
    if (!path.endsWith('.test.js')) return undefined;
    const { outputFiles } = await build({
      entryPoints: [`.${path}`],
      bundle: true,
      write: false,
      format: 'esm',
      target: 'es2022',
      sourcemap: 'inline',
      alias: { 'assistant-shell/testing': './test/helpers/testing-browser.js' },
      external: ['node:*', '/__web-dev-server__*'],
      loader: { '.md': 'text', '.css': 'text' },
    });
    return outputFiles[0].text;
  },
};

/** Leaves the counts for `npm test` to add up, in the fields that Vitest uses. */
const countReporter = {
  stop({ sessions }) {
    const listTests = (suite) =>
      suite ? [...suite.tests, ...suite.suites.flatMap(listTests)] : [];
    const tests = sessions
      .flatMap(({ testResults }) => listTests(testResults))
      .filter(({ skipped }) => !skipped);
    const numPassedTests = tests.filter(({ passed }) => passed).length;
    mkdirSync('.reports', { recursive: true });
    writeFileSync(
      `.reports/elements-${testBrowserName}.json`,
      JSON.stringify({ numPassedTests, numFailedTests: tests.length - numPassedTests }),
    );
  },
};

function createLauncher() {
  if (testBrowserName === 'chromium')
    return chromeLauncher({
      launchOptions: { executablePath: findChromium(), args: chromiumArguments },
    });
  let page;
  const sessionUrls = new Map();
  return {
    name: testBrowserName,
    type: testBrowserName,
    async startSession(sessionId, url) {
      sessionUrls.set(sessionId, url);
      page ??= await openBrowserPage();
      await page.goto(url);
    },
    async stopSession(sessionId) {
      sessionUrls.delete(sessionId);
      await page.goto('about:blank');
      return {};
    },
    isActive: (sessionId) => sessionUrls.has(sessionId),
    getBrowserUrl: (sessionId) => sessionUrls.get(sessionId),
    stop: () => page?.close(),
  };
}

export default {
  // Vitest runs the `*.node.test.js` files.
  files: [
    'test/components/**/*.test.js',
    '!test/components/**/*.node.test.js',
    'test/**/*.browser.test.js',
  ],
  hostname: '127.0.0.1',
  plugins: [bundleTests],
  // One page at a time: a page in the background gets neither focus nor frames.
  concurrency: 1,
  browsers: [createLauncher()],
  reporters: [defaultReporter(), countReporter],
  testFramework: { config: { timeout: 30_000 } },
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
};
