import type { IncomingMessage, ServerResponse } from 'node:http';
import { ApiError, createErrorBody, getErrorDetails } from './api-error.js';
import type { Backend } from './backend.js';
import { createForwardingBackend } from './forward.js';
import { readJson, checkSameOrigin, sendEvent, sendJson } from './http.js';
import { createLocalBackend } from './local/backend.js';

/** Forwards only when OPENAI_BASE_URL is set. OPENAI_API_KEY alone has no effect. */
export function chooseBackend(env = process.env): Backend {
  const baseUrl = env.OPENAI_BASE_URL?.trim();
  if (!baseUrl) return createLocalBackend({ env });
  return createForwardingBackend({
    baseUrl,
    model: env.OPENAI_MODEL?.trim(),
    apiKey: env.OPENAI_API_KEY?.trim(),
  });
}

async function routeRequest(backend: Backend, request: IncomingMessage, response: ServerResponse) {
  checkSameOrigin(request);
  const path = /^\/v1\/([^?]*)/.exec(request.url ?? '')?.[1] ?? '';
  if (request.method === 'GET' && path === 'status') {
    const unsubscribe = backend.status.watch((status) => sendEvent(response, status));
    response.on('close', unsubscribe);
  } else if (request.method === 'POST' && backend.paths.includes(path)) {
    const disconnectController = new AbortController();
    response.on('close', () => disconnectController.abort());
    await backend.handleRequest({
      path,
      body: await readJson(request),
      response,
      signal: disconnectController.signal,
    });
  } else {
    const routes = backend.paths.map((servedPath) => `POST /v1/${servedPath}`).join(', ');
    throw new ApiError({ status: 404, message: `This server has ${routes} and GET /v1/status.` });
  }
}

/** Answers requests under `/v1/`. */
export function createModelApi(backend: Backend) {
  return (request: IncomingMessage, response: ServerResponse) =>
    routeRequest(backend, request, response).catch((error: unknown) => {
      if (response.destroyed) return;
      const details = getErrorDetails(error);
      if (response.headersSent) {
        sendEvent(response, createErrorBody(details));
        response.end();
        return;
      }
      if (details.code === 'no_model') response.setHeader('x-should-retry', 'false');
      sendJson(response, details.status, createErrorBody(details));
    });
}
