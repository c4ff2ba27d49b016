import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

const root = join(import.meta.dirname, '..');
const types = {
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
  '.html': 'text/html; charset=utf-8',
};

/** Serves `files` (text by path) and the build's `browser` directory on loopback, and records the size of each script. */
export async function startSite(dist, files = {}, headers = {}) {
  const sent = new Map();
  const server = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, 'http://localhost');
    const directory = pathname.startsWith('/node_modules/') ? root : join(dist, 'browser');
    const body = files[pathname] ?? (await readFile(join(directory, pathname)).catch(() => {}));
    if (body === undefined) return void response.writeHead(204).end();
    if (pathname.endsWith('.js')) sent.set(pathname, body);
    response.writeHead(200, {
      'content-type': types[extname(pathname)] ?? 'text/plain',
      ...headers,
    });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    getSentFileSizes: () =>
      Object.fromEntries([...sent].map(([path, body]) => [path, kilobytes(body)])),
    close: () => server.close().closeAllConnections(),
  };
}

export const kilobytes = (body) => gzipSync(body, { level: 9 }).length / 1000;
