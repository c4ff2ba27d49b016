// An app that has the built package installed, for the tests of code that loads a worker.
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import webpack from 'webpack';
import { launchChromium } from '../../scripts/chromium.js';

export const strictPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
export const html =
  '<!doctype html><title>App</title><script type="module" src="./app.js"></script>';

/** Serves `files`, and otherwise `directory`. `sent` has each body by its path. */
export async function startSite(directory, { files = {}, policy } = {}) {
  const sent = new Map();
  const server = createServer(async ({ url }, response) => {
    const body = files[url] ?? (await readFile(join(directory, url)).catch(() => undefined));
    if (body) sent.set(url, body);
    response.writeHead(body ? 200 : 404, {
      'content-type':
        { '.js': 'text/javascript', '.html': 'text/html' }[extname(url)] ?? 'text/plain',
      'access-control-allow-origin': '*',
      ...(policy && { 'content-security-policy': policy }),
    });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, sent };
}

/** Registers the hooks that create the app, with `appScript` as its app.js, and launch a browser. */
export function setUpApp(appScript) {
  const appDirectory = mkdtempSync(join(tmpdir(), 'packaged-app-'));
  let browser;

  beforeAll(async () => {
    // A copy, since bundlers treat a linked package as the app's own source.
    const packageDirectory = join(appDirectory, 'node_modules/assistant-shell');
    mkdirSync(packageDirectory, { recursive: true });
    cpSync('package.json', join(packageDirectory, 'package.json'));
    cpSync('dist', join(packageDirectory, 'dist'), { recursive: true });
    symlinkSync(resolve('node_modules'), join(packageDirectory, 'node_modules'));
    writeFileSync(join(appDirectory, 'package.json'), '{ "type": "module" }');
    writeFileSync(join(appDirectory, 'index.html'), html);
    writeFileSync(join(appDirectory, 'app.js'), appScript);
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(appDirectory, { recursive: true, force: true });
  });

  async function openApp({ origin }) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(`${origin}/index.html`, { timeout: 120_000 });
    return page;
  }

  const viteOptions = { root: appDirectory, configFile: false, logLevel: 'error' };
  const bundlers = {
    Vite: (outDir) => vite.build({ ...viteOptions, build: { outDir } }),
    esbuild: (outdir) =>
      esbuild.build({
        entryPoints: [join(appDirectory, 'app.js')],
        outdir,
        bundle: true,
        splitting: true,
        format: 'esm',
      }),
    async webpack(path) {
      const stats = await promisify(webpack)({
        mode: 'production',
        context: appDirectory,
        entry: './app.js',
        output: { path, filename: 'app.js', publicPath: '/' },
        optimization: { minimize: false },
      });
      expect(stats.toJson('errors-only').errors).toEqual([]);
    },
  };

  return { appDirectory, bundlers, openApp, viteOptions };
}
