import { Assistant, configure, exportConversation, importConversation } from 'assistant-shell';
import { callsTool, routesTo, says } from 'assistant-shell/testing';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createMapAgent, waitForEvent } from '../../helpers/map-app.js';
import {
  createToolCallEvent,
  createHttpChat,
  createDeltaEvent,
  doneEvent,
  formatSseEvents,
  createFinishEvent,
  createErrorResponse,
  createSseResponse,
} from '../../helpers/http-chat.js';

afterEach(() => {
  vi.unstubAllGlobals();
  configure({ baseUrl: undefined, model: undefined, models: undefined, apiKey: undefined });
});

const stubFetch = () =>
  vi.fn(
    async () => new Response(formatSseEvents([createDeltaEvent({ content: 'Hi.' }), doneEvent])),
  );

it('sends opaque fields back only to their endpoint and model, including after an import', async () => {
  const extra_content = { google: { thought_signature: 'c2ln' } };
  const first = createSseResponse(
    createDeltaEvent({ reasoning_content: 'need the extent' }),
    createToolCallEvent({ index: 0, id: 'a', name: 'list_layers', args: '{}', extra_content }),
    createFinishEvent('tool_calls'),
  );
  const { assistant, getRequestBody } = await createHttpChat([
    first,
    says('One.'),
    says('Two.'),
    says('Three.'),
  ]);
  const echoed = { reasoning_content: 'need the extent', tool_calls: [{ extra_content }] };

  await assistant.send('Layers?');
  expect(getRequestBody().messages[2]).toMatchObject(echoed);
  assistant.open(importConversation(exportConversation(assistant.conversation)));
  await assistant.send('Again');
  expect(getRequestBody().messages[2]).toMatchObject(echoed);

  assistant.update({ model: 'another' });
  await assistant.send('And again');
  expect(JSON.stringify(getRequestBody())).not.toMatch(/reasoning_content|extra_content/);
});

describe('settings', () => {
  it('sends no parameter that the app did not set, including for routing', async () => {
    const { assistant, endpoint } = await createHttpChat([routesTo('maps'), says('Hi.')]);
    assistant.register(createMapAgent({ id: 'other' }).agent);
    await assistant.send('Hello');
    expect(endpoint.requests.map(({ body }) => Object.keys(body).sort().join())).toEqual([
      'messages,model,response_format,stream,stream_options',
      'messages,model,stream,stream_options,tools',
    ]);
  });

  it("names the app's parameter that was rejected", async () => {
    const { assistant, getRequestBody } = await createHttpChat(
      [createErrorResponse(400, { message: 'Unsupported value.', param: 'temperature' })],
      { parameters: { temperature: 0 } },
    );
    expect((await assistant.send('Hello')).error).toContain('"temperature"');
    expect(getRequestBody().temperature).toBe(0);
  });

  it('omits a rejected optional field from all later requests', async () => {
    const { assistant, endpoint } = await createHttpChat([
      createErrorResponse(400, { message: 'Unknown field: stream_options' }),
      says('One.'),
      says('Two.'),
    ]);
    await assistant.send('One');
    await assistant.send('Two');
    expect(endpoint.requests.map(({ body }) => 'stream_options' in body)).toEqual([
      true,
      false,
      false,
    ]);
  });
});

describe('the Responses API', () => {
  const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'c2VhbGVk' };
  const functionCall = {
    type: 'function_call',
    id: 'fc_1',
    call_id: 'a',
    name: 'zoom_to',
    arguments: '{"place":"Oslo"}',
  };
  const completed = {
    type: 'response.completed',
    response: { status: 'completed', output: [], usage: { input_tokens: 9, output_tokens: 2 } },
  };
  const createTextEvent = (text) => ({ type: 'response.output_text.delta', delta: text });
  const toolCallReply = createSseResponse(
    { type: 'response.reasoning_summary_text.delta', delta: 'Zoom.' },
    ...[reasoning, functionCall].map((item) => ({ type: 'response.output_item.done', item })),
    completed,
  );
  const toolsRejection = createErrorResponse(400, {
    param: 'reasoning_effort',
    message: "Use /v1/responses, or set reasoning_effort to 'none'.",
  });

  it('sends tools, reasoning and images, and stores nothing on the server', async () => {
    const { assistant, executedTools, getRequestBody } = await createHttpChat(
      [toolCallReply, createSseResponse(createTextEvent('In Oslo.'), completed)],
      { api: 'responses' },
    );
    const dataUrl = 'data:image/png;base64,AAAA';
    const reply = await assistant.send('Go here', {
      attachments: [{ type: 'image', name: 'a.png', dataUrl }],
    });

    expect(reply.content).toBe('In Oslo.');
    expect(reply.runs[0].steps[0]).toMatchObject({
      reasoning: 'Zoom.',
      usage: { inputTokens: 9, outputTokens: 2 },
    });
    expect(executedTools).toEqual(['zoom_to Oslo']);
    expect(getRequestBody()).toMatchObject({
      store: false,
      include: ['reasoning.encrypted_content'],
    });
    expect(getRequestBody().tools[0]).toMatchObject({
      type: 'function',
      name: 'zoom_to',
      strict: false,
    });
    expect(getRequestBody().input).toEqual([
      {
        role: 'user',
        content: [
          { type: 'input_text', text: 'Go here' },
          { type: 'input_image', image_url: dataUrl, detail: 'auto' },
        ],
      },
      reasoning,
      { type: 'function_call', call_id: 'a', name: 'zoom_to', arguments: '{"place":"Oslo"}' },
      { type: 'function_call_output', call_id: 'a', output: 'zoom_to ok' },
    ]);
  });

  it.each([
    [[], 'ended early'],
    [
      [
        {
          type: 'response.incomplete',
          response: { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } },
        },
      ],
      'length limit',
    ],
    [
      [
        {
          type: 'response.failed',
          response: { status: 'failed', error: { message: 'overloaded' } },
        },
      ],
      'overloaded',
    ],
    [[{ type: 'error', message: 'overloaded' }], 'overloaded'],
  ])('keeps the text and runs no call when it ends with %j', async (ending, cause) => {
    const { assistant, executedTools } = await createHttpChat(
      [
        createSseResponse(
          createTextEvent('Half'),
          { type: 'response.output_item.done', item: functionCall },
          ...ending,
        ),
      ],
      { api: 'responses' },
    );
    expect(await assistant.send('Go')).toMatchObject({
      content: 'Half',
      error: expect.stringContaining(cause),
    });
    expect(executedTools).toEqual([]);
  });

  it('sets the type of an earlier answer, which llama-server requires', async () => {
    const textReply = createSseResponse(createTextEvent('Here.'), completed);
    const { assistant, getRequestBody } = await createHttpChat([textReply, textReply], {
      api: 'responses',
    });
    await assistant.send('Go');
    await assistant.send('Thanks');
    expect(getRequestBody().input[1]).toEqual({
      type: 'message',
      role: 'assistant',
      content: 'Here.',
    });
  });

  it('is used for all later requests when a model requires it for tools', async () => {
    const textReply = createSseResponse(createTextEvent('Here.'), completed);
    const { assistant, endpoint } = await createHttpChat([
      toolsRejection,
      toolCallReply,
      textReply,
      textReply,
    ]);
    await assistant.send('Go');
    expect((await assistant.send('Thanks')).status).toBe('complete');
    expect(endpoint.requests.map(({ path }) => path)).toEqual([
      '/v1/chat/completions',
      '/v1/responses',
      '/v1/responses',
      '/v1/responses',
    ]);
  });

  it('falls back to disabled reasoning when a proxy lacks it, and reports that', async () => {
    const { assistant, getRequestBody } = await createHttpChat([
      toolsRejection,
      createErrorResponse(404, {}),
      callsTool('list_layers'),
      says('Two.'),
    ]);
    const problem = waitForEvent(assistant, 'problem');
    expect((await assistant.send('Layers?')).content).toBe('Two.');
    expect(getRequestBody().reasoning_effort).toBe('none');
    expect((await problem).error.message).toContain('Reasoning is turned off');
  });
});

describe('keys and headers', () => {
  it("sends only authorization, content-type and the app's headers", async () => {
    const fetch = stubFetch();
    let tokenCount = 0;
    const assistant = new Assistant({
      baseUrl: 'http://127.0.0.1/v1',
      fetch,
      apiKey: async () => `token${++tokenCount}`,
      headers: { 'x-team': 'maps' },
    });
    await assistant.send('One');
    await assistant.send('Two');
    expect(Object.fromEntries(fetch.mock.calls[1][1].headers)).toEqual({
      authorization: 'Bearer token2',
      'content-type': 'application/json',
      'x-team': 'maps',
    });
  });

  it("never sends the configured key to an assistant's other endpoint", async () => {
    const fetch = stubFetch();
    configure({ baseUrl: 'http://127.0.0.1:1/v1', apiKey: 'the-key-of-the-page' });
    await new Assistant({ baseUrl: 'http://127.0.0.1:2/v1', fetch }).send('Hello');
    await new Assistant({ fetch }).send('Hello');
    expect(fetch.mock.calls.map(([, { headers }]) => headers.get('authorization'))).toEqual([
      null,
      'Bearer the-key-of-the-page',
    ]);
  });

  it('redacts a key that the endpoint quotes', async () => {
    const { assistant } = await createHttpChat(
      [createErrorResponse(401, { message: 'Wrong key sk-0123456789abcdef' })],
      { apiKey: 'sk-0123456789abcdef' },
    );
    expect((await assistant.send('Hello')).error).toContain('Wrong key [key]');
  });
});

describe('baseUrl', () => {
  it.each([
    '/api/llm',
    '/api/llm/',
    'api/llm',
    '/api/llm/chat/completions',
    ' /api/llm/chat/completions/ ',
  ])('%j resolves against the page', async (baseUrl) => {
    vi.stubGlobal('location', { href: 'http://127.0.0.1:5000/index.html' });
    const fetch = stubFetch();
    expect((await new Assistant({ baseUrl, fetch }).send('Hello')).content).toBe('Hi.');
    expect(fetch.mock.calls[0][0]).toBe('http://127.0.0.1:5000/api/llm/chat/completions');
  });

  it.each([
    ['', 'base-url'],
    [undefined, 'base-url'],
    ['localhost:11434/v1', 'localhost:11434/v1'],
  ])('%j makes no request', async (baseUrl, cause) => {
    const fetch = stubFetch();
    expect(await new Assistant({ baseUrl, fetch }).send('Hello')).toMatchObject({
      errorCode: 'bad-settings',
      error: expect.stringContaining(cause),
    });
    expect(fetch).not.toHaveBeenCalled();
  });

  it('keeps its query', async () => {
    const fetch = stubFetch();
    await new Assistant({ baseUrl: 'http://127.0.0.1/openai/v1?api-version=1', fetch }).send(
      'Hello',
    );
    expect(fetch.mock.calls[0][0]).toBe(
      'http://127.0.0.1/openai/v1/chat/completions?api-version=1',
    );
  });
});

describe('rate limits', () => {
  const createRateLimitResponse = (seconds) =>
    createErrorResponse(429, { message: 'Slow down.' }, { 'retry-after': seconds });

  it('emits model-waiting, and retries no sooner than Retry-After', async () => {
    const times = [];
    const recordTime = (reply) => (request, response) => {
      times.push(performance.now());
      return reply(request, response);
    };
    const { assistant } = await createHttpChat([
      recordTime(createRateLimitResponse(1)),
      recordTime(() => says('Hi.')),
    ]);
    const waiting = waitForEvent(assistant, 'model-waiting');
    expect((await assistant.send('Hello')).content).toBe('Hi.');
    expect((await waiting).delayMs).toBe(1000);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(999);
  });

  it.each([86400, new Date(Date.now() + 86_400_000).toUTCString()])(
    'fails immediately on a Retry-After of %s, and states when to retry',
    async (retryAfter) => {
      const { assistant } = await createHttpChat([createRateLimitResponse(retryAfter)]);
      expect(await assistant.send('Hello')).toMatchObject({
        errorCode: 'rate-limited',
        error: expect.stringContaining('Try again after'),
      });
    },
  );

  it('sends nothing more after Stop', async () => {
    const { assistant, endpoint } = await createHttpChat([createRateLimitResponse(0.2)]);
    assistant.subscribe(({ type }) => type === 'model-waiting' && assistant.stop());
    expect((await assistant.send('Hello')).status).toBe('stopped');
    await new Promise((resolve) => setTimeout(resolve, 400));
    expect(endpoint.requests).toHaveLength(1);
  });
});

it('routes on the fast tier, and runs an agent on its modelTier', async () => {
  const { assistant, endpoint } = await createHttpChat(
    [routesTo('deep'), says('Hi.'), routesTo('maps'), says('Hi.')],
    { models: { fast: 'small', advanced: 'large' } },
  );
  assistant.register(createMapAgent({ id: 'deep', modelTier: 'advanced' }).agent);
  await assistant.send('One');
  await assistant.send('Two');
  expect(endpoint.requests.map(({ body }) => body.model)).toEqual([
    'small',
    'large',
    'small',
    'test',
  ]);
});
