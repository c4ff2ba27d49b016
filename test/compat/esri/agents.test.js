import {
  Assistant,
  createAgentMiddleware,
  createAgentTraceMiddleware,
  createFunctionAgent,
  createFunctionTool,
  createLLMAgent,
  createSchema,
  createToolMiddleware,
  createToolTraceMiddleware,
  FunctionAgent,
  FunctionTool,
  LLMAgent,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';

const sendMessage = (agent, model, text = 'Hello') =>
  new Assistant({ model, agents: [agent] }).send(text);
const createAreaTool = (middlewares) =>
  new FunctionTool({
    name: 'area',
    description: 'Area of a parcel.',
    inputSchema: z.object({ id: z.number() }),
    middlewares,
    execute: ({ id }, config) => ({ id, acres: 3, unit: config.configurable.unit }),
  });

describe('LLMAgent', () => {
  it('fills its prompt from the state, sees the request, and runs its tools', async () => {
    const model = scriptedModel([callsTool('area', { id: 7 }), says('Three acres.')]);
    const agent = await createLLMAgent({
      name: 'Parcel Desk',
      prompt:
        'View {view}, zoom {view.zoom}, task {assignedTask}, {{literal}} {unknown} {constructor}',
      tools: [createAreaTool()],
      middlewares: [
        createAgentMiddleware(
          'view',
          { beforeAgent: () => ({ view: { zoom: 4 } }) },
          { outputKey: 'view' },
        ),
      ],
    });
    expect(agent.id).toBe('parcel-desk');
    expect((await sendMessage(agent, model, 'Size of 7?')).content).toBe('Three acres.');
    expect(model.requests[0].system).toBe(
      'View {"zoom":4}, zoom 4, task Size of 7?, {literal} {unknown} {constructor}',
    );
    expect(model.requests[0].messages).toEqual([{ role: 'user', content: 'Size of 7?' }]);
    expect(model.requests[1].messages.at(-1).content).toBe('{"id":7,"acres":3}');
  });

  it('lets the model correct a result that does not match outputSchema, and transforms it once', async () => {
    const model = scriptedModel([
      callsTool('submit_result', { count: 'two' }),
      callsTool('submit_result', { count: 2 }),
    ]);
    const outputSchema = z.object({ count: z.number().transform((count) => count * 10) });
    const reply = await sendMessage(
      new LLMAgent({ name: 'Count', prompt: 'Count.', outputSchema }),
      model,
    );
    expect(model.requests[1].messages.at(-1).content).toMatch(/count: .*number/);
    expect(reply.content).toContain('"count": 20');
  });

  it("fails with the model's text if it submits no result", async () => {
    const agent = new LLMAgent({
      name: 'Count',
      prompt: '',
      outputSchema: z.object({ count: z.number() }),
    });
    expect((await sendMessage(agent, scriptedModel([says('No idea')]))).error).toMatch(
      /outputSchema.*No idea/,
    );
  });
});

describe('FunctionAgent', () => {
  it('runs with no element and no model, through the graph chain', async () => {
    const agent = await createFunctionAgent({
      name: 'Echo',
      execute: (state, config) =>
        `${state.agentExecutionContext.userRequest} ${config.configurable.mine}`,
    });
    const input = { agentExecutionContext: { userRequest: 'ping' } };
    const config = { configurable: { mine: 1 } };
    const viaGraph = await agent.registration.createGraph().compile().invoke(input, config);
    expect(viaGraph).toMatchObject({ outputMessage: 'ping 1', status: 'success' });
    expect((await agent.run(input, config)).outputMessage).toBe('ping 1');
  });

  it('validates only the keys that a strict schema declares, and reports an invalid one', async () => {
    const agent = new FunctionAgent({
      name: 'Double',
      inputSchema: z.strictObject({ size: z.number(), factor: z.number().default(2) }),
      outputSchema: z.strictObject({ total: z.number() }),
      execute: ({ size, factor }) => ({ total: size * factor, outputMessage: 'Doubled.' }),
    });
    expect(await agent.run({ size: 4 })).toMatchObject({ total: 8, outputMessage: 'Doubled.' });
    await expect(agent.run({ size: 'big' })).rejects.toMatchObject({
      code: 'agent-failed',
      message: expect.stringContaining('size:'),
    });
  });
});

describe('middleware factories', () => {
  it('run hooks in order, pass on an outputKey, and trace calls to the log', async () => {
    const debug = vi.spyOn(console, 'debug').mockImplementation(() => {});
    onTestFinished(() => debug.mockRestore());
    const hooks = {
      beforeTool: () => 'acre',
      wrapToolCall: (request, next) => next({ ...request, args: { id: 8 } }),
      afterTool: ({ result }) => ({ ...result, checked: true }),
    };
    const tool = createAreaTool([
      createToolTraceMiddleware(),
      createToolMiddleware('unit', hooks, { outputKey: 'unit' }),
    ]);
    const agent = new LLMAgent({
      name: 'A',
      prompt: '',
      tools: [tool],
      middlewares: [createAgentTraceMiddleware()],
    });
    const reply = await sendMessage(
      agent,
      scriptedModel([callsTool('area', { id: 7 }), says('Done')]),
    );
    expect(reply.log).toEqual([
      'area: called with {"id":7}',
      'area: returned {"id":8,"acres":3,"unit":"acre","checked":true}',
    ]);
  });
});

describe('createSchema', () => {
  const jsonSchema = {
    type: 'object',
    properties: {
      type: { type: 'string', enum: ['park', 'road'], description: 'Kind' },
      tags: { type: 'array', items: { type: 'string' } },
      at: { type: 'object', properties: { x: { type: 'number' } }, required: ['x'] },
    },
    required: ['type'],
  };
  const fields = {
    type: { type: 'string', enum: ['park', 'road'], description: 'Kind', required: true },
    tags: { type: 'array', itemType: 'string' },
    at: { type: 'object', fields: { x: { type: 'number', required: true } } },
  };

  it.each([
    ['fields', fields],
    ['JSON Schema', jsonSchema],
  ])('reads %s', async (_, definition) => {
    const inputSchema = await createSchema(definition);
    const tool = await createFunctionTool({
      name: 't',
      description: '',
      inputSchema,
      execute: (input) => input,
    });
    expect((await tool.spec()).parameters).toEqual(jsonSchema);
    expect(await tool.getTool().invoke({ type: 'park' })).toEqual({ type: 'park' });
    await expect(tool.getTool().invoke({ type: 'park', at: {} })).rejects.toMatchObject({
      code: 'bad-arguments',
      message: expect.stringMatching(/at: .*"x"/),
    });
    expect(inputSchema.safeParse({ type: 'lake' }).success).toBe(false);
    expect(inputSchema.parse({ type: 'road' })).toEqual({ type: 'road' });
  });

  it('reports the path of a field of an unknown type', async () => {
    await expect(
      createSchema({ at: { type: 'object', fields: { x: { type: 'float' } } } }),
    ).rejects.toMatchObject({ code: 'bad-tool', message: expect.stringContaining('"at.x"') });
  });
});
