import { execFile, execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { launchChromium } from '../scripts/chromium.js';
import { startSite } from './site.js';

const benchDirectory = import.meta.dirname;

export class TimeLimitError extends Error {}

/** The browser, bundles and meters that benchmark rows use. */
export class Bench {
  #browser;
  #bundles = {};

  constructor({ dist, capSeconds }) {
    this.dist = dist;
    this.capMs = capSeconds * 1000;
  }

  /** A module of the build: `src/index.js` is the headless API. */
  import(path = 'src/index.js') {
    return import(pathToFileURL(join(this.dist, path)));
  }

  browser() {
    return (this.#browser ??= launchChromium());
  }

  installPeers() {
    const read = (...path) =>
      JSON.parse(readFileSync(join(benchDirectory, ...path, 'package.json')));
    const isInstalled = ([name, version]) =>
      existsSync(join(benchDirectory, 'node_modules', name)) &&
      read('node_modules', name).version === version;
    if (Object.entries(read().dependencies).every(isInstalled)) return;
    execSync('npm install --no-package-lock --ignore-scripts --no-audit --loglevel error', {
      cwd: benchDirectory,
      stdio: 'inherit',
    });
  }

  /** The scripts of `pages/<side>.js`, by path. A peer's are one. Ours leave the build outside. */
  bundle(side) {
    const isOurs = side.startsWith('ours');
    if (!isOurs) this.installPeers();
    return (this.#bundles[side] ??= build({
      entryPoints: { side: join(benchDirectory, 'pages', `${side}.js`) },
      outdir: '/',
      bundle: true,
      write: false,
      minify: !isOurs,
      splitting: isOurs,
      format: 'esm',
      external: ['/assistant-shell.js', 'node:*'],
      loader: { '.css': 'empty' },
      define: { 'process.env.NODE_ENV': '"production"' },
    }).then(({ outputFiles }) =>
      Object.fromEntries(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text])),
    ));
  }

  /** Calls `work` with a new 400 by 700 page that shows a side's chat, as `window.chat`. */
  async runInPage(side, work) {
    const site = await startSite(this.dist, {
      '/index.html': `<!doctype html><html lang="en"><body style="margin:0;font:15px system-ui">`,
      ...(await this.bundle(side)),
      '/drive.js': readFileSync(join(benchDirectory, 'pages/drive.js')),
    });
    const page = await (await this.browser()).newPage({ viewport: { width: 400, height: 700 } });
    let timer;
    try {
      await page.goto(`${site.origin}/index.html`);
      await page.evaluate(async () => {
        window.drive = await import('/drive.js');
        window.chat = await import('/side.js');
      });
      const timeLimit = new Promise(
        (_, reject) => (timer = setTimeout(reject, this.capMs, new TimeLimitError())),
      );
      return await Promise.race([work(page), timeLimit]);
    } finally {
      clearTimeout(timer);
      await page.close();
      site.close();
    }
  }

  /** The CPU time of the page's main thread during `work`, in ms. */
  async busyMs(page, work) {
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const read = async () => {
      const { metrics } = await session.send('Performance.getMetrics');
      return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
    };
    const before = await read();
    await work();
    return (await read()) - before;
  }

  /** The CPU time of the longest task on the page's main thread during `work`, in ms. */
  async longestTaskMs(page, work) {
    const browser = await this.browser();
    await browser.startTracing(page, { categories: ['toplevel', 'blink.console'] });
    let trace;
    try {
      await page.evaluate(() => console.time('page'));
      await work();
    } finally {
      trace = await browser.stopTracing();
    }
    const { traceEvents } = JSON.parse(trace);
    const { pid, tid } = traceEvents.find(({ name }) => name === 'page');
    const tasks = traceEvents.filter((event) => event.pid === pid && event.tid === tid);
    return tasks.reduce((max, { tdur = 0 }) => Math.max(max, tdur), 0) / 1000;
  }

  /** Runs a script of this directory in a process of its own, and returns the number that it prints. */
  async runInNode(script, ...args) {
    const env = { ...process.env, BENCH_DIST: this.dist };
    const command = [join(benchDirectory, script), ...args.map(String)];
    try {
      // A peer may answer SIGTERM by leaving with status 0.
      const options = { env, timeout: this.capMs, killSignal: 'SIGKILL' };
      const { stdout } = await promisify(execFile)(process.execPath, command, options);
      if (!(Number(stdout) > 0)) throw new Error(`${script} printed "${stdout}", not a time.`);
      return Number(stdout);
    } catch (error) {
      throw error.killed ? new TimeLimitError() : error;
    }
  }

  async close() {
    await (await this.#browser)?.close();
  }
}
