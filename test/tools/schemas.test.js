import { Assistant, FunctionTool, SkillAgent } from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { getToolCalls, createSkillLoader } from '../helpers/map-app.js';

const createEchoTool = (inputSchema) =>
  new FunctionTool({ name: 'echo', description: '', inputSchema, execute: (input) => input });
const invokeEcho = (inputSchema, input) => createEchoTool(inputSchema).getTool().invoke(input);
const wrapField = (field) => ({ type: 'object', properties: { field }, required: ['field'] });
const createArraySchema = (type) => ({ type: 'array', items: { type } });

describe('argument coercion', () => {
  it.each([
    [{ type: 'number' }, ' -1.50 ', -1.5],
    [{ type: 'integer' }, '12', 12],
    [{ type: 'integer' }, ['12'], 12],
    [{ type: 'boolean' }, 'False', false],
    [{ type: 'string' }, ['roads'], 'roads'],
    [{ type: ['number', 'null'] }, 'null', null],
    [{ enum: ['Roads', 'Rivers'] }, 'roads', 'Roads'],
    [{ enum: ['1', '2'] }, 2, '2'],
    [createArraySchema('string'), 'roads', ['roads']],
    [createArraySchema('string'), '["a","b"]', ['a', 'b']],
    [createArraySchema('number'), 4, [4]],
    [createArraySchema('number'), ['1', 2], [1, 2]],
    [createArraySchema('number'), '1.5, 2', [1.5, 2]],
    [wrapField({ type: 'number' }), '{"field":"3"}', { field: 3 }],
    [{ anyOf: [{ type: 'number' }, { type: 'null' }] }, '3', 3],
    [{ anyOf: [{ type: 'number' }, { type: 'string' }] }, '3', '3'],
  ])('converts for %j the value %j to %j', async (field, value, expected) => {
    expect(await invokeEcho(wrapField(field), { field: value })).toEqual({ field: expected });
  });

  it.each([
    [{ type: 'string' }, 7],
    [{ type: 'string' }, ['a', 'b']],
    [{ type: 'number' }, '1,200'],
    [{ type: 'number' }, ''],
    [{ type: 'number' }, '0x10'],
    [{ type: 'number' }, '30 m'],
    [{ type: 'integer' }, '1.5'],
    [{ type: 'integer' }, '9007199254740993'],
    [{ type: 'boolean' }, 'maybe'],
    [{ enum: ['us', 'US'] }, 'Us'],
    [createArraySchema('string'), 'Paris, Texas'],
    [createArraySchema('number'), '1,200'],
    [{ anyOf: [{ type: 'number' }, createArraySchema('string')] }, '3'],
  ])('rejects for %j the ambiguous or lossy value %j', async (field, value) => {
    await expect(invokeEcho(wrapField(field), { field: value })).rejects.toMatchObject({
      code: 'bad-arguments',
    });
  });

  it('applies to Zod schemas at any depth, and runs each transform once', async () => {
    const stop = z.object({ id: z.int().transform((id) => id + 1), note: z.string().optional() });
    const input = { stops: [{ id: '1', note: null }], loop: 'true' };
    expect(await invokeEcho(z.object({ stops: z.array(stop), loop: z.boolean() }), input)).toEqual({
      stops: [{ id: 2 }],
      loop: true,
    });
  });

  it('follows references in a recursive schema', async () => {
    const schema = {
      type: 'object',
      properties: { size: { type: 'number' }, parts: { type: 'array', items: { $ref: '#' } } },
    };
    expect(await invokeEcho(schema, { parts: { size: '2' } })).toEqual({ parts: [{ size: 2 }] });
  });

  it('recovers any values that the model sent as JSON text', async () => {
    const schema = z.object({ a: z.number(), b: z.boolean(), c: z.array(z.string()) });
    const values = fc.record({
      a: fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0),
      b: fc.boolean(),
      c: fc.array(fc.string()),
    });
    await fc.assert(
      fc.asyncProperty(values, async (expected) => {
        const entries = Object.entries(expected).map(([key, item]) => [key, JSON.stringify(item)]);
        expect(await invokeEcho(schema, Object.fromEntries(entries))).toEqual(expected);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('tool schemas', () => {
  const shape = z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('circle'), radius: z.number() }),
    z.object({ kind: z.literal('box'), width: z.number() }),
  ]);
  const named = wrapField({ type: 'string' });

  function expectPortable(node) {
    if (typeof node !== 'object' || !node) return;
    expect(node.default).not.toBeNull();
    if (node.type === 'array') expect(node.items.constructor).toBe(Object);
    Object.values(node).forEach(expectPortable);
  }

  it.each([
    ['no properties', { type: 'object' }, { any: 1 }],
    ['no keywords', {}, {}],
    ['a discriminated union', shape, { kind: 'box', width: 2 }],
    ['a root anyOf', { anyOf: [named, { type: 'object', required: ['id'] }] }, { field: 'a' }],
    [
      'a root allOf',
      { allOf: [named, { properties: { id: { type: 'integer' } } }] },
      { field: 'a' },
    ],
    ['a root $ref', { $ref: '#/$defs/named', $defs: { named } }, { field: 'a' }],
    [
      'a reference into a root union',
      { anyOf: [named, { properties: { other: { $ref: '#/anyOf/0' } } }] },
      { other: { field: 'a' } },
    ],
    ['a null default', { properties: { note: { type: 'string', default: null } } }, {}],
    ['an invalid default', { properties: { unit: { enum: ['m'], default: '' } } }, {}],
    ['an array without items', wrapField({ type: 'array' }), { field: [1, 'a'] }],
    ['a tuple', z.object({ at: z.tuple([z.number(), z.number()]) }), { at: [1, 2] }],
    ['a draft 7 tuple', wrapField({ type: 'array', items: [{ type: 'number' }] }), { field: [1] }],
    ['a boolean subschema', wrapField(true), { field: 1 }],
    ['a root string', { type: 'string' }, { value: 'a' }, 'a'],
    ['a root array', z.array(z.number()), { value: [1] }, [1]],
  ])('offers and runs a tool whose schema has %s', async (_, schema, args, input = args) => {
    const model = scriptedModel([callsTool('echo', args), says('Done.')]);
    const tools = [createEchoTool(schema)];
    const agent = new SkillAgent({
      name: 'A',
      tools,
      skillLoaders: [createSkillLoader('a', 'echo')],
    });
    const reply = await new Assistant({ model, agents: [agent] }).send('Go');

    const { parameters } = model.requests[0].tools[0];
    expect(parameters).toMatchObject({ type: 'object', properties: {} });
    for (const keyword of ['anyOf', 'oneOf', 'allOf', '$ref', '$schema'])
      expect(parameters).not.toHaveProperty(keyword);
    expectPortable(parameters);
    expect(new Validator(structuredClone(parameters), '2020-12').validate(args).valid).toBe(true);
    expect(getToolCalls(reply)).toMatchObject([
      { status: 'done', result: typeof input === 'string' ? input : JSON.stringify(input) },
    ]);
  });

  it('describes the alternatives of a union, and still validates against them', async () => {
    expect((await createEchoTool(shape).spec()).parameters).toMatchObject({
      properties: { kind: { enum: ['circle', 'box'] }, radius: {}, width: {} },
      required: ['kind'],
      description: expect.stringContaining('{ kind: "box", width }'),
    });
    expect(await invokeEcho(shape, { kind: 'box', width: '2' })).toEqual({ kind: 'box', width: 2 });
    await expect(invokeEcho(shape, { kind: 'box', radius: 2 })).rejects.toMatchObject({
      code: 'bad-arguments',
      message: expect.stringContaining('width'),
    });
  });

  it.each([
    [{ type: 'string', pattern: '^\\w+\\_\\d\\-\\d$' }, undefined, 'a_1-2', 'a_1+2'],
    [{ minimum: 0, exclusiveMinimum: true }, 'http://json-schema.org/draft-04/schema#', 0.5, 0],
  ])('validates %j', async (field, $schema, valid, invalid) => {
    const schema = { ...wrapField(field), ...($schema && { $schema }) };
    expect(await invokeEcho(schema, { field: valid })).toEqual({ field: valid });
    await expect(invokeEcho(schema, { field: invalid })).rejects.toMatchObject({
      code: 'bad-arguments',
      message: expect.stringContaining('field'),
    });
  });
});
