import { limits, onUndo } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import {
  getToolCalls,
  waitForEvent,
  waitForInterrupt,
  createSkillLoader,
} from '../helpers/map-app.js';
import {
  createHttpChat,
  createDeltaEvent,
  createOpenSseResponse,
  createErrorResponse,
} from '../helpers/http-chat.js';

it('sends all instructions in one system message, and the context with the current user message', async () => {
  let zoom = 0;
  const { assistant, getRequestBody } = await createHttpChat(
    [callsTool('load_skill', { name: 'layers' }), says('One.'), says('Two.')],
    {
      agent: {
        instructions: 'Be brief.',
        skillLoaders: [
          createSkillLoader('layers', 'list_layers'),
          createSkillLoader('zoom', 'zoom_to'),
        ],
        runtimeContextLoader: () => `zoom is ${++zoom}`,
      },
    },
  );
  await assistant.send('First');
  await assistant.send('Second');

  expect(getRequestBody().messages[0].content).toMatch(
    /You work a map.\s+Be brief.[^]*Guidance for layers/,
  );
  expect(getRequestBody(1).messages[1].content).toMatch(/zoom is 1[^]*First/);
  expect(getRequestBody().messages[1].content).toBe('First');
  expect(getRequestBody().messages.at(-1).content).toMatch(/zoom is 2[^]*Second/);
});

it('keeps each request as the unchanged prefix of the next', async () => {
  const { assistant, endpoint } = await createHttpChat(
    [says('Hi.'), callsTool('list_layers'), callsTool('zoom_to', { place: 'Oslo' }), says('Done.')],
    { agent: { runtimeContextLoader: () => `at ${Math.random()}` } },
  );
  await assistant.send('Hello');
  await assistant.send('Go');
  const [, ...bodies] = endpoint.requests.map(({ body }) => body);
  for (const [index, body] of bodies.slice(1).entries()) {
    expect(JSON.stringify(body.tools)).toBe(JSON.stringify(bodies[index].tools));
    expect(JSON.stringify(body.messages)).toContain(
      JSON.stringify(bodies[index].messages).slice(0, -1),
    );
  }
});

describe('Stop', () => {
  it('aborts the running tool, and discards its late result', async () => {
    let resolveTool, signal;
    const query_layer = (_, config) =>
      new Promise((resolve) => ([resolveTool, signal] = [resolve, config.signal]));
    const calls = [
      ...callsTool('list_layers'),
      ...callsTool('query_layer', { layer: 'roads' }),
      ...callsTool('zoom_to', { place: 'Oslo' }),
    ];
    const { assistant, endpoint, getToolResults, executedTools } = await createHttpChat(
      [calls, says('Fine.')],
      {
        agent: { execute: { query_layer } },
      },
    );
    const first = assistant.send('Go');
    await expect.poll(() => resolveTool).toBeDefined();

    assistant.stop();
    expect(signal.aborted).toBe(true);
    const second = assistant.send('never mind');
    resolveTool('late');

    expect((await first).status).toBe('stopped');
    expect((await second).content).toBe('Fine.');
    expect(getToolResults()).toEqual([
      'list_layers ok',
      expect.stringContaining('Cancelled while'),
      'Cancelled before it ran.',
    ]);
    expect(executedTools).toEqual(['list_layers', 'query_layer roads']);
    expect(endpoint.requests).toHaveLength(2);
  });

  it('does not record a stopped reply as complete', async () => {
    const { assistant } = await createHttpChat([
      createOpenSseResponse(createDeltaEvent({ content: 'The route' })),
    ]);
    const pendingReply = assistant.send('Route?');
    await waitForEvent(assistant, 'text-delta');
    assistant.stop();
    expect(await pendingReply).toMatchObject({
      status: 'stopped',
      content: 'The route',
      isStreaming: false,
    });
  });
});

describe('a conversation that exceeds the context window', () => {
  const createLimitedEndpoint = (maxChars, error) => (request, response) => {
    const { messages } = request.body;
    if (JSON.stringify(messages).length > maxChars)
      return createErrorResponse(400, { message: 'Too big.', ...error })(request, response);
    return messages.at(-1).role === 'tool'
      ? says('Done.')
      : [...callsTool('list_layers'), ...callsTool('zoom_to', { place: 'Oslo' })];
  };

  it.each([
    [800, { code: 'context_length_exceeded' }],
    [2000, { type: 'exceed_context_size_error' }],
    [7000, { code: 'context_length_exceeded' }],
  ])(
    'is truncated to %i characters in requests, and stays complete in the transcript',
    async (maxChars, error) => {
      const { assistant, endpoint, getRequestBody } = await createHttpChat(
        createLimitedEndpoint(maxChars, error),
      );
      for (let turn = 0; turn < 30; turn++) {
        expect((await assistant.send(`Question ${turn}`)).status).toBe('complete');
        expect(getRequestBody().messages.findLast(({ role }) => role === 'user').content).toContain(
          `Question ${turn}`,
        );
      }
      expect(assistant.messages).toHaveLength(60);
      expect(endpoint.requests.length).toBeLessThan(70);
    },
  );

  it('fails a message that alone is too large, and accepts the next one', async () => {
    const { assistant } = await createHttpChat(
      createLimitedEndpoint(2000, { code: 'context_length_exceeded' }),
    );
    expect((await assistant.send('x'.repeat(3000))).errorCode).toBe('context-overflow');
    expect((await assistant.send('Hello')).status).toBe('complete');
  });

  it("truncates the current turn's tool results when they alone are too large", async () => {
    const { assistant, getToolResults } = await createHttpChat(
      createLimitedEndpoint(4000, { code: 'context_length_exceeded' }),
      { agent: { execute: { list_layers: () => 'x'.repeat(15_000) } } },
    );
    expect((await assistant.send('Layers?')).status).toBe('complete');
    expect(getToolResults()[0]).toContain('Shortened');
  });

  it('stays within contextTokens without a rejection from the endpoint', async () => {
    const { assistant, getRequestBody } = await createHttpChat(() => says('y'.repeat(300)), {
      contextTokens: 500,
    });
    for (let turn = 0; turn < 10; turn++) await assistant.send(`Question ${turn}`);
    expect(getRequestBody().messages.length).toBeLessThan(10);
    expect(getRequestBody().messages[1].content).toContain('Earlier messages are left out');
  });
});

it('sends the model any result as bounded text, and emits the untruncated value', async () => {
  const features = Array.from({ length: 100_000 }, (_, id) => ({ id, name: 'x'.repeat(30) }));
  const map = { zoom: 3 };
  map.self = map;
  const values = {
    features,
    undefinedValue: undefined,
    bigInteger: 10n ** 20n,
    map,
    unserializable: {
      toJSON() {
        throw new Error('No JSON.');
      },
    },
  };
  const calls = Object.keys(values).flatMap((layer) => callsTool('query_layer', { layer }));
  const { assistant, getToolResults } = await createHttpChat([calls, says('One.'), says('Two.')], {
    agent: { execute: { query_layer: ({ layer }) => values[layer] } },
  });
  const toolEnd = waitForEvent(assistant, 'tool-end');
  await assistant.send('Query');

  const [featureList, undefinedValue, bigInteger, cyclic, unserializable] = getToolResults();
  expect(featureList.length).toBeLessThan(limits.toolResultChars + 200);
  expect(featureList).toMatch(/Shortened: \d+ of \d+ characters/);
  expect([undefinedValue, bigInteger]).toEqual(['Done.', '100000000000000000000']);
  expect(cyclic).toContain('"zoom":3');
  expect(unserializable).not.toMatch(/^Error/);
  expect((await toolEnd).value).toBe(features);
  expect((await assistant.send('More')).content).toBe('Two.');
});

it('distinguishes calls when the endpoint uses one id for all', async () => {
  const { assistant, executedTools, getToolResults } = await createHttpChat([
    callsTool('zoom_to', { place: 'Oslo' }),
    callsTool('delete_layer', { layer: 'roads' }),
    callsTool('delete_layer', { layer: 'roads' }),
    says('Done.'),
  ]);
  const pendingReply = assistant.send('Go');
  const first = await waitForInterrupt(assistant);
  assistant.answer(true, first.id);
  const second = await waitForInterrupt(assistant);
  expect(assistant.answer(true, first.id)).toBe(false);
  assistant.answer(false, second.id);

  expect(getToolCalls(await pendingReply).map(({ wireId, status }) => [wireId, status])).toEqual([
    ['call_0', 'done'],
    ['call_0', 'done'],
    ['call_0', 'declined'],
  ]);
  expect(executedTools).toEqual(['zoom_to Oslo', 'delete_layer roads']);
  expect(getToolResults()).toHaveLength(3);
});

it('resumes on Retry without repeating completed calls', async () => {
  const { assistant, executedTools } = await createHttpChat([
    callsTool('list_layers'),
    createErrorResponse(400, { message: 'Not now.' }),
    says('Two.'),
  ]);
  expect((await assistant.send('Layers?')).status).toBe('failed');
  expect((await assistant.retry()).content).toBe('Two.');
  expect(executedTools).toEqual(['list_layers']);
  expect(assistant.messages).toHaveLength(2);
});

it('builds a valid history from messages that the app inserted', async () => {
  const { assistant, getRequestBody } = await createHttpChat([says('Sure.')]);
  assistant.splice(
    0,
    0,
    { id: 'a', role: 'assistant', content: 'Want a tour?' },
    { id: 'b', role: 'assistant', blocks: [{ type: 'card' }] },
    { id: 'c', role: 'user', content: '' },
  );
  await assistant.send('Yes');
  expect(getRequestBody().messages[2].content).toBe('Want a tour?');
});

describe('a rejected image', () => {
  const attachments = [{ type: 'image', name: 'a.png', dataUrl: 'data:image/png;base64,AAAA' }];

  it.each([400, 413])(
    'with status %i does not reduce the budget of later messages',
    async (status) => {
      const rejectImages = (request, response) => {
        if (JSON.stringify(request.body).includes('image_url'))
          return createErrorResponse(status, { message: 'No images.' })(request, response);
        return request.body.messages.at(-1).role === 'tool'
          ? says('Done.')
          : callsTool('list_layers');
      };
      const { assistant, getToolResults } = await createHttpChat(rejectImages, {
        agent: { execute: { list_layers: () => 'x'.repeat(15_000) } },
      });
      expect((await assistant.send('What is this?', { attachments })).status).toBe('failed');
      expect((await assistant.send('Layers?')).status).toBe('complete');
      expect(getToolResults()[0]).toHaveLength(15_000);
    },
  );
});

it('truncates a previous turn that exceeds the budget, instead of omitting it', async () => {
  const { assistant, getRequestBody } = await createHttpChat(
    [
      callsTool('list_layers'),
      says('Roads, then rivers.'),
      says(`First. ${'y'.repeat(9000)} Shall I go on?`),
      says('Fine.'),
    ],
    { contextTokens: 2000, agent: { execute: { list_layers: () => 'x'.repeat(15_000) } } },
  );
  await assistant.send('Layers?');
  await assistant.send('Describe the second');
  expect(JSON.stringify(getRequestBody())).toMatch(/Layers\?.*Shortened.*Roads, then rivers/);
  await assistant.send('Yes');
  expect(JSON.stringify(getRequestBody())).toMatch(/Describe the second.*First\..*Shall I go on/);
  expect(JSON.stringify(getRequestBody().messages).length).toBeLessThan(6000);
});

it('tells the model what was undone', async () => {
  const { assistant, getRequestBody } = await createHttpChat(
    [callsTool('list_layers'), says('Hidden.'), says('No.')],
    { agent: { execute: { list_layers: (_, config) => onUndo(() => {}, config) } } },
  );
  await assistant.undo((await assistant.send('Hide')).id);
  await assistant.send('Is it hidden?');
  expect(getRequestBody().messages.at(-2).content).toContain('undone');
});
