import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import OpenAI from 'openai';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chooseBackend, createModelApi } from '../../../demo/model-server/api.js';
import { createLocalBackend } from '../../../demo/model-server/local/backend.js';
import {
  startServer,
  createTemporaryDirectory,
  createUserMessage,
  zoomTo,
} from '../../helpers/model-server.js';

async function start(backend) {
  onTestFinished(backend.close);
  const origin = await startServer(createModelApi(backend));
  const post = (body, options) =>
    fetch(`${origin}/v1/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
      ...options,
    });
  const client = new OpenAI({ baseURL: `${origin}/v1`, apiKey: 'none', maxRetries: 0 });
  return { origin, post, status: backend.status, chat: client.chat.completions };
}

const program = new URL('mock-model.js', import.meta.url);
const startLocal = (env = {}, options) => start(createLocalBackend({ env, program, ...options }));

/** Returns a function that reads until the body contains `expected`. */
function createBodyReader({ body }) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  return async (expected) => {
    while (!text.includes(expected)) {
      const { done, value } = await reader.read();
      if (done) throw new Error(`The body ended without ${expected}: ${text}`);
      text += value;
    }
    return text;
  };
}

describe('the local model', () => {
  it("gives OpenAI's client text, calls, usage and errors, streamed or not", async () => {
    const { chat } = await startLocal();
    const streamed = await chat
      .stream({ messages: [createUserMessage('hello')], stream_options: { include_usage: true } })
      .finalChatCompletion();
    expect(streamed).toMatchObject({
      model: 'Tiny',
      choices: [{ message: { content: 'Asked: hello' }, finish_reason: 'stop' }],
      usage: { prompt_tokens: 10, completion_tokens: 4, total_tokens: 14 },
    });

    const forced = { messages: [createUserMessage('go')], tools: [zoomTo], tool_choice: zoomTo };
    const call = { function: { name: 'zoom_to', arguments: '{"place":"Oslo"}' } };
    for (const reply of [
      await chat.create(forced),
      await chat.stream(forced).finalChatCompletion(),
    ])
      expect(reply.choices).toMatchObject([
        { message: { tool_calls: [call] }, finish_reason: 'tool_calls' },
      ]);

    await expect(
      chat.create({ messages: [createUserMessage('too long')], stream: true }),
    ).rejects.toMatchObject({
      status: 400,
      code: 'context_length_exceeded',
    });
  });

  it('shows progress, keeps early requests alive, and skips aborted ones', async () => {
    const readyFile = join(createTemporaryDirectory(), 'readyFile');
    const { origin, post } = await startLocal({ READY_FILE: readyFile }, { keepAliveMs: 10 });
    const status = createBodyReader(await fetch(`${origin}/v1/status`));
    await status('"loadedBytes":1,"totalBytes":2');

    const startRequest = async (text) => {
      const stop = new AbortController();
      const body = { messages: [createUserMessage(text)], stream: true };
      const read = createBodyReader(await post(body, { signal: stop.signal }));
      await read(': waiting');
      return { read, stop: () => stop.abort() };
    };
    const running = await startRequest('hang');
    const dropped = await startRequest('dropped');
    const last = await startRequest('last');
    dropped.stop();
    writeFileSync(readyFile, '');
    expect(await status('"ready"')).toMatch(
      /"caution":"This small model makes mistakes.*LOCAL_MODEL/,
    );
    running.stop();

    const text = [...(await last.read('[DONE]')).matchAll(/"content":"(.*?)"/g)];
    expect(text.map((match) => match[1]).join('')).toMatch(/^Asked: (hang, )?last$/);
  });

  it('reports a load failure with the settings to change, and disables retries', async () => {
    const { post } = await startLocal({ LOAD_ERROR: 'The disk is full' });
    const response = await post({ messages: [createUserMessage('hello')] });
    expect([response.status, response.headers.get('x-should-retry')]).toEqual([503, 'false']);
    expect((await response.json()).error.message).toMatch(/disk is full\..*OPENAI_BASE_URL/);
  });

  it('survives a crash of the model process, and fails the pending request', async () => {
    const { chat, status } = await startLocal();
    await expect(chat.create({ messages: [createUserMessage('crash')] })).rejects.toThrow(
      /stopped \(SIGKILL\)/,
    );
    expect(status.current.state).toBe('failed');
  });

  it('is chosen when OPENAI_API_KEY is set without OPENAI_BASE_URL', () => {
    const backend = chooseBackend({
      OPENAI_API_KEY: 'sk-lying-about',
      LOCAL_MODEL: 'no-such-file',
    });
    backend.close();
    expect(backend.status.current.state).toBe('starting');
  });
});

describe('forwarding', () => {
  const key = 'sk-0123456789abcdef';

  async function startForwarding(answer = (response) => response.end()) {
    const upstreamRequests = [];
    const upstream = await startServer(async (request, response) => {
      upstreamRequests.push({
        url: request.url,
        headers: request.headers,
        body: await json(request),
      });
      answer(response);
    });
    const env = { OPENAI_BASE_URL: `${upstream}/v1/`, OPENAI_MODEL: 'big', OPENAI_API_KEY: key };
    return { upstreamRequests, ...(await start(chooseBackend(env))) };
  }

  it("adds the key and the model, and passes on none of the page's headers", async () => {
    const { post, upstreamRequests, status } = await startForwarding();
    const headers = { 'content-type': 'application/json', cookie: 'a=b' };
    await post({ model: 'default', messages: [] }, { headers });
    expect(upstreamRequests).toMatchObject([
      { url: '/v1/chat/completions', headers: { authorization: `Bearer ${key}` } },
    ]);
    expect([upstreamRequests[0].body.model, upstreamRequests[0].headers.cookie]).toEqual([
      'big',
      undefined,
    ]);
    expect(status.current).toMatchObject({ state: 'ready', model: 'big' });
  });

  it('forwards an error status and Retry-After, with the key redacted', async () => {
    const { post } = await startForwarding((response) => {
      response.writeHead(429, { 'retry-after': '7' }).write(`Bad key ${key.slice(0, 9)}`);
      setTimeout(() => response.end(key.slice(9)), 10);
    });
    const response = await post({});
    expect([response.status, response.headers.get('retry-after')]).toEqual([429, '7']);
    expect(await response.text()).toBe('Bad key [key]');
  });

  it('streams as the endpoint does, and disconnects when the client does', async () => {
    let closed;
    const { post } = await startForwarding((response) => {
      closed = once(response, 'close');
      response.write('data: first\n\n');
    });
    const stop = new AbortController();
    expect(await createBodyReader(await post({}, { signal: stop.signal }))('first')).toBe(
      'data: first\n\n',
    );
    stop.abort();
    await closed;
  });

  it('names the setting when the URL is invalid', async () => {
    const { post } = await start(chooseBackend({ OPENAI_BASE_URL: 'localhost:11434' }));
    expect((await (await post({})).json()).error.message).toMatch(/^OPENAI_BASE_URL must be/);
  });

  it.each([
    ['another origin', 403, { origin: 'https://example.com' }],
    ['another port of this machine', 403, { origin: 'http://127.0.0.1:1' }],
    ['a sandboxed frame', 403, { origin: 'null' }],
    ['a name pointed at loopback', 403, { host: 'example.com', origin: 'http://example.com' }],
    ['a cross-site request with no origin', 403, { 'sec-fetch-site': 'cross-site' }],
    ['a form', 415, { 'content-type': 'text/plain' }],
    ['a body that is not JSON', 400, {}, '{'],
    ['a body over the limit', 413, {}, ' '.repeat(2 ** 25 + 1)],
  ])('rejects %s with %i', async (_, status, headers, body = '{}') => {
    const { origin, upstreamRequests } = await startForwarding();
    const request = httpRequest(`${origin}/v1/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
    });
    const [response] = await once(request.end(body), 'response');
    request.destroy();
    expect([response.statusCode, upstreamRequests]).toEqual([status, []]);
  });
});
