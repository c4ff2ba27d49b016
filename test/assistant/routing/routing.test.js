import { Assistant, FunctionTool, limits, SkillAgent } from 'assistant-shell';
import { callsTool, routesTo, says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it, vi } from 'vitest';
import { waitForInterrupt, createSkillLoader } from '../../helpers/map-app.js';

const createAgent = (id, frontMatter, options) =>
  new SkillAgent({
    id,
    name: id,
    description: `Knows ${id}.`,
    skillLoaders: [createSkillLoader(`${id}-skill`, '', frontMatter)],
    ...options,
  });
const getAgentIds = (reply) => reply.runs?.map(({ agentId }) => agentId);

const smallModelSettings = { smallModel: true };

function createChat(replies, settings) {
  const model = scriptedModel(replies);
  return {
    model,
    assistant: new Assistant({
      model,
      agents: [
        createAgent('places'),
        createAgent('routes', 'trigger: drive'),
        createAgent('weather'),
      ],
      ...settings,
    }),
  };
}

describe('routing', () => {
  it.each([
    ['by description', {}, 'Rain?', [routesTo('weather')], 'weather'],
    [
      'by an id alone, from an endpoint that ignores the schema',
      {},
      'Rain?',
      [says('Weather.')],
      'weather',
    ],
    ['by JSON in a fence', {}, 'Rain?', [says('```json\n{"agents":["weather"]}\n```')], 'weather'],
    [
      'by the model despite a trigger, without smallModel',
      {},
      'Rain on my drive?',
      [routesTo('weather')],
      'weather',
    ],
    ['by trigger', smallModelSettings, 'Drive to Oslo', [], 'routes'],
    [
      'by trigger, despite a list of numbers',
      smallModelSettings,
      'Drive 5, 10 and 15 minutes',
      [],
      'routes',
    ],
    [
      'by trigger, despite a greeting',
      smallModelSettings,
      'Hi, drive to Oslo, please.',
      [],
      'routes',
    ],
    [
      'by the model when a trigger covers one clause of two',
      smallModelSettings,
      'Find a park and drive there',
      [routesTo('places')],
      'places',
    ],
    ['to the only allowed agent', { allowedAgentIds: ['Places'] }, 'Drive to Oslo', [], 'places'],
    ['to the pinned agent', { alwaysUseAgentId: 'weather' }, 'Drive to Oslo', [], 'weather'],
    [
      'by @command, despite alwaysUseAgentId',
      { alwaysUseAgentId: 'weather' },
      '@places a park',
      [],
      'places',
    ],
    [
      'by /command, outside the allowed agents',
      { allowedAgentIds: ['weather'] },
      '/places-skill a park',
      [],
      'places',
    ],
    [
      'a path as a message',
      { alwaysUseAgentId: 'weather' },
      '/data/rain.csv is what?',
      [],
      'weather',
    ],
  ])('routes %s', async (_, settings, text, routing, agentId) => {
    const { assistant, model } = createChat([...routing, says('Done.')], settings);
    expect(getAgentIds(await assistant.send(text))).toEqual([agentId]);
    expect(model.requests.at(-1).messages.at(-1).content).toBe(text.replace(/^[@/]places\S* /, ''));
  });

  it('hides agents that are not allowed, and ignores one that the model names', async () => {
    const { assistant, model } = createChat(
      [routesTo('weather'), says('I can help with places and routes.')],
      { allowedAgentIds: ['places', 'routes'] },
    );
    expect(getAgentIds(await assistant.send('Rain?'))).toEqual(['assistant']);
    expect(JSON.stringify(model.requests)).not.toContain('weather');
  });

  it('describes its agents when none matches the request', async () => {
    const { assistant, model } = createChat([routesTo(), says('I know places.')]);
    expect((await assistant.send('Bake a cake')).content).toBe('I know places.');
    expect(model.requests[1].system).toContain('Knows places.');
  });

  it('rejects allowedAgentIds with alwaysUseAgentId, unless both name one agent', async () => {
    const { assistant } = createChat([says('Sun.')], {
      allowedAgentIds: ['places'],
      alwaysUseAgentId: 'weather',
    });
    await expect(assistant.send('Rain?')).rejects.toMatchObject({ code: 'bad-settings' });
    expect(assistant.messages).toEqual([]);

    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    assistant.update({ allowedAgentIds: ['weather'] });
    expect((await assistant.send('Rain?')).content).toBe('Sun.');
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
  });

  it.each([
    ['@wether rain?', '"weather"'],
    ['/place-skill', '"places-skill"'],
  ])('suggests the nearest command for %s', async (text, nearest) => {
    expect(await createChat([]).assistant.send(text)).toMatchObject({
      errorCode: 'bad-command',
      error: expect.stringContaining(`Did you mean ${nearest}?`),
    });
  });

  it('fails the turn when alwaysUseAgentId is not registered', async () => {
    const { assistant } = createChat([], { alwaysUseAgentId: 'wether' });
    expect(await assistant.send('Rain?')).toMatchObject({
      errorCode: 'bad-command',
      error: expect.stringContaining('"weather"'),
    });
  });

  it('runs a shared skill in the pinned agent, or else in the agent that the user selects', async () => {
    const skillLoaders = [createSkillLoader('shared')];
    const { assistant } = createChat([says('One.'), says('Two.')], {
      agents: [createAgent('a', '', { skillLoaders }), createAgent('b', '', { skillLoaders })],
    });
    const pendingReply = assistant.send('/shared');
    assistant.answer((await waitForInterrupt(assistant)).options[1]);
    expect(getAgentIds(await pendingReply)).toEqual(['b']);
    assistant.update({ alwaysUseAgentId: 'b' });
    expect(getAgentIds(await assistant.send('/shared'))).toEqual(['b']);
  });

  it('keeps the prompt for many agents within its budget, and searches on request', async () => {
    const agents = Array.from({ length: 300 }, (_, index) =>
      createAgent(`agent-${index}`, '', {
        description:
          index === 299 ? 'Forecasts tides.' : `Handles the records of district ${index}.`,
      }),
    );
    const { assistant, model } = createChat(
      [says('{"agents":[],"search":"tide"}'), routesTo('agent-299'), says('At six.')],
      { agents },
    );
    expect(getAgentIds(await assistant.send('High water when?'))).toEqual(['agent-299']);
    expect(model.requests.map(({ system }) => system.includes('Forecasts tides'))).toEqual([
      false,
      true,
      true,
    ]);
    expect(model.requests[0].system.length).toBeLessThan(limits.catalogueChars + 500);
  });
});

it('runs two agents in sequence, and passes on only summaries and shared data', async () => {
  const artifact = {
    sharedStatePatch: { city: { value: 'Oslo' } },
    sharedResourceAdditions: [{ kind: 'point', description: 'Park', payload: { x: 1, y: 2 } }],
  };
  const find = new FunctionTool({
    name: 'find',
    description: '',
    responseFormat: 'content-and-artifact',
    execute: () => ['private result', artifact],
  });
  const go = new FunctionTool({ name: 'go', description: '', execute: vi.fn(() => 'ok') });
  const agents = [
    createAgent('places', '', {
      tools: [find],
      skillLoaders: [createSkillLoader('find', 'find')],
      runtimeContextLoader: () => 'private context',
    }),
    createAgent('routes', '', { tools: [go], skillLoaders: [createSkillLoader('go', 'go')] }),
  ];
  const { assistant, model } = createChat(
    [
      routesTo(['places', 'Find a park'], ['routes', 'Go there']),
      callsTool('find'),
      says('Found Frogner.'),
      callsTool('go'),
      says('Head west.'),
      says('Welcome.'),
    ],
    { agents },
  );

  expect((await assistant.send('Find a park and go there')).content).toBe(
    'Found Frogner.\n\nHead west.',
  );
  expect(go.execute.mock.calls[0][1].state.agentExecutionContext).toMatchObject({
    userRequest: 'Find a park and go there',
    assignedTask: 'Go there',
    priorSteps: [
      {
        agentId: 'places',
        assignedTask: 'Find a park',
        summary: 'Found Frogner.',
        status: 'success',
      },
    ],
    sharedState: { city: { value: 'Oslo' } },
    sharedResources: [{ id: 'point-1', payload: { x: 1, y: 2 } }],
  });
  await assistant.send('@routes thanks');
  expect(model.requests[3].messages[0].content).toMatch(
    /Found Frogner[^]*Your part of this request: Go there/,
  );
  expect(JSON.stringify(model.requests.slice(3))).not.toContain('private');

  await assistant.clear();
  expect(assistant.conversation).toMatchObject({
    messages: [],
    sharedState: {},
    sharedResources: [],
  });
});

describe('with smallModel, when the router names two agents without subtasks', () => {
  it('runs the first for a single clause, and logs the second', async () => {
    const { assistant } = createChat(
      [routesTo('places', 'weather'), says('A')],
      smallModelSettings,
    );
    const reply = await assistant.send('Sunny parks');
    expect(getAgentIds(reply)).toEqual(['places']);
    expect(reply.log).toContainEqual(expect.stringContaining('weather'));
  });

  it.each([
    '找一个公园然后查天气',
    '公園を探してそれから天気を教えて',
    'Найди парк и покажи погоду',
  ])('runs both for the clauses of %s', async (request) => {
    const replies = [routesTo('places', 'weather'), says('A'), says('B')];
    const { assistant } = createChat(replies, smallModelSettings);
    expect(getAgentIds(await assistant.send(request))).toEqual(['places', 'weather']);
  });
});
