import {
  askPerson,
  Assistant,
  createHumanInTheLoopMiddleware,
  createHumanInTheLoopToolMiddleware,
  FunctionTool,
  getHumanInTheLoopPayload,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { z } from 'zod';
import {
  createMapAgent,
  waitForEvent,
  waitForInterrupt,
  createSkillLoader,
} from '../helpers/map-app.js';
import { createHttpChat } from '../helpers/http-chat.js';

const createDeleteCall = (layer) => callsTool('delete_layer', { layer });

it('interrupts for each call, and applies each answer once', async () => {
  const { assistant, executedTools, getToolResults, endpoint } = await createHttpChat([
    [...callsTool('list_layers'), ...createDeleteCall('roads'), ...createDeleteCall('rivers')],
    says('Done.'),
  ]);
  const pendingReply = assistant.send('Delete both');
  expect((await waitForInterrupt(assistant)).tool.args).toEqual({ layer: 'roads' });
  expect([assistant.answer(true), assistant.answer(true)]).toEqual([true, false]);
  expect((await waitForInterrupt(assistant)).tool.args).toEqual({ layer: 'rivers' });
  assistant.answer(false);
  await pendingReply;

  expect(executedTools).toEqual(['list_layers', 'delete_layer roads']);
  expect(getToolResults()).toEqual([
    'list_layers ok',
    'delete_layer ok',
    expect.stringContaining('user declined'),
  ]);
  expect(endpoint.requests).toHaveLength(2);
});

it.each(['no', 'false', 1, {}, undefined])('does not accept %j as an approval', async (answer) => {
  const { assistant, executedTools } = await createHttpChat([createDeleteCall('roads')]);
  void assistant.send('Delete');
  await waitForInterrupt(assistant);
  assistant.answer(answer);
  await waitForEvent(assistant, 'question-refused');
  expect(executedTools).toEqual([]);
  assistant.stop();
});

it('validates edits, runs the tool once with them, and reports them to the model', async () => {
  const { assistant, executedTools, getToolResults } = await createHttpChat(
    [createDeleteCall('roads'), says('Done.')],
    {
      agent: { interrupt: () => ({ kind: 'form' }) },
    },
  );
  const pendingReply = assistant.send('Delete');
  const { id, values } = await waitForInterrupt(assistant);
  expect(values).toEqual({ layer: 'roads' });

  assistant.answer({ layer: 12 });
  await waitForEvent(assistant, 'question-refused');
  expect(assistant.interrupt).toMatchObject({
    id,
    error: expect.stringMatching(/^layer: .*string/),
  });
  assistant.answer({ layer: 'roads_old' });
  await pendingReply;

  expect(executedTools).toEqual(['delete_layer roads_old']);
  expect(getToolResults()[0]).toContain(
    'The user changed the arguments, and the tool ran with: {"layer":"roads_old"}',
  );
});

it("applies a schema's transform once to a value that passes through a form", async () => {
  const tool = new FunctionTool({
    name: 'buffer',
    description: '',
    inputSchema: z.object({ size: z.number().transform((km) => km * 1000) }),
    resultMode: 'terminal',
    execute: ({ size }) => `${size} m`,
    middlewares: [createHumanInTheLoopToolMiddleware({ interrupt: () => ({ kind: 'form' }) })],
  });
  const { assistant } = await createHttpChat([callsTool('buffer', { size: 2 })], {
    agent: { tools: [tool], skillLoaders: [createSkillLoader('buffers', 'buffer')] },
  });
  const pendingReply = assistant.send('Buffer');
  assistant.answer((await waitForInterrupt(assistant)).values);
  expect((await pendingReply).content).toBe('2000 m');
});

it('discards a pending interrupt when a new message is sent', async () => {
  const { assistant, executedTools, getToolResults, getRequestBody } = await createHttpChat([
    createDeleteCall('roads'),
    says('Hidden.'),
  ]);
  void assistant.send('Delete');
  const { id } = await waitForInterrupt(assistant);
  const second = assistant.send('no, just hide it');
  expect(assistant.answer(true, id)).toBe(false);
  await second;

  expect(executedTools).toEqual([]);
  expect(getToolResults()[0]).toContain('Not approved');
  expect(getRequestBody().messages.at(-1).content).toBe('no, just hide it');
});

it.each([
  [{ kind: 'singleSelection', metadata: ['PNG', 'PDF'] }, 'single-select', 'GIF', 'PDF'],
  [{ kind: 'multipleSelection', metadata: ['a', 'b'] }, 'multi-select', ['c'], ['a', 'b']],
  [{ kind: 'textInput' }, 'text-input', 3, 'Flood map'],
  [{ kind: 'form', schema: { type: 'object', required: ['why'] } }, 'form', {}, { why: 'old' }],
])(
  'passes the answer to %j to execute once it is valid',
  async (interrupt, type, invalidAnswer, validAnswer) => {
    const execute = {
      delete_layer: (_, config) => ({ payload: getHumanInTheLoopPayload(config) }),
    };
    const { assistant, getToolResults } = await createHttpChat(
      [createDeleteCall('roads'), says('Done.')],
      {
        agent: { interrupt: () => interrupt, execute },
      },
    );
    const pendingReply = assistant.send('Delete');
    expect((await waitForInterrupt(assistant)).type).toBe(type);
    assistant.answer(invalidAnswer);
    await waitForEvent(assistant, 'question-refused');
    assistant.answer(validAnswer);
    await pendingReply;
    expect(JSON.parse(getToolResults()[0])).toEqual({ payload: validAnswer });
  },
);

it('lets a running tool raise an interrupt of a custom kind', async () => {
  const execute = {
    list_layers: (_, config) => askPerson({ kind: 'colour', metadata: { from: 'red' } }, config),
  };
  const { assistant, getToolResults } = await createHttpChat(
    [callsTool('list_layers'), says('Done.')],
    {
      agent: { execute },
    },
  );
  const pendingReply = assistant.send('Go');
  expect(await waitForInterrupt(assistant)).toMatchObject({
    type: 'colour',
    metadata: { from: 'red' },
  });
  assistant.answer('teal');
  await pendingReply;
  expect(getToolResults()).toEqual(['teal']);
});

it('interrupts before an agent runs: false declines it, and any other answer reaches the model', async () => {
  const model = scriptedModel([says('In metres.')]);
  const middlewares = [
    createHumanInTheLoopMiddleware(),
    createHumanInTheLoopMiddleware({
      outputKey: 'units',
      interrupt: () => ({ kind: 'textInput' }),
    }),
  ];
  const assistant = new Assistant({ model, agents: [createMapAgent({ middlewares }).agent] });
  const answers = [false, true, 'metres'];
  assistant.subscribe(({ type }) => type === 'question-asked' && assistant.answer(answers.shift()));

  expect((await assistant.send('Measure')).content).toContain('did not run');
  expect(model.requests).toHaveLength(0);
  await assistant.send('Measure');
  expect(model.requests[0].messages.at(-1).content).toContain('units: metres');
});
