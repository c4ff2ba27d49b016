import { HumanMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import {
  Annotation,
  DeltaChannel,
  END,
  interrupt,
  MessagesAnnotation,
  NodeInterrupt,
  Send,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import {
  Assistant,
  createAgentRuntimeState,
  exportConversation,
  FunctionTool,
  importConversation,
  invokeToolPrompt,
  sendTraceMessage,
  sendUXSuggestion,
} from 'assistant-shell';
import { callsTool, says, startMockEndpoint } from 'assistant-shell/testing';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { waitForInterrupt } from '../../helpers/map-app.js';

const State = Annotation.Root({ ...createAgentRuntimeState(), ticket: Annotation() });

function createLinearGraph(nodes, state = State) {
  const names = [START, ...Object.keys(nodes), END];
  const graph = new StateGraph(state).addNode(nodes);
  for (const [index, name] of names.slice(1).entries()) graph.addEdge(names[index], name);
  return graph;
}

const createAssistant = (createGraph, settings) =>
  new Assistant({
    ...settings,
    agents: [{ id: 'desk', name: 'Desk', description: '', createGraph, workspace: {} }],
  });

function requestApproval(config, message) {
  const { hitlResponse } = config.configurable;
  if (hitlResponse?.id === 'confirm' && hitlResponse.agentId === 'desk')
    return hitlResponse.payload;
  throw new NodeInterrupt({
    id: 'confirm',
    agentId: 'desk',
    kind: 'singleSelection',
    message,
    metadata: ['Yes', 'No'],
  });
}

/** Sends a message and answers each interrupt with the next of `answers`. */
async function sendAndAnswer(assistant, ...answers) {
  const interruptMessages = [];
  assistant.subscribe(({ type, interrupt }) => {
    if (type === 'question-asked')
      queueMicrotask(() =>
        assistant.answer(answers[interruptMessages.push(interrupt.message) - 1]),
      );
  });
  const { content, error } = await assistant.send('Go');
  return { interruptMessages, content: error ?? content };
}

it('a message graph loops through ToolNode and sends a valid history', async () => {
  const endpoint = await startMockEndpoint([
    [...callsTool('weather', { city: 'Oslo' }), ...callsTool('tide', { port: 'Moss' })],
    says('Cold, low tide.'),
  ]);
  onTestFinished(endpoint.close);
  const tools = [
    tool(({ city }) => `${city}: 2 degrees`, {
      name: 'weather',
      description: 'Weather',
      schema: z.object({ city: z.string() }),
    }),
    new FunctionTool({
      name: 'tide',
      description: 'Tide',
      inputSchema: z.object({ port: z.string() }),
      execute: ({ port }) => `${port}: low`,
    }).getTool(),
  ];
  async function think({ messages }, config) {
    expect(messages[0]).toBeInstanceOf(HumanMessage);
    return { messages: [await invokeToolPrompt({ promptText: 'Help.', messages, tools, config })] };
  }
  const createGraph = () =>
    new StateGraph(MessagesAnnotation)
      .addNode({ think, tools: new ToolNode(tools) })
      .addEdge(START, 'think')
      .addConditionalEdges('think', ({ messages }) =>
        messages.at(-1).tool_calls.length ? 'tools' : END,
      )
      .addEdge('tools', 'think');

  const reply = await createAssistant(createGraph, {
    baseUrl: endpoint.baseUrl,
    model: 'any',
  }).send('Oslo?');
  expect(reply.error ?? reply.content).toBe('Cold, low tide.');
  expect(endpoint.requests[1].body.messages.slice(-2).map(({ content }) => content)).toEqual([
    'Oslo: 2 degrees',
    'Moss: low',
  ]);
  expect(endpoint.refusals).toEqual([]);
});

it('nodes that return the whole state duplicate nothing', async () => {
  const assistant = createAssistant(() =>
    createLinearGraph({
      async find(state, config) {
        await sendTraceMessage({ text: 'Looking' }, config);
        await sendUXSuggestion({ type: 'card' }, config);
        return {
          outputMessage: `Heard ${state.agentExecutionContext.userRequest}.`,
          sharedStatePatch: { a: { value: 1 } },
          sharedResourceAdditions: [{ kind: 'point', description: 'Site', payload: {} }],
        };
      },
      same: (state) => state,
      more: (state) => ({
        ...state,
        outputMessage: 'Found.',
        sharedStatePatch: { b: { value: 2 } },
      }),
      again: (state) => state,
    }),
  );
  const reply = await assistant.send('Go');
  expect(reply).toMatchObject({ content: 'Heard Go.\n\nFound.', log: ['Looking'] });
  expect(reply.blocks[0].type).toBe('card');
  expect(Object.keys(assistant.conversation.sharedState)).toEqual(['a', 'b']);
  expect(assistant.conversation.sharedResources).toHaveLength(1);
  expect((await assistant.send('More')).content).toBe('Heard More.\n\nFound.');
});

const createTicketNodes = (counter = { drafts: 0 }) => ({
  draft: () => ({ ticket: ++counter.drafts }),
  confirm: ({ ticket }, config) => ({
    outputMessage: `${requestApproval(config, `File ${ticket}?`)} to ${ticket}`,
  }),
});

it('resumes at the interrupted node, so that the approved action is the one that runs', async () => {
  const nodes = createTicketNodes();
  expect(
    await sendAndAnswer(
      createAssistant(() => createLinearGraph(nodes)),
      'Yes',
    ),
  ).toEqual({ interruptMessages: ['File 1?'], content: 'Yes to 1' });
});

it('resumes inside a subgraph', async () => {
  const inner = createLinearGraph(createTicketNodes()).compile();
  expect(
    await sendAndAnswer(
      createAssistant(() => createLinearGraph({ inner })),
      'No',
    ),
  ).toEqual({ interruptMessages: ['File 1?'], content: 'No to 1' });
});

it.each([
  ['a graph', (graph) => graph],
  ['a subgraph', (graph) => createLinearGraph({ inner: graph.compile() })],
])('interrupts again when %s returns to the interrupted node', async (_, wrapGraph) => {
  const createGraph = () =>
    new StateGraph(State)
      .addNode(createTicketNodes())
      .addEdge(START, 'draft')
      .addEdge('draft', 'confirm')
      .addConditionalEdges('confirm', ({ ticket }) => (ticket < 2 ? 'draft' : END));
  expect(
    await sendAndAnswer(
      createAssistant(() => wrapGraph(createGraph())),
      'Yes',
      'No',
    ),
  ).toEqual({
    interruptMessages: ['File 1?', 'File 2?'],
    content: 'Yes to 1\n\nNo to 2',
  });
});

it('a later node can still read the answer', async () => {
  const after = (_, config) => ({ outputMessage: `Then ${requestApproval(config, 'Again?')}` });
  const assistant = createAssistant(() => createLinearGraph({ ...createTicketNodes(), after }));
  expect(await sendAndAnswer(assistant, 'Yes')).toEqual({
    interruptMessages: ['File 1?'],
    content: 'Yes to 1\n\nThen Yes',
  });
});

it('combines the interrupts of all tasks that share one answer', async () => {
  const createGraph = () =>
    new StateGraph(State)
      .addNode('confirm', createTicketNodes().confirm)
      .addConditionalEdges(START, () => [1, 2].map((ticket) => new Send('confirm', { ticket })));
  expect(await sendAndAnswer(createAssistant(createGraph), 'No')).toEqual({
    interruptMessages: ['File 1?\n\nFile 2?'],
    content: 'No to 1\n\nNo to 2',
  });
});

it("answers LangGraph's own interrupt(), twice in a node and with false", async () => {
  const ask = () => ({ outputMessage: `${interrupt('Name?')} ${interrupt({ message: 'Sure?' })}` });
  expect(
    await sendAndAnswer(
      createAssistant(() => createLinearGraph({ ask })),
      'Elm',
      false,
    ),
  ).toEqual({ interruptMessages: ['Name?', 'Sure?'], content: 'Elm false' });
});

it('keeps a channel that is rebuilt from its writes across an interrupt', async () => {
  const notes = new DeltaChannel((all, writes) => [...all, ...writes.flat()]);
  const nodes = {
    one: () => ({ notes: ['a'] }),
    two: () => ({ notes: ['b'] }),
    three: (state, config) => ({ outputMessage: `${requestApproval(config, '?')} ${state.notes}` }),
  };
  const state = Annotation.Root({ ...createAgentRuntimeState(), notes });
  expect(
    (
      await sendAndAnswer(
        createAssistant(() => createLinearGraph(nodes, state)),
        'Yes',
      )
    ).content,
  ).toBe('Yes a,b');
});

it('Retry resumes at the node that failed', async () => {
  let attemptCount = 0;
  const { draft } = createTicketNodes();
  const save = ({ ticket }) =>
    attemptCount++ ? { outputMessage: `Saved ${ticket}` } : Promise.reject(new Error('Offline'));
  const assistant = createAssistant(() => createLinearGraph({ draft, save }));
  expect((await assistant.send('Go')).error).toContain('Offline');
  expect((await assistant.retry()).content).toBe('Saved 1');
});

it('an interrupt does not survive a reload, and Stop aborts the graph', async () => {
  let saved = false;
  const assistant = createAssistant(() =>
    createLinearGraph({ ...createTicketNodes(), save: () => ((saved = true), {}) }),
  );
  const replyPromise = assistant.send('Go');
  expect(await waitForInterrupt(assistant)).toMatchObject({
    type: 'single-select',
    options: ['Yes', 'No'],
  });
  const restored = await importConversation(await exportConversation(assistant.conversation));
  expect(restored.messages.at(-1).interrupt).toBeUndefined();
  assistant.stop();
  expect((await replyPromise).status).toBe('stopped');
  expect(saved).toBe(false);
});

it.each([
  [true, 2],
  [false, 1],
])('Retry after a reload starts over only on confirmation (%s)', async (answer, expectedCount) => {
  let writeCount = 0;
  const createGraph = () =>
    createLinearGraph({
      write: () => ({ ticket: ++writeCount }),
      notify: () => Promise.reject(new Error('Offline')),
    });
  const original = createAssistant(createGraph);
  await original.send('Go');
  const reloaded = createAssistant(createGraph);
  reloaded.open(await importConversation(await exportConversation(original.conversation)));
  const reply = reloaded.retry();
  expect((await waitForInterrupt(reloaded)).name).toBe('confirm-restart');
  reloaded.answer(answer);
  await reply;
  expect(writeCount).toBe(expectedCount);
});
