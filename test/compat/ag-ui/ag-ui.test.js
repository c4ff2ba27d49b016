import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import {
  Assistant,
  createHumanInTheLoopToolMiddleware,
  FunctionAgent,
  FunctionTool,
} from 'assistant-shell';
import { expect, it, onTestFinished, vi } from 'vitest';
import { AgUiAgent } from 'assistant-shell/ag-ui';
import { createMemoryStorage } from '../../helpers/memory-storage.js';
import { waitForEvent, waitForInterrupt, createStringSchema } from '../../helpers/map-app.js';

const createTextEvents = (messageId, ...deltas) => [
  { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
  ...deltas.map((delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta })),
  { type: 'TEXT_MESSAGE_END', messageId },
];
const createToolCallEvents = (toolCallId, toolCallName, args) => [
  { type: 'TOOL_CALL_START', toolCallId, toolCallName },
  { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(args) },
  { type: 'TOOL_CALL_END', toolCallId },
];
const createFinishEvent = (outcome) => ({ type: 'RUN_FINISHED', outcome });
const pendingForever = new Promise(() => {});

/** Starts an AG-UI server. Each run is an array of events; a promise delays the events after it. */
async function startAgentServer(runs, options, { agents = [], ...settings } = {}) {
  const inputs = [];
  const responses = [];
  const server = createServer(async (request, response) => {
    const input = await json(request);
    const events = runs[inputs.push({ ...input, headers: request.headers }) - 1];
    responses.push(response);
    if (!events) return response.writeHead(503).end('Down');
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for await (const event of [{ type: 'RUN_STARTED' }, ...events]) {
      const ids = /RUN_(STARTED|FINISHED)/.test(event.type) && {
        threadId: input.threadId,
        runId: input.runId,
      };
      response.write(`data: ${JSON.stringify({ ...event, ...ids })}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const createAssistant = () =>
    new Assistant({
      agents: [new AgUiAgent({ name: 'Planner', url, ...options }), ...agents],
      ...settings,
    });
  return { assistant: createAssistant(), createAssistant, inputs, responses };
}

it('streams text and state incrementally, and sends both back with stable ids', async () => {
  let release;
  const gate = new Promise((resolve) => (release = () => resolve(createFinishEvent())));
  const { assistant, inputs } = await startAgentServer(
    [
      [
        { type: 'STATE_SNAPSHOT', snapshot: { stops: ['Elm'] } },
        { type: 'STATE_DELTA', delta: [{ op: 'add', path: '/stops/-', value: 'Oak' }] },
        ...createTextEvents('m1', 'Two ', 'stops.'),
        gate,
      ],
      [
        ...createTextEvents('m2', 'Yes.'),
        ...createTextEvents('m3', 'Really.'),
        createFinishEvent(),
      ],
    ],
    { headers: async () => ({ authorization: 'Bearer t' }), runtimeContextLoader: () => 'Zoom 4' },
  );
  const replyPromise = assistant.send('Plan');
  await vi.waitFor(() => expect(assistant.pendingReply.content).toBe('Two stops.'), 20_000);
  expect(assistant.conversation.sharedState).toEqual({ stops: { value: ['Elm', 'Oak'] } });
  release();
  expect((await replyPromise).status).toBe('complete');

  expect((await assistant.send('Sure?')).content).toBe('Yes.\n\nReally.');
  expect(inputs[1]).toMatchObject({
    threadId: inputs[0].threadId,
    state: { stops: ['Elm', 'Oak'] },
    context: [{ value: 'Zoom 4' }],
    headers: { authorization: 'Bearer t' },
    messages: [inputs[0].messages[0], { id: 'm1', content: 'Two stops.' }, { content: 'Sure?' }],
  });
});

it.each([
  [true, ['roads'], 'Removed'],
  [false, [], 'The user declined, so it did not run.'],
])(
  'runs a client-side tool only on approval (%s), and never a server-side one',
  async (answer, expectedLayers, result) => {
    const removedLayers = [];
    const removeTool = new FunctionTool({
      name: 'remove',
      description: 'Removes a layer.',
      inputSchema: createStringSchema('layer'),
      middlewares: [createHumanInTheLoopToolMiddleware()],
      execute({ layer }) {
        removedLayers.push(layer);
        return 'Removed';
      },
    });
    const searchResult = {
      type: 'TOOL_CALL_RESULT',
      messageId: 'r1',
      toolCallId: 's1',
      content: 'roads',
    };
    const { assistant, inputs } = await startAgentServer(
      [
        [
          ...createToolCallEvents('s1', 'search', {}),
          searchResult,
          ...createToolCallEvents('c1', 'remove', { layer: 'roads' }),
          createFinishEvent(),
        ],
        [...createTextEvents('m', 'Noted.'), createFinishEvent()],
      ],
      { tools: [removeTool] },
    );
    const replyPromise = assistant.send('Tidy up');
    expect((await waitForInterrupt(assistant)).tool).toEqual({
      name: 'remove',
      args: { layer: 'roads' },
    });
    assistant.answer(answer);
    expect(await replyPromise).toMatchObject({
      content: 'Noted.',
      log: ['The server called search.'],
    });
    expect(removedLayers).toEqual(expectedLayers);
    expect(inputs[0].tools).toEqual([await removeTool.spec()]);
    expect(inputs[1].messages.filter(({ role }) => role === 'tool')).toMatchObject([
      { toolCallId: 's1', content: 'roads' },
      { toolCallId: 'c1', content: result },
    ]);
  },
);

it.each([
  [undefined, false, { status: 'cancelled' }],
  [createStringSchema('name'), { name: 'Elm' }, { status: 'resolved', payload: { name: 'Elm' } }],
])(
  "shows the server's interrupt to the user, and resumes with the answer",
  async (responseSchema, answer, entry) => {
    const interrupts = [{ id: 'i1', reason: 'input_required', message: 'Go on?', responseSchema }];
    const { assistant, inputs } = await startAgentServer([
      [createFinishEvent({ type: 'interrupt', interrupts })],
      [...createTextEvents('m', 'Fine.'), createFinishEvent()],
    ]);
    const replyPromise = assistant.send('Plan');
    expect((await waitForInterrupt(assistant)).message).toBe('Go on?');
    assistant.answer(answer);
    expect((await replyPromise).content).toBe('Fine.');
    expect(inputs[1].resume).toEqual([{ interruptId: 'i1', ...entry }]);
  },
);

it.each([
  ['an error event', [[{ type: 'RUN_ERROR', message: 'No quota' }]], /Planner failed. No quota/],
  ['an HTTP error', [], /503/],
  ['a stream that ends early', [createTextEvents('m', 'Half')], /Planner failed/],
  ['an idle timeout', [[pendingForever]], /idleTimeoutMs/, { idleTimeoutMs: 50 }],
])('reports %s', async (_, runs, error, options) => {
  const consoleError = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => consoleError.mockRestore());
  const { assistant } = await startAgentServer(runs, options);
  expect((await assistant.send('Plan')).error).toMatch(error);
});

it('Stop closes the connection', async () => {
  const { assistant, responses } = await startAgentServer([
    [...createTextEvents('m', 'Thinking'), pendingForever],
  ]);
  const replyPromise = assistant.send('Plan');
  await waitForEvent(assistant, 'text-delta');
  const closed = once(responses[0], 'close');
  assistant.stop();
  await closed;
  expect((await replyPromise).status).toBe('stopped');
});

const answerRun = [...createTextEvents('m', 'Fine.'), createFinishEvent()];
const createInterruptEvent = (...interrupts) =>
  createFinishEvent({
    type: 'interrupt',
    interrupts: interrupts.map((fields) => ({ id: 'i1', reason: 'confirmation', ...fields })),
  });
const createCancellation = (interruptId) => ({ interruptId, status: 'cancelled' });

async function sendUntilInterrupt(assistant) {
  const reply = assistant.send('Plan');
  return { reply, interrupt: await waitForInterrupt(assistant) };
}

it('sends only the listed shared state and the values that the server wrote', async () => {
  const localAgent = new FunctionAgent({
    name: 'Local',
    execute: () => ({
      outputMessage: 'Saved.',
      sharedStatePatch: { token: { value: 't' }, zoom: { value: 4 }, stops: { value: ['Home'] } },
      sharedResourceAdditions: [{ kind: 'point', description: 'Home', payload: {} }],
    }),
  });
  const { assistant, inputs } = await startAgentServer(
    [[{ type: 'STATE_SNAPSHOT', snapshot: { stops: ['Elm'] } }, ...answerRun], answerRun],
    { sharedStateKeys: ['zoom'] },
    { agents: [localAgent] },
  );
  for (const message of ['@planner Plan', '@local Save', '@planner Again'])
    await assistant.send(message);
  expect(inputs[1].state).toEqual({ stops: ['Elm'], zoom: 4 });
  expect(inputs[1].context).toEqual([]);
});

it.each([
  ['a new message', (assistant) => assistant.send('Other')],
  ['Retry', (assistant) => assistant.retry()],
  ['Regenerate', (assistant) => assistant.regenerate(assistant.messages[1].id)],
  ['removal of the reply', (assistant) => (assistant.splice(1, 1), assistant.send('Other'))],
])('cancels interrupts left open by Stop once, after %s', async (_, sendNextInput) => {
  const { assistant, inputs } = await startAgentServer([
    [createInterruptEvent({}, { id: 'i2' })],
    answerRun,
    answerRun,
  ]);
  const { reply } = await sendUntilInterrupt(assistant);
  assistant.stop();
  await reply;
  await sendNextInput(assistant);
  await assistant.send('More');
  expect(inputs.map(({ resume }) => resume)).toEqual([
    undefined,
    [createCancellation('i1'), createCancellation('i2')],
    undefined,
  ]);
});

it('cancels an interrupt left open by a reload', async () => {
  const storage = createMemoryStorage();
  const { assistant, createAssistant, inputs } = await startAgentServer(
    [[createInterruptEvent({})], answerRun],
    {},
    {
      persist: 'user',
      storage,
    },
  );
  const { reply } = await sendUntilInterrupt(assistant);
  assistant.stop();
  await reply;
  await vi.waitFor(() => expect([...storage.records.values()].join()).toContain('"stopped"'));
  await createAssistant().send('Other');
  expect(inputs[1]).toMatchObject({
    threadId: inputs[0].threadId,
    resume: [createCancellation('i1')],
  });
});

it('replays an undelivered answer on Retry, and recovers if the server has lost the interrupt', async () => {
  const rejection = [{ type: 'RUN_ERROR', message: 'Unknown interrupt' }];
  const { assistant, inputs } = await startAgentServer([
    [createInterruptEvent({})],
    rejection,
    rejection,
    answerRun,
  ]);
  const { reply } = await sendUntilInterrupt(assistant);
  assistant.answer(true);
  await reply;
  await assistant.retry();
  expect((await assistant.retry()).content).toBe('Fine.');
  const resume = [{ interruptId: 'i1', status: 'resolved', payload: true }];
  expect(inputs.map((input) => input.resume)).toEqual([undefined, resume, resume, undefined]);
});

const createApprovalSchema = (properties) => ({
  type: 'object',
  properties: { approved: { type: 'boolean' }, ...properties },
  required: ['approved'],
});
it.each([
  [undefined, true, { approved: true }],
  [undefined, false, undefined],
  [createApprovalSchema(), true, { approved: true }],
  [createApprovalSchema(), false, { approved: false }],
  [
    createApprovalSchema({ editedArgs: createStringSchema('to') }),
    { to: 'Bo' },
    { approved: true, editedArgs: { to: 'Bo', urgent: true } },
  ],
])('shows the tool and arguments of an approval (%#)', async (responseSchema, answer, payload) => {
  const args = { to: 'Al', urgent: true };
  const { assistant, inputs } = await startAgentServer([
    [
      ...createToolCallEvents('c1', 'send', args),
      createInterruptEvent({ reason: 'tool_call', toolCallId: 'c1', responseSchema }),
    ],
    answerRun,
  ]);
  const { reply, interrupt } = await sendUntilInterrupt(assistant);
  expect(interrupt).toMatchObject({ message: undefined, tool: { name: 'send', args } });
  assistant.answer(answer);
  await reply;
  const status = payload ? 'resolved' : 'cancelled';
  expect(inputs[1].resume).toEqual([{ interruptId: 'i1', status, payload }]);
});

it("does not run a page tool whose call was declined at the server's interrupt", async () => {
  const execute = vi.fn();
  const { assistant } = await startAgentServer(
    [
      [
        ...createToolCallEvents('c1', 'remove', {}),
        createInterruptEvent({ reason: 'tool_call', toolCallId: 'c1' }),
      ],
      answerRun,
    ],
    { tools: [new FunctionTool({ name: 'remove', description: 'Removes.', execute })] },
  );
  const { reply } = await sendUntilInterrupt(assistant);
  assistant.answer(false);
  expect((await reply).status).toBe('complete');
  expect(execute).not.toHaveBeenCalled();
});

it.each([
  [{ type: 'integer', minimum: 0 }, 1.5, 0],
  [{ type: 'number' }, 'many', 2.5],
  [{ enum: [1, 2] }, 3, 2],
  [{ type: 'array', items: { type: 'string', enum: ['a', 'b'] } }, ['c'], ['b']],
])('asks for %j in a form, and sends the validated value', async (schema, invalid, valid) => {
  const { assistant, inputs } = await startAgentServer([
    [createInterruptEvent({ responseSchema: schema })],
    answerRun,
  ]);
  const { reply, interrupt } = await sendUntilInterrupt(assistant);
  expect(interrupt).toMatchObject({ type: 'form', schema: { properties: { value: schema } } });
  assistant.answer({ value: invalid });
  await waitForEvent(assistant, 'question-refused');
  assistant.answer({ value: valid });
  await reply;
  expect(inputs[1].resume).toEqual([{ interruptId: 'i1', status: 'resolved', payload: valid }]);
});

it.each([-1000, 500])(
  'cancels an interrupt that expires in %i ms, and tells the user',
  async (delayMs) => {
    const expiresAt = new Date(Date.now() + delayMs).toISOString();
    const { assistant, inputs } = await startAgentServer([
      [createInterruptEvent({ expiresAt, responseSchema: { type: 'boolean' } })],
      answerRun,
    ]);
    const { content, runs } = await assistant.send('Plan');
    expect(content).toContain('Fine');
    expect(runs[0].warnings).toMatchObject([{ code: 'interrupt-expired' }]);
    expect(inputs[1].resume).toEqual([createCancellation('i1')]);
  },
);
