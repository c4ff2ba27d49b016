// Runs `readLayers` from the built package, in each way that an app can load it.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as vite from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  createCollection,
  createFile,
  createFlatGeobuf,
  createGeoPackage,
  createGeoParquet,
  createJson,
  createKml,
  createPoint,
  createWorkbook,
  createZip,
  encodeShp,
  formatPlacemark,
} from '../maps/formats/files.js';
import { html, setUpApp, startSite, strictPolicy } from './packaged-app.js';

// Each has one point at 15° E on the equator.
const files = [
  createFile('a.csv', 'lat,lon\n0,15'),
  createWorkbook('a.xlsx', {
    Sheet1: [
      ['lat', 'lon'],
      [0, 15],
    ],
  }),
  createJson('a.geojson', createPoint(15, 0)),
  createZip('a.zip', { 'a.shp': encodeShp([[15, 0]]) }),
  createFile('a.kml', createKml(formatPlacemark('a', 15, 0))),
  createFlatGeobuf('a.fgb', createCollection(createPoint(15, 0))),
  createGeoParquet('a.parquet', [15, 0]),
  await createGeoPackage('a.gpkg', [500_000, 0], 32633),
];
const fileBytes = Object.fromEntries(
  await Promise.all(
    files.map(async (file) => [file.name, [...new Uint8Array(await file.arrayBuffer())]]),
  ),
);
const fileNames = Object.keys(fileBytes);
const expectedPositions = fileNames.map(() => '15.0000,0.0000');

const createAppScript = (specifier) => `
  import { readLayers } from '${specifier}';
  const fileBytes = ${JSON.stringify(fileBytes)};
  globalThis.readLayers = readLayers;
  globalThis.readPosition = (name) =>
    readLayers(new File([new Uint8Array(fileBytes[name])], name)).then(
      ([{ data }]) => data.features[0].geometry.coordinates.map((value) => value.toFixed(4)).join(),
      ({ code, message }) => ({ code, message }),
    );`;

const { appDirectory, bundlers, openApp, viteOptions } = setUpApp(
  createAppScript('assistant-shell'),
);

const readPositions = (page, names = fileNames) =>
  page.evaluate((names) => Promise.all(names.map(globalThis.readPosition)), names);

describe('dist/browser', () => {
  const startPlainSite = (policy, scriptUrl = '/assistant-shell.js') =>
    startSite('dist/browser', {
      files: { '/index.html': html, '/app.js': createAppScript(scriptUrl) },
      policy,
    });

  it('reads every format under a strict policy, and loads only the reader that it needs', async () => {
    const site = await startPlainSite(strictPolicy);
    const listWorkerFiles = () =>
      [...site.sent.keys()].filter(
        (path) => /-worker-.*\.js$|inline|\.wasm$/.test(path) && !path.includes('start-worker'),
      );
    const page = await openApp(site);
    expect(listWorkerFiles()).toEqual([]);
    await readPositions(page, ['a.csv']);
    expect(listWorkerFiles()).toEqual([expect.stringContaining('csv-worker')]);
    expect(await readPositions(page)).toEqual(expectedPositions);
  });

  it('reads every format from another origin', async () => {
    const { origin } = await startSite('dist/browser');
    const site = await startPlainSite(undefined, `${origin}/assistant-shell.js`);
    expect(await readPositions(await openApp(site))).toEqual(expectedPositions);
  });

  it('needs WebAssembly only for GeoPackage', async () => {
    const page = await openApp(await startPlainSite("default-src 'self'"));
    expect(await readPositions(page)).toEqual([
      ...expectedPositions.slice(1),
      { code: 'load-failed', message: expect.stringContaining('wasm-unsafe-eval') },
    ]);
  });

  it('names the directive of a policy that forbids workers', async () => {
    const page = await openApp(await startPlainSite(`${strictPolicy}; worker-src 'none'`));
    expect(await readPositions(page, ['a.csv'])).toEqual([
      { code: 'load-failed', message: expect.stringContaining('worker-src') },
    ]);
  });

  it('terminates the worker when the signal aborts during parsing', async () => {
    const page = await openApp(await startPlainSite());
    const workerStarted = page.waitForEvent('worker');
    const errorName = await page.evaluate(() => {
      const file = new File(['lat,lon\n', '1.5,2.5\n'.repeat(1_000_000)], 'a.csv');
      const controller = new AbortController();
      const onProgress = (fraction) => fraction > 0.05 && controller.abort();
      return globalThis
        .readLayers(file, { signal: controller.signal, onProgress })
        .catch(({ name }) => name);
    });
    expect(errorName).toBe('AbortError');
    await workerStarted;
    await expect.poll(() => page.workers()).toEqual([]);
  });

  it('previews the encodings of a file that is not UTF-8', async () => {
    const page = await openApp(await startPlainSite());
    const choices = await page.evaluate(() =>
      globalThis
        .readLayers(new File(['name\n', new Uint8Array([0x93, 0x8c, 0x8b, 0x9e]), '\n'], 'a.csv'))
        .catch(({ choices }) => choices),
    );
    expect(choices).toContainEqual({ value: 'shift_jis', preview: '東京' });
  });
});

describe('an app', () => {
  it.each([
    ['Vite', strictPolicy],
    ['webpack', strictPolicy],
    ['esbuild', `${strictPolicy}; worker-src blob:`],
  ])('reads every format when bundled by %s', async (name, policy) => {
    const outputDirectory = join(appDirectory, name);
    await bundlers[name](outputDirectory);
    const files = name === 'Vite' ? {} : { '/index.html': html };
    const site = await startSite(outputDirectory, { files, policy });
    expect(await readPositions(await openApp(site))).toEqual(expectedPositions);
  });

  it("reads every format on Vite's development server", async () => {
    const server = await vite.createServer({
      ...viteOptions,
      server: { host: '127.0.0.1', port: 0 },
    });
    onTestFinished(() => server.close());
    await server.listen();
    const page = await openApp({ origin: new URL(server.resolvedUrls.local[0]).origin });
    expect(await readPositions(page)).toEqual(expectedPositions);
  });

  it('reads every format in Node, which then exits', async () => {
    const script = `import './app.js';
      for (const name of ${JSON.stringify(fileNames)}) console.log(await readPosition(name));`;
    const output = await promisify(execFile)(
      process.execPath,
      ['--input-type=module', '-e', script],
      {
        cwd: appDirectory,
        timeout: 60_000,
      },
    );
    expect(output).toEqual({ stdout: `${expectedPositions.join('\n')}\n`, stderr: '' });
  });
});
