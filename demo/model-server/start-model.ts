import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chooseBackend, createModelApi } from './api.js';
import { readPort, host } from './port.js';
import { printStatus } from './print-status.js';

/** Serves the model with no page, for scripts and the command line. */
export async function startModel() {
  const server = createServer().listen(readPort() ?? 4791, host);
  await once(server, 'listening');
  const backend = chooseBackend();
  server.on('request', createModelApi(backend));
  console.log(`The model is at http://${host}:${(server.address() as AddressInfo).port}/v1`);
  printStatus(backend.status);
}
