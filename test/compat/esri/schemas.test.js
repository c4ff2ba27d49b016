import { tool } from '@langchain/core/tools';
import { Assistant, createSchema, FunctionTool, LLMAgent } from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { z as zod40 } from 'zod-4.0';
import { z as zod3 } from 'zod/v3';

const createEchoTool = (inputSchema) =>
  new FunctionTool({ name: 't', description: '', inputSchema, execute: (input) => input });

describe.each([
  ['Zod 3', zod3],
  ['Zod 4.0', zod40],
])('%s', (_, z) => {
  it('is described to the model in its input form', async () => {
    const schema = z
      .object({
        name: z
          .string()
          .min(2)
          .regex(/^[a-z]+$/)
          .describe('A name'),
        zoom: z.number().int().gt(0).max(20).default(5),
        kind: z.enum(['a', 'b']).optional().describe('Kind'),
        note: z
          .string()
          .transform((text) => text.length)
          .nullable(),
        at: z.tuple([z.number(), z.number()]),
        tags: z.array(z.string()).max(3),
        extra: z.record(z.string(), z.boolean()),
        shape: z.discriminatedUnion('is', [
          z.object({ is: z.literal('dot') }),
          z.object({ is: z.literal('box') }),
        ]),
      })
      .strict()
      .refine(() => true);
    const [string, number] = [{ type: 'string' }, { type: 'number' }];
    expect((await createEchoTool(schema).spec()).parameters).toMatchObject({
      type: 'object',
      additionalProperties: false,
      required: ['name', 'note', 'at', 'tags', 'extra', 'shape'],
      properties: {
        name: { ...string, minLength: 2, pattern: '^[a-z]+$', description: 'A name' },
        zoom: { type: 'integer', exclusiveMinimum: 0, maximum: 20, default: 5 },
        kind: { ...string, enum: ['a', 'b'], description: 'Kind' },
        note: { anyOf: [string, { type: 'null' }] },
        at: { type: 'array', prefixItems: [number, number] },
        tags: { type: 'array', items: string, maxItems: 3 },
        extra: { type: 'object', additionalProperties: { type: 'boolean' } },
        shape: { anyOf: ['dot', 'box'].map((is) => ({ properties: { is: { enum: [is] } } })) },
      },
    });
  });

  it('may be recursive, and is validated at every level', async () => {
    const group = z.object({ name: z.string(), groups: z.lazy(() => z.array(group)).optional() });
    const { invoke } = createEchoTool(group).getTool();
    expect((await createEchoTool(group).spec()).parameters.properties.groups).toEqual({
      type: 'array',
      items: {},
    });
    await expect(invoke({ name: 'a', groups: [{ name: 1 }] })).rejects.toMatchObject({
      code: 'bad-arguments',
      message: expect.stringContaining('groups.0.name'),
    });
  });
});

it('validates with a Zod 3 version that predates Standard Schema', async () => {
  const schema = zod3.object({ zoom: zod3.number().default(3) });
  delete schema['~standard'];
  const { invoke } = createEchoTool(schema).getTool();
  expect(await invoke({})).toEqual({ zoom: 3 });
  await expect(invoke({ zoom: 'x' })).rejects.toMatchObject({
    code: 'bad-arguments',
    message: expect.stringContaining('zoom: Expected number'),
  });
});

it.each([
  [
    'Zod 4',
    async () =>
      z.object({ size: z.number().transform((size) => size * 2), note: z.string().optional() }),
    8,
  ],
  [
    'Zod 3',
    async () =>
      zod3.object({
        size: zod3.number().transform((size) => size * 2),
        note: zod3.string().optional(),
      }),
    8,
  ],
  ['createSchema', () => createSchema({ size: { type: 'number' }, note: { type: 'string' } }), 4],
])(
  'a LangChain tool with %s gets its input parsed once, and shares its artifact',
  async (_, createInputSchema, size) => {
    const sharedResourceAdditions = [{ kind: 'polygon', description: 'Buffer', payload: {} }];
    const buffer = tool(
      (input, config) => [
        `${input.size} for ${config.state.agentExecutionContext.userRequest}`,
        { sharedResourceAdditions },
      ],
      {
        name: 'buffer',
        description: 'Buffers',
        schema: await createInputSchema(),
        responseFormat: 'content_and_artifact',
      },
    );
    const model = scriptedModel([callsTool('buffer', { size: 4, note: null }), says('Done')]);
    await new Assistant({
      model,
      agents: [new LLMAgent({ name: 'A', prompt: '', tools: [buffer] })],
    }).send('me');
    expect(model.requests[0].tools[0].parameters.properties.size).toEqual({ type: 'number' });
    expect(model.requests[1].messages.at(-1).content).toBe(
      `${size} for me\nShared resource polygon-1: Buffer`,
    );
  },
);
