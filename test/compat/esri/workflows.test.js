import {
  Assistant,
  ConditionalWorkflow,
  createHumanInTheLoopMiddleware,
  exportConversation,
  FunctionAgent,
  FunctionTool,
  importConversation,
  LLMAgent,
  LoopWorkflow,
  ParallelWorkflow,
  RouterWorkflow,
  SequentialWorkflow,
  SwitchWorkflow,
  WorkflowAgent,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { waitForInterrupt } from '../../helpers/map-app.js';

const createStep = (execute, options) => new FunctionAgent({ name: 'Step', execute, ...options });
const createReplyStep = (text) => createStep(() => text);
const createSequence = (...agents) => new SequentialWorkflow({ agents });
const createWorkflowAgent = (workflow, options) =>
  new WorkflowAgent({ name: 'Flow', workflow, ...options });
const createAssistant = (workflow, model) =>
  new Assistant({ model, agents: [createWorkflowAgent(workflow)] });

it('a sequence passes state along, shares each resource once, and gives the last reply', async () => {
  const point = { kind: 'point', description: 'Site', payload: { x: 1, y: 2 } };
  const assistant = createAssistant(
    createSequence(
      createStep(() => ({ site: 'A', outputMessage: 'Draft', sharedResourceAdditions: [point] })),
      createStep((state) => ({
        ...state,
        seen: state.agentExecutionContext.sharedResources[0].id,
      })),
      createStep(({ site, seen, outputMessage }) => `${outputMessage} of ${site} at ${seen}`),
      createStep(() => ({ sharedStatePatch: { done: { value: true } } })),
    ),
  );
  expect((await assistant.send('Go')).content).toBe('Draft of A at point-1');
  expect(assistant.conversation.sharedResources).toHaveLength(1);
  expect(assistant.conversation.sharedState).toEqual({ done: { value: true } });
});

it('parallel agents run concurrently and merge in declared order', async () => {
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const slowStep = createStep(
    async (state) => (await gate, { ...state, a: 1, same: [0], outputMessage: 'First' }),
  );
  const fastStep = createStep(
    (state) => (release(), { ...state, b: state.b + 1, same: [0], outputMessage: 'Second' }),
  );
  const state = await createWorkflowAgent(
    new ParallelWorkflow({ agents: [slowStep, fastStep] }),
  ).run({ b: 1 });
  expect(state).toMatchObject({ a: 1, b: 2, same: [0], outputMessage: 'First\n\nSecond' });
});

it('parallel agents may not set one key differently', async () => {
  const agents = [createStep(() => ({ size: 1 })), createStep(() => ({ size: 2 }))];
  await expect(createWorkflowAgent(new ParallelWorkflow({ agents })).run({})).rejects.toMatchObject(
    { code: 'agent-failed', message: expect.stringContaining('"size"') },
  );
});

it('a conditional picks one of exactly two', async () => {
  const agents = [createReplyStep('Wet'), createReplyStep('Dry')];
  const agent = createWorkflowAgent(
    new ConditionalWorkflow({ agents, condition: async ({ rain }) => rain }),
  );
  expect((await agent.run({ rain: true })).outputMessage).toBe('Wet');
  expect((await agent.run({ rain: false })).outputMessage).toBe('Dry');
  expect(() => new ConditionalWorkflow({ agents: [agents[0]] })).toThrow(
    expect.objectContaining({ code: 'bad-settings' }),
  );
});

it('a switch falls back to its default, and without one lists its keys', async () => {
  const options = { resolver: ({ kind }) => kind, agentsMap: { road: createReplyStep('Road') } };
  const agentWithDefault = createWorkflowAgent(
    new SwitchWorkflow({ ...options, defaultAgent: createReplyStep('Other') }),
  );
  expect((await agentWithDefault.run({ kind: 'road' })).outputMessage).toBe('Road');
  expect((await agentWithDefault.run({ kind: 'toString' })).outputMessage).toBe('Other');
  await expect(
    createWorkflowAgent(new SwitchWorkflow(options)).run({ kind: 'rail' }),
  ).rejects.toMatchObject({ code: 'agent-failed', message: expect.stringMatching(/"rail".*road/) });
});

it("a router's model picks the agent, and its choice stays out of the reply", async () => {
  const model = scriptedModel([callsTool('submit_result', { desk: 'parks' }), says('Open daily.')]);
  const workflow = new RouterWorkflow({
    routerAgent: new LLMAgent({
      name: 'Triage',
      prompt: 'Pick.',
      outputSchema: z.object({ desk: z.enum(['parks', 'roads']) }),
    }),
    routerOutputKey: 'desk',
    agentsMap: {
      parks: new LLMAgent({ name: 'Parks', prompt: 'You are {desk}.' }),
      roads: createReplyStep('No'),
    },
  });
  expect((await createAssistant(workflow, model).send('Hours?')).content).toBe('Open daily.');
  expect(model.requests[1].system).toBe('You are parks.');
});

it('a loop runs once, then while decideContinue is true, up to maxIterations', async () => {
  const workflow = createSequence(createStep(({ count }) => ({ count: count + 1 })));
  const inputSchema = z.object({ count: z.number().default(0), later: z.string() });
  const run = (options) =>
    createWorkflowAgent(new LoopWorkflow({ workflow, ...options }), { inputSchema }).run({});
  expect((await run()).count).toBe(1);
  expect((await run({ decideContinue: ({ count }) => count < 3 })).count).toBe(3);
  await expect(run({ decideContinue: () => true })).rejects.toMatchObject({
    code: 'too-many-steps',
    message: expect.stringContaining('100'),
  });
});

it('nothing runs after a step that the user declined', async () => {
  const executedTools = [];
  const guarded = createStep(() => void executedTools.push('guarded'), {
    middlewares: [createHumanInTheLoopMiddleware()],
  });
  const assistant = createAssistant(
    createSequence(
      createSequence(guarded),
      createStep(() => void executedTools.push('after')),
    ),
  );
  const replyPromise = assistant.send('Go');
  await waitForInterrupt(assistant);
  assistant.answer(false);
  expect((await replyPromise).content).toContain('you declined');
  expect(executedTools).toEqual([]);
});

it('Retry resumes at the step that failed', async () => {
  let writeCount = 0;
  let attemptCount = 0;
  const flaky = createStep(({ ticket }) =>
    attemptCount++ ? `Ticket ${ticket}` : Promise.reject(new Error('Offline')),
  );
  const assistant = createAssistant(
    createSequence(
      createStep(() => ({ ticket: ++writeCount })),
      flaky,
    ),
  );
  expect((await assistant.send('Go')).error).toBe('Offline');
  expect((await assistant.retry()).content).toBe('Ticket 1');
  expect((await assistant.send('Again')).content).toBe('Ticket 2');
});

function createFailingOnceStep() {
  let attemptCount = 0;
  return createStep(() => (attemptCount++ ? 'Sent' : Promise.reject(new Error('Offline'))));
}

it('Retry does not repeat the finished steps of a nested workflow agent', async () => {
  let writeCount = 0;
  const inner = createWorkflowAgent(
    createSequence(
      createStep(() => void writeCount++),
      createFailingOnceStep(),
    ),
  );
  const assistant = createAssistant(createSequence(inner));
  await assistant.send('Go');
  expect((await assistant.retry()).content).toBe('Sent');
  expect(writeCount).toBe(1);
});

it("Retry does not repeat the finished tool calls of a workflow's LLM agent", async () => {
  const model = scriptedModel([callsTool('save'), says(''), says('Saved.')]);
  const tools = [new FunctionTool({ name: 'save', description: 'Saves.', execute: () => 'Row 1' })];
  const assistant = createAssistant(
    createSequence(new LLMAgent({ name: 'Clerk', prompt: 'Save.', tools })),
    model,
  );
  expect((await assistant.send('Go')).status).toBe('failed');
  expect((await assistant.retry()).content).toBe('Saved.');
  expect(model.requests.at(-1).messages.at(-1)).toMatchObject({ role: 'tool', content: 'Row 1' });
});

it.each([
  [true, 2],
  [false, 1],
])('Retry after a reload starts over only on confirmation (%s)', async (answer, expectedCount) => {
  let writeCount = 0;
  const workflow = createSequence(
    createStep(() => void writeCount++),
    createFailingOnceStep(),
  );
  const original = createAssistant(workflow);
  await original.send('Go');
  const reloaded = createAssistant(workflow);
  reloaded.open(await importConversation(await exportConversation(original.conversation)));

  // Stopping at the confirmation does not count as an answer.
  void reloaded.retry();
  await waitForInterrupt(reloaded);
  reloaded.stop();
  const reply = reloaded.retry();
  expect((await waitForInterrupt(reloaded)).name).toBe('confirm-restart');
  reloaded.answer(answer);
  await reply;
  expect(writeCount).toBe(expectedCount);
});
