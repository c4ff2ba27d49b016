import {
  Assistant,
  configure,
  exportConversation,
  FunctionAgent,
  FunctionTool,
  importConversation,
  SkillAgent,
} from 'assistant-shell';
import { callsTool, routesTo, says, scriptedModel } from 'assistant-shell/testing';
import { expect, it, onTestFinished } from 'vitest';
import { getToolCalls, createSkillLoader } from '../helpers/map-app.js';

const warning = { code: 'stale-gauges', message: '2 gauges are offline.', values: { count: 2 } };
const warningLine = `Warning: ${warning.message}`;

const createGaugeTool = (options, warnings = [warning]) =>
  new FunctionTool({
    name: 'gauges',
    description: '',
    responseFormat: 'content-and-artifact',
    execute: () => ['3 m', { warnings }],
    ...options,
  });

const createAgent = (tool, options) =>
  new SkillAgent({
    name: tool.name,
    tools: [tool],
    skillLoaders: [createSkillLoader('a', '*' + tool.name)],
    ...options,
  });

function createChat(agents, replies) {
  const model = scriptedModel(replies);
  return { model, assistant: new Assistant({ model, agents }) };
}

it('stores warnings on the call and sends them to the model', async () => {
  const { assistant, model } = createChat(
    [createAgent(createGaugeTool())],
    [callsTool('gauges'), says('3 m.')],
  );
  expect(getToolCalls(await assistant.send('Level?'))[0].warnings).toEqual([warning]);
  expect(model.requests[1].messages.at(-1).content).toContain(warningLine);
});

it("keeps a terminal tool's warnings, and passes them to the next agent", async () => {
  const { assistant, model } = createChat(
    [createAgent(createGaugeTool({ resultMode: 'terminal' })), new SkillAgent({ name: 'writer' })],
    [routesTo('gauges', 'writer'), callsTool('gauges'), says('Written.')],
  );
  expect(getToolCalls(await assistant.send('Measure and write'))[0].warnings).toEqual([warning]);
  expect(model.requests[2].messages.at(-1).content).toContain(warningLine);
});

it.each([
  [
    'a nested agent',
    async (_input, config) => (await createAgent(createGaugeTool()).run({}, config)).outputMessage,
    [callsTool('gauges'), says('3 m.')],
  ],
  ['a nested tool', (_input, config) => createGaugeTool().getTool().invoke({}, config), []],
])('attaches the warnings of %s to the outer call', async (_, execute, nestedReplies) => {
  const { assistant, model } = createChat(
    [createAgent(new FunctionTool({ name: 'outer', description: '', execute }))],
    [callsTool('outer'), ...nestedReplies, says('3 m.')],
  );
  expect(getToolCalls(await assistant.send('Level?'))[0].warnings).toEqual([warning]);
  expect(model.requests.at(-1).messages.at(-1).content).toContain(warningLine);
});

it('keeps the warnings of each step of a learned skill', async () => {
  const learned = {
    name: 'levels',
    description: 'Reads the gauges twice.',
    learned: true,
    allowedTools: ['gauges'],
    steps: [{ tool: 'gauges' }, { tool: 'gauges' }],
  };
  const { assistant } = createChat([createAgent(createGaugeTool(), { skills: [learned] })]);
  const calls = getToolCalls(await assistant.send('/levels'));
  expect(calls.map(({ warnings }) => warnings)).toEqual([[warning], [warning]]);
});

it('returns the warnings of an agent that runs without an assistant', async () => {
  configure({ model: scriptedModel([callsTool('gauges'), says('3 m.')]) });
  onTestFinished(() => configure({ model: undefined }));
  expect((await createAgent(createGaugeTool()).run({})).warnings).toEqual([warning]);
});

it.each([
  ['Offline.', 1],
  [['Offline.', 'Offline.', null, { message: 'No code.' }, { code: 7 }], 3],
  [Array.from({ length: 5000 }, (_, index) => `Gauge ${index} is offline.`), 51],
])(
  'stores malformed or excessive warnings in a form that reopens, case %#',
  async (warnings, count) => {
    const { assistant } = createChat(
      [createAgent(createGaugeTool({}, warnings))],
      [callsTool('gauges'), says('3 m.')],
    );
    await assistant.send('Level?');
    const reopened = await importConversation(await exportConversation(assistant.conversation));
    expect(getToolCalls(reopened.messages.at(-1))[0].warnings).toHaveLength(count);
  },
);

const createInvokingAgent = () =>
  new FunctionAgent({
    name: 'reader',
    execute: async (_state, config) => {
      await createGaugeTool().getTool().invoke({}, config);
      return createGaugeTool().getTool().invoke({}, config);
    },
  });

it('stores the warnings of a tool that an agent invokes outside a call on its run', async () => {
  const { assistant, model } = createChat(
    [createInvokingAgent(), new SkillAgent({ name: 'writer' })],
    [routesTo('reader', 'writer'), says('Written.')],
  );
  expect((await assistant.send('Measure and write')).runs[0].warnings).toEqual([warning]);
  expect(model.requests[1].messages.at(-1).content).toContain(warningLine);
  const { messages } = importConversation(exportConversation(assistant.conversation));
  expect(messages[1].runs[0].warnings).toEqual([warning]);
});

it('returns those warnings from an agent that runs without an assistant', async () => {
  expect((await createInvokingAgent().run({})).warnings).toEqual([warning]);
});
