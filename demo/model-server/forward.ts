import { pipeline } from 'node:stream/promises';
import { ApiError, getErrorMessage } from './api-error.js';
import type { Backend } from './backend.js';
import { StatusFeed } from './status.js';

const forwardedHeaders = ['content-type', 'retry-after', 'retry-after-ms', 'x-should-retry'];

/** Redacts the key line by line: some endpoints quote it in an error, and events end with a line. */
async function* redactLines(body: ReadableStream<BufferSource>, redact: (text: string) => string) {
  let partialLine = '';
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    const end = text.lastIndexOf('\n') + 1;
    if (end) yield redact(partialLine + text.slice(0, end));
    partialLine = (end ? '' : partialLine) + text.slice(end);
  }
  yield redact(partialLine);
}

/** Passes requests on to another endpoint, adding the key, which the page never sees. */
export function createForwardingBackend(endpoint: {
  baseUrl: string;
  model?: string;
  apiKey?: string;
}): Backend {
  const { baseUrl, model, apiKey = '' } = endpoint;
  const base = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  const isValidUrl = base && /^https?:$/.test(base.protocol) && !base.username && !base.password;
  // A short key is a placeholder such as "ollama", and may be a word of the answer.
  const redact = (text: string) => (apiKey.length < 12 ? text : text.replaceAll(apiKey, '[key]'));

  const status = new StatusFeed();
  if (isValidUrl) {
    const message = `${model || 'The model'} at ${base.host} answers.`;
    status.set({ state: 'ready', model: model || base.host, message });
  } else {
    const message =
      'OPENAI_BASE_URL must be a URL such as http://localhost:11434/v1, with no user or password in it.';
    status.set({ state: 'failed', message });
  }

  return {
    status,
    paths: ['chat/completions', 'responses'],
    close() {},
    async handleRequest({ path, body, response, signal }) {
      if (!isValidUrl)
        throw new ApiError({ status: 503, code: 'no_model', message: status.current.message });
      const url = new URL(base);
      url.pathname = `${url.pathname.replace(/(\/chat\/completions|\/responses)?\/*$/, '')}/${path}`;
      const upstream = await fetch(url, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(apiKey && { authorization: `Bearer ${apiKey}` }),
        },
        body: JSON.stringify({ ...body, ...(model && { model }) }),
        redirect: 'error',
        signal,
      }).catch((cause: unknown) => {
        const message = `Could not reach ${url.origin}: ${getErrorMessage(cause)}. Check OPENAI_BASE_URL.`;
        throw new ApiError({ status: 502, message: redact(message) });
      });

      const headers = [...upstream.headers].filter(([name]) => forwardedHeaders.includes(name));
      response.writeHead(upstream.status, Object.fromEntries(headers));
      await pipeline(upstream.body ? redactLines(upstream.body, redact) : [], response);
    },
  };
}
