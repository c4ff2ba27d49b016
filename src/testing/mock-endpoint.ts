import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { getErrorMessage } from '../utils/errors.js';
import type { MaybePromise } from '../utils/async.js';
import { toText } from '../utils/json.js';
import type { ModelChunk } from '../models/chat-model.js';
import { historyFault, type WireMessage } from './validate-history.js';

export interface MockRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: { messages: WireMessage[]; [field: string]: unknown };
}

type Chunks = Iterable<ModelChunk> | AsyncIterable<ModelChunk>;

/** A reply from `says`, `callsTool` or `routesTo`, or a function that returns one or writes the HTTP response itself. */
export type MockReply =
  Chunks | ((request: MockRequest, response: ServerResponse) => MaybePromise<Chunks | void>);

export interface MockEndpoint {
  baseUrl: string;
  requests: MockRequest[];
  /** The error message of each rejected request. A passing test should leave it empty. */
  refusals: string[];
  /** Appends `replies` to the script. */
  add(...replies: MockReply[]): void;
  close(): Promise<void>;
}

async function writeEventStream(chunks: Chunks, response: ServerResponse) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const writeDelta = (delta: object, finish_reason?: string) =>
    response.write(
      `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`,
    );
  let callIndex = 0;
  for await (const chunk of chunks) {
    if (response.destroyed) return;
    if (chunk.type === 'text') writeDelta({ content: chunk.text });
    if (chunk.type === 'reasoning') writeDelta({ reasoning_content: chunk.text });
    if (chunk.type !== 'call') continue;
    const call = { name: chunk.name, arguments: toText(chunk.args) };
    writeDelta({
      tool_calls: [
        { index: callIndex, id: chunk.id ?? `call_${callIndex}`, type: 'function', function: call },
      ],
    });
    callIndex++;
  }
  writeDelta({}, callIndex ? 'tool_calls' : 'stop');
  response.end('data: [DONE]\n\n');
}

/**
 * Starts a Chat Completions endpoint on loopback. Like a strict provider, it responds to an invalid
 * history with status 400.
 *
 * @param replies - The replies in order, or a function that handles every request.
 */
export async function startMockEndpoint(
  replies: MockReply[] | Exclude<MockReply, Chunks> = [],
): Promise<MockEndpoint> {
  const script = Array.isArray(replies) ? [...replies] : [];
  const requests: MockRequest[] = [];
  const refusals: string[] = [];

  async function handleRequest(incoming: IncomingMessage, response: ServerResponse) {
    const request = {
      path: incoming.url ?? '',
      headers: incoming.headers,
      body: (await json(incoming)) as MockRequest['body'],
    };
    requests.push(request);
    const historyError = request.path.includes('/chat/completions')
      ? historyFault(request.body.messages)
      : undefined;
    if (historyError) throw new Error(`Invalid history: ${historyError}`);
    const reply = script.shift() ?? (Array.isArray(replies) ? undefined : replies);
    if (!reply)
      throw new Error(`The mock endpoint has no reply left for request ${requests.length}.`);
    const chunks = typeof reply === 'function' ? await reply(request, response) : reply;
    if (chunks && chunks !== (response as unknown)) await writeEventStream(chunks, response);
  }

  const server = createServer((incoming, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', 'authorization, content-type');
    response.setHeader('access-control-expose-headers', 'retry-after');
    if (incoming.method === 'OPTIONS') return void response.writeHead(204).end();
    handleRequest(incoming, response).catch((error: unknown) => {
      refusals.push(getErrorMessage(error));
      if (!response.headersSent) response.writeHead(400, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ error: { message: getErrorMessage(error) } }));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    refusals,
    add: (...newReplies) => void script.push(...newReplies),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
