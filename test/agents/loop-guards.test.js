import {
  askPerson,
  Assistant,
  createHumanInTheLoopToolMiddleware,
  FunctionTool,
  SkillAgent,
  StuckDetector,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import {
  getToolCalls,
  createMapAgent,
  waitForInterrupt,
  createSkillLoader,
} from '../helpers/map-app.js';

function createChat(replies, toolOptions) {
  const tools = toolOptions.map((options) => new FunctionTool({ description: '', ...options }));
  const skillLoaders = [createSkillLoader('a', tools.map(({ name }) => name).join(' '))];
  const model = scriptedModel(replies);
  const agent = new SkillAgent({ name: 'A', tools, skillLoaders });
  return { model, assistant: new Assistant({ model, agents: [agent] }) };
}

/** Answers each interrupt with `getAnswer(interrupt)`, and returns the interrupts so far. */
function answerInterrupts(assistant, getAnswer) {
  const interrupts = [];
  assistant.subscribe(({ type, interrupt }) => {
    if (type !== 'question-asked') return;
    interrupts.push(interrupt);
    assistant.answer(getAnswer(interrupt));
  });
  return interrupts;
}

describe('a terminal tool', () => {
  const tools = [
    { name: 'count', execute: () => '42 parks' },
    { name: 'print', resultMode: 'terminal', execute: () => 'Printed.' },
  ];

  it.each([
    ['count', 'print'],
    ['print', 'count'],
  ])('lets the model read the data when one reply calls %s and %s', async (first, second) => {
    const { assistant, model } = createChat(
      [[...callsTool(first), ...callsTool(second)], says('Printed the 42 parks.')],
      tools,
    );
    expect((await assistant.send('Count and print')).content).toBe('Printed the 42 parks.');
    expect(JSON.stringify(model.requests[1].messages)).toContain('42 parks');
  });

  it('ends the run when every call is terminal', async () => {
    const { assistant } = createChat([[...callsTool('print'), ...callsTool('print')]], tools);
    expect((await assistant.send('Print twice')).content).toBe('Printed.\n\nPrinted.');
  });
});

describe('a repeated error', () => {
  it.each([
    ['a constant', () => 'Booking is closed'],
    ['an argument', ({ seat }) => `Booking is closed for seat ${seat}`],
  ])('that quotes %s ends the run early, with its cause', async (_, getMessage) => {
    const { assistant, model } = createChat(
      Array.from({ length: 5 }, (_, row) => callsTool('book', { seat: `${row}A` })),
      [{ name: 'book', execute: (input) => Promise.reject(new Error(getMessage(input))) }],
    );
    expect((await assistant.send('Book a seat')).content).toContain('Booking is closed');
    expect(model.requests).toHaveLength(5);
  });

  it.each([
    ['between successes', ['Error: taken', 'ok', 'Error: taken', 'ok', 'Error: taken']],
    ['with different causes', ['Error: taken', 'Error: no such row', 'Error: timeout']],
  ])('is not a loop %s', (_, results) => {
    const actions = results.map((result, row) => ({
      name: 'book',
      args: { seat: `${row}A` },
      result,
    }));
    expect(new StuckDetector().check(actions)).toBeUndefined();
  });
});

describe('a declined approval', () => {
  const callsDeleteLayer = (layer) => callsTool('delete_layer', { layer });
  function createMapChat(replies) {
    const { agent, executedTools } = createMapAgent();
    return {
      executedTools,
      assistant: new Assistant({ model: scriptedModel(replies), agents: [agent] }),
    };
  }

  it('is not requested again in that turn, but is for other arguments and in the next turn', async () => {
    const { assistant, executedTools } = createMapChat([
      ...['roads', ' Roads', 'rivers'].map(callsDeleteLayer),
      says('Kept.'),
      callsDeleteLayer('roads'),
      says('Kept.'),
    ]);
    const interrupts = answerInterrupts(assistant, () => false);
    const reply = await assistant.send('Delete some layers');
    await assistant.send('Delete the roads');
    expect(interrupts.map(({ tool }) => tool.args.layer)).toEqual(['roads', 'rivers', 'roads']);
    expect(getToolCalls(reply).map(({ status }) => status)).toEqual(Array(3).fill('declined'));
    expect(executedTools).toEqual([]);
  });

  it('is requested again on Retry when Stop closed it', async () => {
    const { assistant, executedTools } = createMapChat([
      callsDeleteLayer('roads'),
      callsDeleteLayer('roads'),
      says('Done.'),
    ]);
    const pendingReply = assistant.send('Delete the roads');
    await waitForInterrupt(assistant);
    assistant.stop();
    await pendingReply;
    answerInterrupts(assistant, () => true);
    await assistant.retry();
    expect(executedTools).toEqual(['delete_layer roads']);
  });

  it('is not requested again by a tool that calls askPerson', async () => {
    const execute = async (_input, config) =>
      (await askPerson({ message: 'Sure?' }, config)) ? 'Sent.' : 'Not sent.';
    const { assistant } = createChat(
      [callsTool('send'), callsTool('send'), says('Not sent.')],
      [{ name: 'send', execute }],
    );
    const interrupts = answerInterrupts(assistant, () => false);
    await assistant.send('Send it');
    expect(interrupts).toHaveLength(1);
  });

  it('after an edited form tells the model only that the tool did not run', async () => {
    const middlewares = [
      createHumanInTheLoopToolMiddleware({ interrupt: () => ({ kind: 'form' }) }),
      createHumanInTheLoopToolMiddleware(),
    ];
    const { assistant, model } = createChat(
      [callsTool('file', { title: 'Draft' }), says('Not filed.')],
      [{ name: 'file', middlewares, execute: () => 'Filed.' }],
    );
    answerInterrupts(assistant, ({ kind }) => kind === 'form' && { title: 'Edited' });
    const [call] = getToolCalls(await assistant.send('File it'));
    expect(call.status).toBe('declined');
    expect(model.requests[1].messages.at(-1).content).toBe(call.result);
  });
});
