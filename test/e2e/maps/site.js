import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { town } from '../../helpers/town.js';
import { answerTreeService } from './feature-service.js';
import { answerMockService } from './mock-services.js';
import { createWellTile } from './vector-tile.js';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const contentTypes = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.html': 'text/html; charset=utf-8',
};
const styleSheets = [
  'maplibre-gl/dist/maplibre-gl.css',
  'leaflet/dist/leaflet.css',
  'ol/ol.css',
  '@arcgis/core/assets/esri/themes/light/view.css',
];

/** Served with a delay, so that a screenshot must wait for it. */
const greenTile =
  '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"><path d="M0 0h256v256H0z" fill="#00ff00"/></svg>';

const html = `<!doctype html><html lang="en"><title>Town</title>
${styleSheets.map((sheet) => `<link rel="stylesheet" href="/node_modules/${sheet}">`).join('')}
<style>body { margin: 0; display: grid; grid-template: 100vh / 600px 1fr } #map { background: #fff } arcgis-map { height: 100% }</style>
<div id="map"></div>
<arcgis-assistant heading="Town" small-model>
  <arcgis-assistant-navigation-agent></arcgis-assistant-navigation-agent>
  <arcgis-assistant-data-exploration-agent></arcgis-assistant-data-exploration-agent>
  <arcgis-assistant-help-agent></arcgis-assistant-help-agent>
</arcgis-assistant>
<script type="module" src="/page.js"></script>`;

/** Serves the page, the libraries' assets and a mock feature service on loopback. */
export async function startSite() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['test/e2e/maps/page.js'],
    outdir: '/',
    bundle: true,
    splitting: true,
    write: false,
    format: 'esm',
    target: 'es2022',
    external: ['node:*'],
    loader: { '.css': 'empty' },
    logLevel: 'error',
  });
  const files = new Map(outputFiles.map(({ path, contents }) => [path, contents]));
  files.set('/index.html', html);
  for (const [name, data] of Object.entries(town))
    files.set(`/${name}.geojson`, JSON.stringify(data));
  const queries = [];

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    let body = files.get(pathname);
    if (/\/(Feature|Map)Server/.test(pathname)) {
      const query =
        request.method === 'POST' ? new URLSearchParams(await text(request)) : searchParams;
      if (pathname.endsWith('/query')) queries.push(Object.fromEntries(query));
      body = JSON.stringify(
        await (pathname.includes('/mock/') ? answerMockService : answerTreeService)(
          pathname,
          query,
        ),
      );
    } else if (pathname.startsWith('/tiles/')) body = createWellTile();
    else if (pathname.startsWith('/raster/')) body = await setTimeout(300, greenTile);
    else if (pathname.startsWith('/node_modules/'))
      body = await readFile(join(root, pathname)).catch(() => undefined);
    response
      .writeHead(body ? 200 : 404, {
        'content-type': contentTypes[extname(pathname)] ?? 'application/json',
      })
      .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    queries,
    close: () => server.close().closeAllConnections(),
  };
}
