import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Serves `handler` on loopback for one test, and returns its origin. */
export async function startServer(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export function createTemporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'model-server-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export const zoomTo = {
  type: 'function',
  function: {
    name: 'zoom_to',
    parameters: { type: 'object', properties: { place: { type: 'string' } }, required: ['place'] },
  },
};
export const listLayers = { type: 'function', function: { name: 'list_layers' } };
export const createUserMessage = (content) => ({ role: 'user', content });
