import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { getHomePaths, type ArcOptions } from '../../node/config/resolve-config.js';
import { DashboardHub } from './hub.js';
import { invalidTokenCloseCode } from './protocol.js';
import { getOrCreateToken } from './token.js';

const pageHtml = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Skills · arc</title>
<link rel="icon" href="data:,">
<script type="module" src="/page.js"></script>
<arc-dashboard></arc-dashboard>
</html>`;

const securityHeaders = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

/**
 * Prevents DNS rebinding: another site can resolve its name to 127.0.0.1, but cannot forge `Host`.
 */
const hasLoopbackHost = ({ headers: { host } }: IncomingMessage) =>
  /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host ?? '');

function isValidToken(candidate: string, token: string): boolean {
  const actual = Buffer.from(candidate);
  const expected = Buffer.from(token);
  return actual.length === expected.length && timingSafeEqual(actual, expected);
}

export interface DashboardOptions extends ArcOptions {
  port: number;
  /** The bundle of components/dashboard. */
  script: string;
}

/**
 * Starts the server on loopback. HTTP serves only static files; all data uses the WebSocket, which
 * requires the token.
 */
export async function startDashboard({ port, script, ...options }: DashboardOptions) {
  const token = await getOrCreateToken(getHomePaths(options).directory);
  const files = new Map([
    ['/', ['text/html', pageHtml]],
    ['/page.js', ['text/javascript', script]],
  ]);
  const server = createServer((request, response) => {
    const [contentType, body] = files.get(request.url?.split('?')[0] ?? '') ?? [];
    if (!hasLoopbackHost(request)) response.writeHead(403, securityHeaders).end();
    else if (!contentType) response.writeHead(404, securityHeaders).end();
    else
      response
        .writeHead(200, { ...securityHeaders, 'content-type': `${contentType}; charset=utf-8` })
        .end(body);
  });

  const hub = new DashboardHub(options);
  const socketServer = new WebSocketServer({ noServer: true, maxPayload: 16_384 });
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    if (!hasLoopbackHost(request) || request.headers.origin !== `http://${request.headers.host}`)
      return void socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    socketServer.handleUpgrade(request, socket, head, (client) => {
      client.on('error', () => client.terminate());
      const candidate = new URLSearchParams(request.url?.split('?')[1]).get('token') ?? '';
      if (isValidToken(candidate, token)) hub.addClient(client);
      else client.close(invalidTokenCloseCode);
    });
  });

  async function close() {
    for (const client of socketServer.clients) client.terminate();
    server.close().closeAllConnections();
    await hub.close();
  }
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(async (error: unknown) => {
    await close();
    throw error;
  });
  // The token is in the fragment, which browsers omit from requests and referrers.
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/#${token}`, close };
}
