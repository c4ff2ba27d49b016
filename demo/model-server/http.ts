import type { IncomingMessage, ServerResponse } from 'node:http';
import { ApiError } from './api-error.js';

/** Above a long conversation with several images. */
const maxBodyBytes = 32 * 2 ** 20;
const loopbackHost = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** The Host check prevents DNS rebinding. The Origin and Sec-Fetch-Site checks reject cross-site requests. */
export function checkSameOrigin({ headers }: IncomingMessage) {
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = headers;
  const isOwn = origin === `http://${host}` && ['same-origin', 'none'].includes(site);
  if (!loopbackHost.test(host) || !isOwn)
    throw new ApiError({ status: 403, message: 'This server answers only its own page.' });
}

export async function readJson(request: IncomingMessage): Promise<Record<string, unknown>> {
  // A form on another site cannot send this type.
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? ''))
    throw new ApiError({ status: 415, message: 'Send Content-Type: application/json.' });

  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > maxBodyBytes) break;
    chunks.push(chunk);
  }
  if (size > maxBodyBytes) {
    request.resume();
    throw new ApiError({ status: 413, message: 'The request is over the limit of 32 MiB.' });
  }

  const body = await new Response(Buffer.concat(chunks)).json().catch(() => undefined);
  if (typeof body === 'object' && body && !Array.isArray(body)) return body;
  throw new ApiError({ status: 400, message: 'The request body is not a JSON object.' });
}

export function sendJson(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Writes one server-sent event, or with no data a comment that keeps the stream alive. */
export function sendEvent(response: ServerResponse, data?: object | '[DONE]') {
  if (!response.headersSent)
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  const text = typeof data === 'object' ? JSON.stringify(data) : data;
  response.write(text ? `data: ${text}\n\n` : ': waiting\n\n');
}
