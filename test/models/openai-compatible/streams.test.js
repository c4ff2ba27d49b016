import { Assistant } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { getToolCalls, createMapAgent, waitForInterrupt } from '../../helpers/map-app.js';
import {
  createToolCallEvent,
  createHttpChat,
  createDeltaEvent,
  doneEvent,
  formatSseEvents,
  createFinishEvent,
  createOpenSseResponse,
  createSseResponse,
} from '../../helpers/http-chat.js';

const getSentToolCalls = (body) => body.messages.flatMap(({ tool_calls = [] }) => tool_calls);

describe('tool calls in fragments', () => {
  it.each([
    [
      'with no index or id, ending in stop',
      [
        { name: 'zoom_to', args: '{"place":' },
        { args: '"Oslo"}' },
        { name: 'list_layers', args: '{}' },
      ],
      ['zoom_to Oslo', 'list_layers'],
    ],
    [
      'to one tool, with no index or id',
      [
        { name: 'zoom_to', args: '{"place":"Oslo"}' },
        { name: 'zoom_to', args: '' },
        { args: '{"place":"Rio"}' },
      ],
      ['zoom_to Oslo', 'zoom_to Rio'],
    ],
    [
      'all at index 0',
      [
        { index: 0, id: 'a', name: 'zoom_to', args: '{"place":"Oslo"}' },
        { index: 0, id: 'b', name: 'zoom_to', args: '{"place":"Bergen"}' },
      ],
      ['zoom_to Oslo', 'zoom_to Bergen'],
    ],
    [
      'interleaved',
      [
        { index: 0, id: 'a', name: 'zoom_to', args: '{"place"' },
        { index: 1, id: 'b', name: 'zoom_to', args: '{"place":' },
        { index: 0, args: ':"Oslo"}' },
        { index: 1, args: '"Bergen"}' },
      ],
      ['zoom_to Oslo', 'zoom_to Bergen'],
    ],
    [
      'with one id at two indexes',
      [
        { index: 0, id: 'a', name: 'zoom_to', args: '{"place":"Oslo"}' },
        { index: 1, id: 'a', name: 'zoom_to', args: '{"place":"Rio"}' },
      ],
      ['zoom_to Oslo', 'zoom_to Rio'],
    ],
    [
      'with a repeated name and id',
      [
        { index: 0, id: 'a', name: 'zoom_to', args: '{"pla' },
        { index: 0, id: 'a', name: 'zoom_to', args: 'ce":"Li' },
        { index: 0, id: '', name: '', args: 'ma"}' },
      ],
      ['zoom_to Lima'],
    ],
    [
      'with a new id in every fragment',
      [
        { index: 0, id: 'a', name: 'zoom_to', args: '{"place":' },
        { index: 0, id: 'b', args: '"Lima"}' },
      ],
      ['zoom_to Lima'],
    ],
    [
      'repeated in full at the end',
      [
        { index: 0, id: 'a', name: 'zoom_to', args: '{"place":' },
        { index: 0, args: '"Lima"}' },
        { index: 0, id: 'a', name: 'zoom_to', args: '{"place":"Lima"}' },
      ],
      ['zoom_to Lima'],
    ],
    [
      'with the name in fragments',
      [
        { index: 0, id: 'a', name: 'zoom' },
        { index: 0, name: '_to' },
        { index: 0, args: '{"place":"Lima"}' },
      ],
      ['zoom_to Lima'],
    ],
    [
      'with an object for arguments',
      [{ index: 0, name: 'zoom_to', args: { place: 'Quito' } }],
      ['zoom_to Quito'],
    ],
    [
      'with arguments encoded twice',
      [{ index: 0, name: 'zoom_to', args: '"{\\"place\\":\\"Quito\\"}"' }],
      ['zoom_to Quito'],
    ],
    ...['', null, undefined].map((args) => [
      `with ${JSON.stringify(args)} for arguments`,
      [{ index: 0, name: 'list_layers', args }],
      ['list_layers'],
    ]),
  ])('%s', async (_, fragments, expected) => {
    const { assistant, executedTools, getRequestBody } = await createHttpChat([
      createSseResponse(...fragments.map(createToolCallEvent), createFinishEvent('stop')),
      says('Done.'),
    ]);
    expect((await assistant.send('Go')).content).toBe('Done.');
    expect(executedTools).toEqual(expected);
    expect(getSentToolCalls(getRequestBody())).toHaveLength(expected.length);
    if (fragments[0].id) expect(getSentToolCalls(getRequestBody())[0].id).toBe(fragments[0].id);
  });
});

it('ignores chunks with no text, and records the usage', async () => {
  const { assistant } = await createHttpChat([
    createSseResponse(
      { id: '', choices: [], prompt_filter_results: [] },
      createDeltaEvent({ content: 'Three parks.' }),
      createFinishEvent('stop'),
      { choices: [{ index: 0, finish_reason: null, content_filter_results: {} }] },
      { choices: [], usage: { prompt_tokens: 40, completion_tokens: 3 } },
    ),
  ]);
  const reply = await assistant.send('Parks?');
  expect(reply).toMatchObject({ content: 'Three parks.', status: 'complete' });
  expect(reply.runs[0].steps[0].usage).toEqual({ inputTokens: 40, outputTokens: 3 });
});

describe('status 200 with no answer', () => {
  it("keeps the partial text, shows the endpoint's message, and can be retried", async () => {
    const { assistant } = await createHttpChat([
      createSseResponse(createDeltaEvent({ content: 'The nearest ' }), {
        error: { code: 502, message: 'upstream is full' },
      }),
      says('The nearest is Prado.'),
    ]);
    expect(await assistant.send('Park?')).toMatchObject({
      status: 'failed',
      content: 'The nearest ',
      error: expect.stringContaining('upstream is full'),
    });
    expect(await assistant.retry()).toMatchObject({
      status: 'complete',
      content: 'The nearest is Prado.',
      error: undefined,
    });
  });

  it('names the URL that returned HTML, without quoting the HTML', async () => {
    const { assistant, endpoint } = await createHttpChat([
      (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>App</h1>'),
    ]);
    const { error, errorCode } = await assistant.send('Park?');
    expect(errorCode).toBe('endpoint-failed');
    expect(error).toContain(`${endpoint.baseUrl}/chat/completions returned text/html`);
    expect(error).not.toContain('<');
  });

  it.each([
    [[createFinishEvent('stop')]],
    [[createDeltaEvent({ content: ' \n' }), doneEvent]],
    [[createDeltaEvent({ reasoning: 'hm' }), doneEvent]],
  ])('fails an empty answer', async (events) => {
    const { assistant } = await createHttpChat([createSseResponse(...events)]);
    expect((await assistant.send('Park?')).error).toContain('empty answer');
  });

  it('accepts a JSON response from a server that does not stream', async () => {
    const createJsonResponse = (message) => (_, response) =>
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ choices: [{ message }] }));
    const { assistant, executedTools } = await createHttpChat([
      createJsonResponse({
        tool_calls: [{ id: 'a', function: { name: 'list_layers', arguments: '{}' } }],
      }),
      createJsonResponse({ content: 'Two.' }),
    ]);
    expect((await assistant.send('Layers?')).content).toBe('Two.');
    expect(executedTools).toEqual(['list_layers']);
  });
});

describe('a stream that stops early', () => {
  const endings = {
    closes: (...events) => createSseResponse(...events),
    stalls: (...events) => createOpenSseResponse(...events),
    'hits the length limit': (...events) =>
      createSseResponse(...events, createFinishEvent('length'), doneEvent),
    'loses its connection':
      (...events) =>
      (request, response) => {
        createOpenSseResponse(...events)(request, response);
        response.write(':\n\n', () => setTimeout(() => response.destroy(), 100));
      },
  };

  it.each(Object.keys(endings))(
    'keeps the text, and runs no partial call, when it %s',
    async (ending) => {
      const reply = endings[ending](
        createDeltaEvent({ content: 'The route passes' }),
        createToolCallEvent({ index: 0, id: 'a', name: 'zoom_to', args: '{"place":"Os' }),
      );
      const { assistant, executedTools } = await createHttpChat([reply, says('Fine.')], {
        idleTimeoutMs: ending === 'stalls' ? 1000 : undefined,
      });
      expect(await assistant.send('Route?')).toMatchObject({
        content: 'The route passes',
        errorCode: 'cut-short',
      });
      expect(executedTools).toEqual([]);
      expect((await assistant.send('Again')).status).toBe('complete');
    },
  );

  it.each([[createFinishEvent('stop')], [doneEvent]])(
    'is complete with either a finish reason or [DONE]',
    async (endEvent) => {
      const { assistant } = await createHttpChat([
        createSseResponse(createDeltaEvent({ content: 'North.' }), endEvent),
      ]);
      expect((await assistant.send('Way?')).status).toBe('complete');
    },
  );

  it('is complete when it stalls after its finish reason', async () => {
    const { assistant } = await createHttpChat(
      [createOpenSseResponse(createDeltaEvent({ content: 'North.' }), createFinishEvent('stop'))],
      { idleTimeoutMs: 1000 },
    );
    expect((await assistant.send('Way?')).status).toBe('complete');
  });

  it('does not time out while SSE comments arrive', async () => {
    const slowReply = async (request, response) => {
      createOpenSseResponse()(request, response);
      for (let commentCount = 0; commentCount < 15; commentCount++)
        await new Promise((resolve) =>
          response.write(': waiting\n\n', () => setTimeout(resolve, 100)),
        );
      response.end(formatSseEvents([createDeltaEvent({ content: 'North.' }), doneEvent]));
    };
    const { assistant } = await createHttpChat([slowReply], { idleTimeoutMs: 1000 });
    expect((await assistant.send('Way?')).content).toBe('North.');
  });
});

describe('reasoning', () => {
  it.each([
    [[{ content: '<thi' }, { content: 'nk>check the grid</th' }, { content: 'ink>Go north.' }]],
    [[{ content: 'check the grid</think>' }, { content: 'Go north.' }]],
    [[{ reasoning_content: 'check the grid' }, { content: 'Go north.' }]],
    [[{ reasoning: 'check the grid' }, { content: 'Go north.' }]],
    [
      [
        { content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'check the grid' }] }] },
        { content: 'Go north.' },
      ],
    ],
  ])('is separated from the answer in %j', async (deltas) => {
    const { assistant } = await createHttpChat([
      createSseResponse(...deltas.map(createDeltaEvent), doneEvent),
    ]);
    const reply = await assistant.send('Way?');
    expect(reply.content).toBe('Go north.');
    expect(reply.runs[0].steps[0].reasoning).toBe('check the grid');
  });

  it.each([
    'Write `<think>` first.',
    'End with `</think>` then.',
    '```\n</think>\n```',
    'Use <think>a</think> tags.',
  ])('is not extracted from %j', async (text) => {
    const { assistant } = await createHttpChat([says(text, 3)]);
    expect((await assistant.send('How?')).content).toBe(text);
  });
});

describe('an inline tool call', () => {
  const json = '{"name":"zoom_to","arguments":{"place":"Accra"}}';

  it.each([
    `<tool_call>${json}</tool_call>`,
    json,
    `<tool_call>[${json}]</tool_call>`,
    `<think>hm</think>\n${json}`,
  ])('runs, and is not displayed, in %s', async (text) => {
    const { assistant, executedTools } = await createHttpChat([says(text, 5), says('There.')]);
    const textDeltas = [];
    assistant.subscribe((event) => event.type === 'text-delta' && textDeltas.push(event.text));
    expect((await assistant.send('Accra')).content).toBe('There.');
    expect(executedTools).toEqual(['zoom_to Accra']);
    expect(textDeltas.join('')).toBe('There.');
  });

  it.each([`You would send ${json} for that.`, `${json} is the form.`, '{"name":"Accra"}'])(
    'is displayed, and does not run, in %s',
    async (text) => {
      const { assistant, executedTools } = await createHttpChat([says(text)]);
      expect((await assistant.send('How?')).content).toBe(text);
      expect(executedTools).toEqual([]);
    },
  );

  it('needs the same approval', async () => {
    const { assistant, executedTools } = await createHttpChat([
      says('{"name":"delete_layer","arguments":{"layer":"roads"}}'),
      says('Kept.'),
    ]);
    const pendingReply = assistant.send('Delete');
    assistant.answer(false, (await waitForInterrupt(assistant)).id);
    await pendingReply;
    expect(executedTools).toEqual([]);
  });
});

describe('calls that cannot run', () => {
  it('returns a specific error for each, and runs the valid call', async () => {
    const calls = [
      ...callsTool('fly_to'),
      ...callsTool('zoom_to', '{"place":"Ri'),
      ...callsTool('zoom_to', { place: 7 }),
      ...callsTool('list_layers'),
    ];
    const { assistant, executedTools, getToolResults } = await createHttpChat([
      calls,
      says('Sorry.'),
    ]);
    await assistant.send('Go');
    expect(executedTools).toEqual(['list_layers']);
    expect(getToolResults()).toEqual([
      expect.stringMatching(/Unknown tool "fly_to".*zoom_to, list_layers/),
      expect.stringContaining('not a valid JSON object'),
      expect.stringMatching(/place: .*string/),
      'list_layers ok',
    ]);
  });

  it('stops a model that keeps failing, at maxSteps', async () => {
    const { assistant, endpoint } = await createHttpChat(
      ({ body }) => callsTool(`fly ${body.messages.length}!`),
      { agent: { maxSteps: 4 } },
    );
    expect((await assistant.send('Go')).error).toContain('limit of 4 steps');
    expect(endpoint.requests).toHaveLength(4);
  });
});

it('produces the same result for any chunk boundaries in the text and the bytes', async () => {
  const texts = [
    '<think>é 北</think>\n\nGo 北 🧭',
    'hm</think>Go `</think>`',
    '<tool_call>{"name":"list_layers"}</tool_call>',
    '{"name": "Río"} stays',
    '  <thin air>',
  ];
  const splitAt = (sequence, offsets) =>
    [0, ...offsets.map((offset) => offset % sequence.length).sort((a, b) => a - b)].map(
      (start, index, all) => sequence.slice(start, all[index + 1]),
    );

  async function getOutcome(text, textOffsets, byteOffsets, lineEnd) {
    const argumentFragments = splitAt('{"place":"São {\\"P\\"}"}', textOffsets).map((args, index) =>
      createToolCallEvent({ index: 0, args, ...(!index && { id: 'a', name: 'zoom_to' }) }),
    );
    const bodies = [
      argumentFragments,
      splitAt(text, textOffsets).map((content) => createDeltaEvent({ content })),
      [createDeltaEvent({ content: 'End.' })],
    ];
    const fetch = async () =>
      new Response(
        ReadableStream.from(
          splitAt(
            new TextEncoder().encode(
              formatSseEvents([...bodies.shift(), doneEvent]).replaceAll('\n', lineEnd),
            ),
            byteOffsets,
          ),
        ),
      );
    const reply = await new Assistant({
      baseUrl: 'http://127.0.0.1/v1',
      fetch,
      agents: [createMapAgent().agent],
    }).send('Go');
    return [
      reply.status,
      reply.content,
      reply.runs[0].steps.map(({ reasoning }) => reasoning),
      getToolCalls(reply).map(({ name, args }) => [name, args]),
    ];
  }

  const offsets = fc.array(fc.nat(2000), { maxLength: 30 });
  const property = fc.asyncProperty(
    fc.constantFrom(...texts),
    offsets,
    offsets,
    fc.constantFrom('\n', '\r\n'),
    async (text, textOffsets, byteOffsets, lineEnd) => {
      const expected = await getOutcome(text, [], [], '\n');
      expect(expected[0]).toBe('complete');
      expect(await getOutcome(text, textOffsets, byteOffsets, lineEnd)).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
