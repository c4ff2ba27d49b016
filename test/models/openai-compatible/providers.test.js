import { Assistant } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { describe, expect, it, vi } from 'vitest';
import { getToolCalls, waitForEvent } from '../../helpers/map-app.js';
import {
  createToolCallEvent,
  createHttpChat,
  collectEvents,
  createDeltaEvent,
  doneEvent,
  formatSseEvents,
  createFinishEvent,
  createErrorResponse,
  createSseResponse,
} from '../../helpers/http-chat.js';

const respondWithJson = (status, body) => (_, response) =>
  void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

it.each([
  'content_filter: OTHER',
  'content_filter: PROHIBITED_CONTENT',
  'function_call_filter: MALFORMED_FUNCTION_CALL',
  'BLOCKLIST',
  'SPII',
  'IMAGE_SAFETY',
  'OTHER',
  'guardrail_intervened',
  'refusal',
  'network_error',
])('marks an answer that finishes with "%s" as incomplete', async (reason) => {
  const { assistant } = await createHttpChat([
    createSseResponse(
      createDeltaEvent({ content: 'The' }),
      createFinishEvent(reason),
      createFinishEvent('stop'),
      doneEvent,
    ),
  ]);
  expect(await assistant.send('Go')).toMatchObject({ content: 'The', errorCode: 'cut-short' });
});

describe('reasoning blocks that stream in fragments', () => {
  const detail = (fields) => ({ type: 'reasoning.text', format: 'v1', index: 0, ...fields });
  const block = (thinking, signature = '') => ({ type: 'thinking', thinking, signature });
  const encrypted = (data) => ({ type: 'reasoning.encrypted', index: 0, data });
  const redacted = { type: 'redacted_thinking', data: 'x' };

  it.each([
    [
      'reasoning_details with the signature last',
      [detail({ text: 'Let' }), detail({ text: ' me.' }), detail({ signature: 's' })],
      [detail({ text: 'Let me.', signature: 's' })],
    ],
    [
      'reasoning_details of several types and indexes',
      [
        detail({ text: 'a' }),
        detail({ text: 'x', index: 1 }),
        detail({ text: 'a', signature: null }),
        encrypted('e1'),
        encrypted('e2'),
      ],
      [detail({ text: 'aa' }), detail({ text: 'x', index: 1 }), encrypted('e1'), encrypted('e2')],
    ],
    [
      'thinking_blocks, each ended by its signature',
      [block('a'), block('b'), block('', 's1'), redacted, block('c'), block('', 's2')],
      [block('ab', 's1'), redacted, block('c', 's2')],
    ],
    [
      'thinking_blocks whose signed fragment repeats the text',
      [block('a'), block('b'), block('ab', 's')],
      [block('ab', 's')],
    ],
  ])('are merged before they are sent back: %s', async (title, fragments, expected) => {
    const [field] = /^\w+/.exec(title);
    const { assistant, getRequestBody } = await createHttpChat([
      createSseResponse(
        ...fragments.map((fragment) => createDeltaEvent({ [field]: [fragment] })),
        createToolCallEvent({ index: 0, id: 'a', name: 'list_layers', args: '{}' }),
        doneEvent,
      ),
      says('Two.'),
    ]);
    await assistant.send('Layers?');
    expect(getRequestBody().messages[2][field]).toEqual(expected);
  });
});

describe('the Responses API', () => {
  const completed = { type: 'response.completed', response: { status: 'completed', output: [] } };
  const createItem = (text, phase) => ({
    type: 'message',
    phase,
    content: [{ type: 'output_text', text }],
  });
  const streamItem = (text, phase, output_index) => [
    { type: 'response.output_text.delta', output_index, delta: text },
    { type: 'response.output_item.done', item: createItem(text, phase) },
  ];
  const answer = createSseResponse(...streamItem('Hi.'), completed);

  it.each([
    { param: 'reasoning_effort', message: 'Use /v1/responses for function tools.' },
    { message: 'Function tools with reasoning_effort are not supported. Use /v1/responses.' },
    { param: 'model', message: 'This model is only supported in v1/responses.' },
  ])('is used with translated parameters after %j', async (error) => {
    const { assistant, getRequestBody } = await createHttpChat(
      [createErrorResponse(400, error), answer],
      {
        parameters: { reasoning_effort: 'high', max_completion_tokens: 900, verbosity: 'low' },
      },
    );
    expect((await assistant.send('Go')).content).toBe('Hi.');
    expect(getRequestBody()).toMatchObject({
      reasoning: { effort: 'high' },
      max_output_tokens: 900,
      text: { verbosity: 'low' },
    });
    expect(Object.keys(getRequestBody()).join()).not.toMatch(
      /reasoning_effort|max_completion|verbosity/,
    );
  });

  it('keeps native parameters beside translated ones', async () => {
    const { assistant, getRequestBody } = await createHttpChat([answer], {
      api: 'responses',
      parameters: { reasoning_effort: 'low', reasoning: { summary: 'auto' }, max_tokens: 50 },
    });
    await assistant.send('Go');
    expect(getRequestBody().reasoning).toEqual({ effort: 'low', summary: 'auto' });
    expect(getRequestBody().max_output_tokens).toBe(50);
  });

  it('is not used when the value of reasoning_effort is rejected', async () => {
    const { assistant, endpoint } = await createHttpChat(
      [createErrorResponse(400, { param: 'reasoning_effort', message: 'Unsupported value.' })],
      { parameters: { reasoning_effort: 'huge' } },
    );
    expect((await assistant.send('Go')).status).toBe('failed');
    expect(endpoint.requests).toHaveLength(1);
  });

  const messages = [
    ['Checked.', 'commentary'],
    ['There are 4.', 'final_answer'],
  ];
  it.each([
    [
      'streamed',
      createSseResponse(
        ...messages.flatMap((item, index) => streamItem(...item, index)),
        completed,
      ),
    ],
    [
      'streamed without indexes',
      createSseResponse(...messages.flatMap((item) => streamItem(...item)), completed),
    ],
    [
      'in one body',
      respondWithJson(200, {
        object: 'response',
        output: messages.map((item) => createItem(...item)),
      }),
    ],
  ])('shows message items %s as paragraphs, and sends each phase back', async (_, reply) => {
    const { assistant, getRequestBody } = await createHttpChat([reply, answer], {
      api: 'responses',
    });
    expect((await assistant.send('Count')).content).toBe('Checked.\n\nThere are 4.');
    await assistant.send('Thanks');
    expect(getRequestBody().input.slice(1, -1)).toEqual(
      messages.map(([content, phase]) => ({ type: 'message', role: 'assistant', content, phase })),
    );
  });
});

describe('error bodies', () => {
  const wrapAsOpenRouter = (raw) => ({
    error: { message: 'Provider returned error', metadata: { raw } },
  });
  const createBodies = (field, msg) => [
    { message: { detail: [{ loc: ['body', field], msg }] } },
    { detail: [{ loc: ['body', field], msg, input: 'user text' }] },
    wrapAsOpenRouter(JSON.stringify({ error: { message: msg, param: field } })),
    wrapAsOpenRouter(`${field}: ${msg}`),
    { error: 'Bad Request', message: [`${field} ${msg}`] },
    { errors: [{ message: `${field} ${msg}` }] },
  ];

  it.each(createBodies('seed', 'not permitted'))('yield the reason in %j', async (body) => {
    const { assistant } = await createHttpChat([respondWithJson(422, body)]);
    const { error } = await assistant.send('Go');
    expect(error).toMatch(/seed.*not permitted/);
    expect(error).not.toContain('user text');
  });

  it.each(createBodies('stream_options', 'not permitted'))(
    'allow recovery from %j',
    async (body) => {
      const { assistant, getRequestBody } = await createHttpChat([
        respondWithJson(422, body),
        says('Hi.'),
      ]);
      expect((await assistant.send('Go')).content).toBe('Hi.');
      expect(getRequestBody().stream_options).toBeUndefined();
    },
  );

  it.each([
    [429, { error: { message: 'Request too large for m. The tokens must be reduced.' } }],
    [400, wrapAsOpenRouter('{"error":{"message":"prompt is too long"}}')],
    [400, wrapAsOpenRouter('{"error":{"message":"No.","code":"context_length_exceeded"}}')],
  ])('shorten the history after %i %j', async (status, body) => {
    const { assistant, getRequestBody } = await createHttpChat([
      says('y '.repeat(2000)),
      respondWithJson(status, body),
      says('Hi.'),
    ]);
    await assistant.send('One');
    expect((await assistant.send('Two')).content).toBe('Hi.');
    expect(JSON.stringify(getRequestBody()).length).toBeLessThan(
      JSON.stringify(getRequestBody(-2)).length,
    );
  });

  it.each([
    [401, 'No.', 'endpoint-failed', 'unauthorized'],
    [403, 'No.', 'endpoint-failed', 'unauthorized'],
    [400, 'API key not valid. Please pass a valid API key.', 'endpoint-failed', 'unauthorized'],
    [429, 'Too many tokens, please wait.', 'rate-limited', undefined],
    [400, 'No.', 'endpoint-failed', undefined],
  ])('classify %i "%s" as %s, %s', async (status, message, code, subcode) => {
    const { assistant } = await createHttpChat(
      createErrorResponse(status, { message }, { 'retry-after': 0 }),
    );
    const { errorCode, errorSubcode } = await assistant.send('Go');
    expect([errorCode, errorSubcode]).toEqual([code, subcode]);
  });

  const retryInfo = { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '37s' };
  it.each([
    [[{ error: { message: 'Quota exceeded.', details: [retryInfo] } }], 37_000],
    [{ error: { message: 'Rate limit reached. Please try again in 2.5s.' } }, 2500],
    [{ error: { message: 'Please try again in 820ms.' } }, 820],
    [{ error: { message: 'Please retry after 20 seconds.' } }, 20_000],
  ])('set the retry delay from %j', async (body, delayMs) => {
    const { assistant } = await createHttpChat([respondWithJson(429, body)]);
    void assistant.send('Go');
    expect((await waitForEvent(assistant, 'model-waiting')).delayMs).toBe(delayMs);
    assistant.stop();
  });
});

describe('a connection error', () => {
  const baseUrl = 'http://127.0.0.1/v1';
  const cause = new TypeError('fetch failed');

  it('is retried', async () => {
    const fetch = vi.fn().mockRejectedValueOnce(cause);
    fetch.mockResolvedValue(
      new Response(formatSseEvents([createDeltaEvent({ content: 'Hi.' }), doneEvent])),
    );
    expect((await new Assistant({ baseUrl, fetch }).send('Go')).content).toBe('Hi.');
  });

  it('fails the turn after two retries, with its cause', async () => {
    const fetch = vi.fn().mockRejectedValue(cause);
    const assistant = new Assistant({ baseUrl, fetch });
    const turnEnds = collectEvents(assistant, 'turn-end');
    await assistant.send('Go');
    expect(turnEnds[0].error).toMatchObject({ code: 'endpoint-failed', subcode: 'unreachable' });
    expect(turnEnds[0].error.cause).toBe(cause);
    expect(fetch).toHaveBeenCalledTimes(3);
  });

  it('is not reported for a key that is not a valid header value', async () => {
    const reply = await new Assistant({ baseUrl, fetch: vi.fn(), apiKey: 'sk-…' }).send('Go');
    expect(reply.errorCode).toBe('bad-settings');
  });
});

describe('a tool call that the endpoint rejects', () => {
  const message = 'tool call validation failed: expected string';
  const createError = (failed_generation) => ({
    code: 'tool_use_failed',
    message,
    failed_generation,
  });

  it.each([
    ['zoom_to', createErrorResponse(400, createError('<function=zoom_to>{"place":7}</function>'))],
    [
      'zoom_to',
      createErrorResponse(400, createError('<function=zoom_to{"place":"Oslo"}</function>')),
    ],
    [
      'zoom_to',
      createSseResponse({ error: createError('{"name": "zoom_to", "arguments": {"place": ') }),
    ],
    ['unknown_tool', createErrorResponse(400, createError())],
  ])('is returned to the model as a failed call of %s', async (name, rejection) => {
    const { assistant, executedTools, getToolResults } = await createHttpChat([
      rejection,
      callsTool('zoom_to', { place: 'Lima' }),
      says('There.'),
    ]);
    const reply = await assistant.send('Lima');
    expect(reply.content).toBe('There.');
    expect(getToolCalls(reply)[0]).toMatchObject({ name, status: 'failed' });
    expect(getToolResults()[0]).toContain(message);
    expect(executedTools).toEqual(['zoom_to Lima']);
  });

  it('stops the run when it repeats', async () => {
    const { assistant, endpoint } = await createHttpChat(
      createErrorResponse(400, createError('zoom_to{')),
    );
    await assistant.send('Lima');
    expect(endpoint.requests.length).toBeGreaterThan(1);
    expect(endpoint.requests.length).toBeLessThan(10);
  });
});
