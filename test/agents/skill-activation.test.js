import {
  Assistant,
  FunctionTool,
  mapAgentOptions,
  parseSkill,
  SkillAgent,
  skillToJson,
} from 'assistant-shell';
import { callsTool, routesTo, says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { getToolCalls, createMapAgent, createSkillLoader } from '../helpers/map-app.js';

const weather = new SkillAgent({
  name: 'weather',
  skillLoaders: [createSkillLoader('rain', '', 'trigger: rain')],
});

function createChat(skillLoaders, replies, { otherAgents = [], ...settings } = {}) {
  const model = scriptedModel(replies);
  const { agent, executedTools } = createMapAgent({ skillLoaders });
  const assistant = new Assistant({ model, agents: [agent, ...otherAgents], ...settings });
  return { assistant, model, executedTools };
}

describe('with smallModel', () => {
  const smallModel = true;
  const skills = [
    createSkillLoader('zoom', 'zoom_to', 'trigger: fly'),
    createSkillLoader('list', 'list_layers', 'trigger: list'),
  ];
  const embed = async (texts) => texts.map((text) => (/zoom|closer/.test(text) ? [1, 0] : [0, 1]));

  it.each([
    ['a trigger', "Don't fly", [], {}],
    ['a trigger that also chose the agent', 'No fly zones?', [], { otherAgents: [weather] }],
    ['tied triggers', 'Never fly the list', [callsTool('load_skill', { name: 'zoom' })], {}],
    ['triggers of two agents', 'Never fly in rain', [routesTo('zoom')], { otherAgents: [weather] }],
    ['an embedding', 'No closer', [], { embed }],
  ])('%s forces no tool with side effects', async (_, request, replies, settings) => {
    const { assistant, model } = createChat(skills, [...replies, says('Fine.')], {
      smallModel,
      ...settings,
    });
    expect((await assistant.send(request)).runs[0].skill.name).toBe('zoom');
    expect(model.requests.at(-1).toolChoice).toBeUndefined();
  });

  it.each([
    ['a command', '/zoom fly to Oslo', [], {}],
    ["the router's own choice", 'Oslo, please', [routesTo('zoom')], { otherAgents: [weather] }],
  ])('%s forces a tool with side effects', async (_, request, replies, settings) => {
    const script = [...replies, callsTool('zoom_to', { place: 'Oslo' }), says('Oslo.')];
    const { assistant, model } = createChat(skills, script, { smallModel, ...settings });
    await assistant.send(request);
    expect(model.requests.at(-2).toolChoice).toEqual({ name: 'zoom_to' });
  });

  it.each([
    ['read', { name: 'read' }],
    ['read write', undefined],
  ])('a trigger of a skill with the tools "%s" forces %j', async (allowedTools, toolChoice) => {
    const tools = ['read', 'write'].map(
      (name) =>
        new FunctionTool({ name, description: '', readOnly: name === 'read', execute: () => 'ok' }),
    );
    const model = scriptedModel([callsTool('read'), says('Done.')]);
    const agent = new SkillAgent({
      name: 'A',
      tools,
      skillLoaders: [createSkillLoader('a', allowedTools, 'trigger: count')],
    });
    await new Assistant({ model, agents: [agent], smallModel }).send('Count them');
    expect(model.requests[0].toolChoice).toEqual(toolChoice);
  });

  it.each([
    ['dataExploration', "Don't reset the map", undefined],
    ['navigation', 'What is the zoom level?', undefined],
    ['help', 'Which layers are there?', { name: 'listLayers' }],
  ])('the provided agent %s, given %j, forces %j', async (name, request, toolChoice) => {
    const model = scriptedModel([
      ...(toolChoice ? [callsTool(toolChoice.name)] : []),
      says('Fine.'),
    ]);
    const agent = new SkillAgent({ ...mapAgentOptions[name], runtimeContextLoader: undefined });
    const reply = await new Assistant({ model, agents: [agent], smallModel }).send(request);
    expect(reply.runs[0].skill.reason).toBe('trigger');
    expect(model.requests[0].toolChoice).toEqual(toolChoice);
  });
});

describe('disable-model-invocation', () => {
  const survey = createSkillLoader(
    'survey',
    'query_layer',
    'trigger: inspect\nDisable-Model-Invocation: yes',
  );
  const layers = createSkillLoader('layers', 'list_layers');
  const queryRoads = callsTool('query_layer', { layer: 'roads' });

  it.each([
    ['alone', [survey]],
    ['with one other skill', [survey, layers]],
    ['with two other skills', [survey, layers, createSkillLoader('zoom', 'zoom_to')]],
  ])('hides a skill from triggers, the router and the model, %s', async (_, skills) => {
    const { assistant, model, executedTools } = createChat(
      skills,
      [
        routesTo('maps'),
        callsTool('load_skill', { name: 'survey' }),
        callsTool('survey'),
        queryRoads,
        says('No.'),
      ],
      { otherAgents: [weather] },
    );
    const reply = await assistant.send('Inspect the roads');
    expect(getToolCalls(reply).map(({ status }) => status)).toEqual(Array(3).fill('failed'));
    expect(executedTools).toEqual([]);
    expect(JSON.stringify(model.requests.slice(0, 2))).not.toContain('survey');
  });

  it('lets a command activate the skill, for that turn only', async () => {
    const { assistant, executedTools } = createChat(
      [survey],
      [queryRoads, says('Done.'), queryRoads, says('No.')],
    );
    await assistant.send('/survey roads');
    await assistant.send('Again');
    expect(executedTools).toEqual(['query_layer roads']);
  });

  it('survives conversion to JSON, and rejects a value that is not a boolean', async () => {
    const json = skillToJson(await parseSkill(await survey()));
    expect((await parseSkill(json)).disableModelInvocation).toBe(true);
    await expect(
      parseSkill(await createSkillLoader('a', '', 'disable-model-invocation: ture')()),
    ).rejects.toMatchObject({ code: 'bad-skill' });
  });
});

it('tells the router which triggers matched, after an unchanged prefix', async () => {
  const { assistant, model } = createChat(
    [
      createSkillLoader('zoom', 'zoom_to', 'trigger: fly, soar, wing it'),
      createSkillLoader('layers', 'list_layers'),
    ],
    [routesTo('zoom'), says('Fine.'), routesTo(), says('Hi.')],
    { otherAgents: [weather] },
  );
  await assistant.send('WING IT in the rain');
  await assistant.send('Hello');
  const [matched, , unmatched] = model.requests;
  expect(matched.messages.at(-1).content).toMatch(/- zoom: \["wing it"\]\n- weather: \["rain"\]$/);
  expect(unmatched.messages.at(-1).content).toBe('Hello');
  expect(unmatched.system).toBe(matched.system);
});

it.each(['@maria said the park floods', '@mark: is it open?', '@9am'])(
  'sends the mention %j as text',
  async (text) => {
    const { assistant, model } = createChat(
      [createSkillLoader('layers', 'list_layers')],
      [says('Noted.')],
    );
    expect((await assistant.send(text)).content).toBe('Noted.');
    expect(model.requests[0].messages.at(-1).content).toBe(text);
  },
);

describe('a skill whose tools the agent lacks', () => {
  const steps = 'steps: [{ tool: list_layers }, { tool: publish }]';

  it.each([
    ['a command', '/release', createSkillLoader('release', 'publish')],
    ['a trigger', 'Ship it', createSkillLoader('release', 'publish', 'trigger: ship')],
    [
      'a command with steps',
      '/release',
      createSkillLoader('release', 'list_layers publish', steps),
    ],
  ])('fails the turn on %s, with no model call', async (_, request, release) => {
    const { assistant, model, executedTools } = createChat(
      [release, createSkillLoader('layers', 'list_layers')],
      [],
    );
    expect(await assistant.send(request)).toMatchObject({
      status: 'failed',
      errorCode: 'bad-skill',
      error: expect.stringContaining('publish'),
    });
    expect([model.requests, executedTools]).toEqual([[], []]);
  });
});
