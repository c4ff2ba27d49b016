import {
  Assistant,
  createHumanInTheLoopToolMiddleware,
  FunctionTool,
  SkillAgent,
} from 'assistant-shell';
import { says } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { waitForInterrupt } from '../../helpers/map-app.js';
import { createMemoryStorage } from '../../helpers/memory-storage.js';
import { createWorkflowApp, learnedSteps } from '../../helpers/workflow-app.js';

describe('a skill with steps', () => {
  const twoInputs = [learnedSteps[0], { tool: 'buffer', args: { id: '{{steps.0.result.id}}' } }];

  it.each([
    'town=San José meters=250',
    'Town: "San José", meters: 250',
    '{"town":"San José","meters":250}',
  ])('takes inputs as %s', async (text) => {
    const { assistant, executedTools } = createWorkflowApp({}, twoInputs);
    await assistant.send(`/share ${text}`);
    expect(executedTools[1]).toEqual(['buffer', { id: 'id-San José', meters: 250 }]);
  });

  it('requests missing inputs with a form, and resumes after a reload', async () => {
    const storage = createMemoryStorage();
    const first = createWorkflowApp({ storage }, [...twoInputs, learnedSteps[2]]);
    void first.assistant.send('/share town=Oslo');
    expect(await waitForInterrupt(first.assistant)).toMatchObject({
      type: 'form',
      values: { town: 'Oslo' },
      schema: { properties: { meters: { type: 'number' } } },
    });
    first.assistant.answer({ town: 'Oslo', meters: 9 });
    await waitForInterrupt(first.assistant);
    await (await first.assistant.archive()).list();

    const { assistant, executedTools } = createWorkflowApp({ storage }, [
      ...twoInputs,
      learnedSteps[2],
    ]);
    await assistant.idle();
    assistant.answer(true);
    await assistant.idle();
    expect(executedTools).toEqual([['publish', { title: 'Oslo' }]]);
  });

  function createPipelineApp(readResult, settings) {
    const saved = [];
    const inputSchema = {
      type: 'object',
      properties: { text: { type: 'string' }, dryRun: { type: 'boolean' } },
      required: ['text'],
    };
    const tools = [
      new FunctionTool({ name: 'read', description: '', execute: () => readResult }),
      new FunctionTool({
        name: 'check',
        description: '',
        execute: () => 'ok',
        middlewares: [createHumanInTheLoopToolMiddleware()],
      }),
      new FunctionTool({
        name: 'save',
        description: '',
        inputSchema,
        execute: (input) => void saved.push(input),
      }),
    ];
    const createLoader = (name, steps) => () => ({
      name,
      description: name,
      allowedTools: ['*'],
      steps,
    });
    const skillLoaders = [
      createLoader('save', [{ tool: 'save' }]),
      createLoader('copy', [
        { tool: 'read' },
        { tool: 'check' },
        { tool: 'save', args: { text: '{{steps.0.result}}' } },
      ]),
    ];
    return {
      saved,
      assistant: new Assistant({
        agents: [new SkillAgent({ name: 'Files', tools, skillLoaders })],
        ...settings,
      }),
    };
  }

  it.each([
    ['text=a dryRun=true', [{ text: 'a', dryRun: true }]],
    ['a dryRun=true', [{ text: 'a', dryRun: true }]],
    ['{"text":"a","dryRun":true}', [{ text: 'a', dryRun: true }]],
    ['text="a dryRun=true"', [{ text: 'a dryRun=true' }]],
    ['Note: x=1', [{ text: 'Note: x=1' }]],
    ['text=a dry=true', []],
    ['{"text":"a","dry":true}', []],
  ])('accepts optional arguments, and rejects unknown ones, in %s', async (text, expected) => {
    const { assistant, saved } = createPipelineApp();
    const { error } = await assistant.send(`/save ${text}`);
    expect(saved).toEqual(expected);
    expect(error?.includes('no input "dry"') ?? false).toBe(!expected.length);
  });

  it('rejects text that matches no input', async () => {
    const { assistant, saved } = createPipelineApp();
    expect((await assistant.send('/save only the first text=a')).error).toContain(
      'no input for "only the',
    );
    expect(saved).toEqual([]);
  });

  it.each([['1.10'], ['90071992547409931'], ['x'.repeat(40_000)]])(
    'passes a result to the next step unchanged, across Stop and a reload (%#)',
    async (text) => {
      const storage = createMemoryStorage();
      const first = createPipelineApp(text, { storage });
      void first.assistant.send('/copy');
      await waitForInterrupt(first.assistant);
      first.assistant.stop();
      void first.assistant.retry();
      await waitForInterrupt(first.assistant);
      await (await first.assistant.archive()).list();

      const { assistant, saved } = createPipelineApp('read again', { storage });
      await assistant.idle();
      assistant.answer(true);
      await assistant.idle();
      expect(saved).toEqual([{ text }]);
    },
  );

  it('stops at a step that is declined', async () => {
    const { assistant, executedTools } = createWorkflowApp(
      {},
      learnedSteps.toSpliced(1, 1).reverse(),
    );
    const replyPromise = assistant.send('/share Oslo');
    assistant.answer(false, (await waitForInterrupt(assistant)).id);
    expect((await replyPromise).content).toContain('Stopped at step 1 of 2');
    expect(executedTools).toEqual([]);
  });

  it('reads references as paths into data, and inputs as text', async () => {
    const { assistant, executedTools } = createWorkflowApp({}, [
      learnedSteps[0],
      { tool: 'find', args: { town: '{{steps.0.result.constructor.name}}' } },
    ]);
    expect((await assistant.send('/share {{steps.0.result}}')).error).toContain(
      'there is no "constructor"',
    );
    expect(executedTools).toEqual([['find', { town: '{{steps.0.result}}' }]]);
  });

  it('is guidance for the model when a step names no tool', async () => {
    const { assistant, model } = createWorkflowApp({}, [
      { action: 'inspect', target: 'changed layers' },
    ]);
    model.add(says('Inspected.'));
    await assistant.send('/share');
    expect(model.requests[0].system).toContain('changed layers');
  });
});
