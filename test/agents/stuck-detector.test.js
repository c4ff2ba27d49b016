import { Assistant, generateSkillFromPattern, StuckDetector } from 'assistant-shell';
import { callsTool, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { getToolCalls, createMapAgent } from '../helpers/map-app.js';
import { towns } from '../helpers/workflow-app.js';

describe('StuckDetector', () => {
  const createArray = (count, createItem) =>
    Array.from({ length: count }, (_, index) => createItem(index));
  const longText = 'all the small parks near the old north harbour that open late on most days';

  it.each([
    [
      'the same call',
      createArray(3, () => ({ name: 'book', args: { id: 1 }, result: 'Error: full' })),
      'repetition',
    ],
    [
      'keys in another order',
      createArray(3, (index) => ({
        name: 'book',
        args: index ? { a: 1, b: 2 } : { b: 2, a: 1 },
        result: 'no',
      })),
      'repetition',
    ],
    [
      'a repeated sequence',
      createArray(6, (index) => ({ name: index % 2 ? 'zoom' : 'find', args: {}, result: 'ok' })),
      'repetition',
    ],
    [
      'small changes',
      createArray(3, (index) => ({
        name: 'find',
        args: { text: `${longText} ${['now', 'today', 'please'][index]}` },
        result: [],
      })),
      'cycling',
    ],
    [
      'small changes that find an empty list of the app’s own',
      createArray(3, (index) => ({
        name: 'find',
        args: { text: `${longText} ${['now', 'today', 'please'][index]}` },
        result: { ok: true, parks: [] },
      })),
      'cycling',
    ],
    [
      'paging',
      createArray(8, (page) => ({ name: 'find', args: { text: longText, page }, result: [page] })),
      undefined,
    ],
    [
      'polling that moves',
      createArray(8, (percent) => ({
        name: 'status',
        args: {},
        result: { note: longText, percent },
      })),
      undefined,
    ],
    [
      'one job done to many ids',
      createArray(8, (id) => ({ name: 'tag', args: { text: longText, id }, result: 'ok' })),
      undefined,
    ],
    [
      'one job done to many names',
      createArray(3, (index) => ({
        name: 'tag',
        args: { text: longText, town: towns[index] },
        result: 'ok',
      })),
      undefined,
    ],
    [
      'one job done to many names, with no errors',
      createArray(3, (index) => ({
        name: 'close',
        args: { text: longText, town: towns[index] },
        result: { closed: towns[index], errors: [] },
      })),
      undefined,
    ],
    [
      'a true zero for each year',
      createArray(3, (index) => ({
        name: 'count',
        args: { text: longText, year: 2020 + index },
        result: { count: 0 },
      })),
      undefined,
    ],
    [
      'repeats beyond the window',
      createArray(21, (index) => ({ name: index % 5 ? `t${index}` : 'home', result: 'ok' })),
      undefined,
    ],
  ])('classifies %s', (_, actions, pattern) => {
    expect(
      new StuckDetector({ windowSize: 10, similarityThreshold: 0.8 }).check(actions)?.pattern,
    ).toBe(pattern);
  });

  it('makes the agent loop ask the model to rephrase, then to simplify, and then ask the user', async () => {
    const model = scriptedModel(createArray(5, () => callsTool('list_layers')));
    const reply = await new Assistant({ model, agents: [createMapAgent().agent] }).send('Layers?');
    expect(
      model.requests.map(
        ({ messages }) => /another way|simplest/.exec(messages.at(-1).content)?.[0],
      ),
    ).toEqual([undefined, undefined, undefined, 'another way', 'simplest']);
    expect(reply.content).toContain('How would you like me to go on?');
    expect(getToolCalls(reply)).toHaveLength(5);
  });

  it('detects a repeated call that is not the last of its reply', async () => {
    let clock = 0;
    const { agent } = createMapAgent({ execute: { query_layer: () => `At ${clock++}` } });
    const createCalls = () => [
      ...callsTool('list_layers'),
      ...callsTool('query_layer', { layer: 'a' }),
    ];
    const model = scriptedModel(createArray(5, createCalls));
    const reply = await new Assistant({ model, agents: [agent] }).send('Layers?');
    expect(reply.content).toContain('the same result from `list_layers`');
  });
});

it.each([[['read', 'edit', 'test']], [[{ tool: 'read' }, { tool: 'edit' }, { tool: 'test' }]]])(
  'rejects the malformed actions %j and states the expected shape',
  (actions) => {
    const shape = '{ name, args, result }';
    expect(() => new StuckDetector().check(actions)).toThrow(shape);
    expect(() => generateSkillFromPattern(actions)).toThrow(shape);
    expect(() => generateSkillFromPattern([actions, actions])).toThrow(shape);
  },
);
