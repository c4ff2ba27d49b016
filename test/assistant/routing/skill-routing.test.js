import { Assistant, limits, mapAgentOptions, SkillAgent, SkillRegistry } from 'assistant-shell';
import { callsTool, routesTo, says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { getToolCalls, createMapAgent, createSkillLoader } from '../../helpers/map-app.js';

const zoom = createSkillLoader(
  'zoom',
  'zoom_to',
  'tool-choice: required\ntrigger: fly\nexamples: To Oslo',
);
const layers = createSkillLoader('layers', 'list_layers', 'trigger: list');
const createTextAgent = (id, frontMatter = '', name = `${id}-skill`) =>
  new SkillAgent({
    id,
    name: id,
    description: id,
    skillLoaders: [createSkillLoader(name, '', frontMatter)],
  });

function createChat(
  replies,
  {
    otherAgents = [createTextAgent('weather', 'trigger: rain')],
    mapAgentOverrides,
    ...settings
  } = {},
) {
  const model = scriptedModel(replies);
  const { agent, executedTools } = createMapAgent({
    skillLoaders: [zoom, layers],
    ...mapAgentOverrides,
  });
  return {
    model,
    executedTools,
    assistant: new Assistant({ model, agents: [agent, ...otherAgents], ...settings }),
  };
}
const getAgentIds = (reply) => reply.runs.map(({ agentId }) => agentId);
const getAllowedNames = ({ responseSchema }) => responseSchema.properties.agents.items.enum;
const smallModelSettings = { smallModel: true };
const routesToParts = (parts) =>
  says(
    JSON.stringify({ agents: parts.map(([agent]) => agent), tasks: parts.map(([, task]) => task) }),
  );
const zoomReplies = [callsTool('zoom_to', { place: 'Oslo' }), says('Oslo.')];

describe('the router', () => {
  it('selects the skill with the agent, so that one tool needs three model calls and no load_skill', async () => {
    const { assistant, model } = createChat([routesTo('zoom'), ...zoomReplies]);
    const { runs } = await assistant.send('Oslo, please');
    expect(runs).toMatchObject([{ agentId: 'maps', skill: { name: 'zoom', reason: 'model' } }]);
    expect(model.requests[1].toolChoice).toEqual({ name: 'zoom_to' });
  });

  it('forces no call when it selects the same skill again, and receives the previous route', async () => {
    const { assistant, model } = createChat(
      [...zoomReplies, routesTo('zoom'), says('In Norway.')],
      smallModelSettings,
    );
    await assistant.send('Fly to Oslo');
    expect((await assistant.send('Which country?')).runs[0].skill.reason).toBe('follow-up');
    expect(model.requests[2].messages.at(-2).content).toBe('{"agents":["zoom"]}\nOslo.');
    expect(model.requests[3].toolChoice).toBeUndefined();
  });

  it("does not run a skill's steps without the model, as a command would", async () => {
    const steps = createSkillLoader('tour', 'list_layers', 'steps: [{ tool: list_layers }]');
    const { assistant, executedTools } = createChat([routesTo('tour'), says('Which tour?')], {
      mapAgentOverrides: { skillLoaders: [zoom, steps] },
    });
    expect([(await assistant.send('A tour')).content, executedTools]).toEqual(['Which tour?', []]);
  });

  it('selects only among triggered choices, with an unchanged request prefix', async () => {
    const { assistant, model } = createChat(
      [routesTo('weather'), says('No.'), routesTo(), says('Hi.')],
      smallModelSettings,
    );
    await assistant.send('Fly in the rain');
    await assistant.send('Hello');
    const [first, , second] = model.requests;
    expect(getAllowedNames(first)).toEqual(['zoom', 'weather']);
    expect(getAllowedNames(second)).toEqual(['maps', 'zoom', 'layers', 'weather', 'none']);
    expect(second.system).toBe(first.system);
    expect(second.messages.slice(0, first.messages.length)).toEqual(first.messages);
  });

  it('receives examples as routed exchanges, and the description of a skill without examples', async () => {
    const { assistant, model } = createChat([routesTo(), says('Hi.')]);
    await assistant.send('Hello');
    const text = model.requests[0].messages.map(({ content }) => content).join(' ');
    expect(text).toContain('To Oslo {"agents":["zoom"]}');
    expect(text).toContain('Does layers. {"agents":["layers"]}');
  });

  it('receives no examples when no skill has any, and a bounded number when all have many', async () => {
    const withoutExamples = createChat([routesTo(), says('Hi.')], {
      mapAgentOverrides: { skillLoaders: [layers] },
    });
    await withoutExamples.assistant.send('Hello');
    expect(withoutExamples.model.requests[0].messages).toHaveLength(1);

    const examples = `examples: [${Array(9).fill('x'.repeat(150))}]`;
    const otherAgents = Array.from({ length: 60 }, (_, index) =>
      createTextAgent(`a${index}`, examples),
    );
    const { assistant, model } = createChat([routesTo(), says('Hi.')], { otherAgents });
    await assistant.send('Hello');
    expect(JSON.stringify(model.requests[0].messages).length).toBeLessThan(limits.catalogueChars);
  });

  it('distinguishes skills with the same name', async () => {
    const duplicateAgent = createMapAgent({ id: 'duplicate', skillLoaders: [zoom, layers] }).agent;
    const { assistant } = createChat([routesTo('duplicate/layers'), says('None.')], {
      otherAgents: [duplicateAgent],
    });
    expect((await assistant.send('Any data?')).runs).toMatchObject([
      { agentId: 'duplicate', skill: { name: 'layers' } },
    ]);
  });

  it.each([
    ['Anything new?', smallModelSettings, ['weather']],
    ['Anything new?', {}, ['weather', 'maps']],
    ['Anything new, and where?', smallModelSettings, ['weather', 'maps']],
  ])('given agents but no parts for %j with %j, runs %j', async (request, settings, agents) => {
    const { assistant } = createChat(
      [routesTo('weather', 'maps'), ...agents.map(() => says('Done.'))],
      settings,
    );
    expect(getAgentIds(await assistant.send(request))).toEqual(agents);
  });

  it('assigns each part to its agent, including consecutive parts for one agent', async () => {
    const parts = [
      ['maps', 'A'],
      ['maps', 'B'],
      ['weather', 'C'],
      ['maps', 'D'],
      ['weather', 'E'],
    ];
    const { assistant } = createChat([routesToParts(parts), ...parts.map(() => says('Done.'))]);
    const { runs } = await assistant.send('A, B, C, D and E');
    expect(runs.map(({ agentId, task }) => [agentId, task])).toEqual(parts);
  });

  it.each([
    [{ agents: ['maps', 'maps'], tasks: ['A'] }, ['maps']],
    [{ agents: ['zoom', 'weather', 'zoom'] }, ['maps', 'weather']],
  ])('runs an agent that has the whole request only once, for %j', async (plan, agents) => {
    const { assistant } = createChat([
      says(JSON.stringify(plan)),
      ...zoomReplies,
      ...agents.slice(1).map(() => says('Two.')),
    ]);
    const { runs } = await assistant.send('A and B');
    expect(runs.map(({ agentId, task }) => [agentId, task])).toEqual(
      agents.map((id) => [id, 'A and B']),
    );
  });

  it('runs no task of a plan that exceeds the task limit', async () => {
    const parts = Array.from({ length: 9 }, (_, index) => ['weather', `Day ${index}`]);
    const reply = await createChat([routesToParts(parts)]).assistant.send('Nine days');
    expect(reply.errorCode).toBe('too-many-steps');
    expect(reply.runs ?? []).toEqual([]);
  });

  it.each([
    ['This is one for weather.', 'weather'],
    ['Not maps, but weather.', 'assistant'],
    ['None: weather does not fit.', 'assistant'],
  ])('accepts an id from the sentence %j only if it is unambiguous', async (text, agentId) => {
    const { assistant } = createChat([says(text), says('Done.')]);
    expect(getAgentIds(await assistant.send('Hm?'))).toEqual([agentId]);
  });

  it('matches only a complete id from an endpoint that ignores the schema', async () => {
    const { assistant } = createChat([says('{"agent":"maps-export"}'), says('Saved.')], {
      otherAgents: [createTextAgent('maps-export')],
    });
    expect(getAgentIds(await assistant.send('Save it'))).toEqual(['maps-export']);
  });

  it('ranks a large catalog by words when embed fails', async () => {
    const otherAgents = Array.from({ length: 300 }, (_, index) =>
      createTextAgent(`district-${index}-records`),
    );
    const registry = new SkillRegistry(
      otherAgents.map(({ id }) => ({ name: id, description: id, instructions: '' })),
    );
    const { assistant } = createChat([routesTo('maps'), ...zoomReplies], {
      otherAgents,
      mapAgentOverrides: { registry },
      embed: () => Promise.reject(new Error('offline')),
    });
    const problems = [];
    assistant.subscribe(({ type, error }) => type === 'problem' && problems.push(error.message));
    expect((await assistant.send('Fly there and land')).content).toBe('Oslo.');
    expect(problems).toEqual(['embed failed: offline']);
  });
});

describe('a single agent', () => {
  it('is forced to call load_skill when triggers of two skills tie', async () => {
    const { assistant, model } = createChat(
      [callsTool('load_skill', { name: 'zoom' }), ...zoomReplies],
      {
        ...smallModelSettings,
        otherAgents: [],
      },
    );
    await assistant.send('Fly the list');
    expect(model.requests.map(({ toolChoice }) => toolChoice?.name)).toEqual([
      'load_skill',
      'zoom_to',
      undefined,
    ]);
  });

  it.each([
    ['', false, false],
    ['', true, false],
    ['tool-choice: auto', true, false],
    ['tool-choice: required', false, true],
  ])('given %j and smallModel %s, forces a call: %s', async (line, smallModel, isForced) => {
    const skillLoaders = [createSkillLoader('zoom', 'zoom_to', `trigger: fly\n${line}`), layers];
    const { assistant, model } = createChat(zoomReplies, {
      otherAgents: [],
      mapAgentOverrides: { skillLoaders },
      smallModel,
    });
    await assistant.send('Fly to Oslo');
    expect(Boolean(model.requests[0].toolChoice)).toBe(isForced);
  });

  it('does not record a tool as done when its name only loaded its skill', async () => {
    const skillLoaders = [createSkillLoader('zoom-to', 'zoom_to'), layers];
    const { assistant, executedTools } = createChat([zoomReplies[0], says('Ready.')], {
      otherAgents: [],
      mapAgentOverrides: { skillLoaders },
    });
    const calls = getToolCalls(await assistant.send('Oslo'));
    expect(calls).toMatchObject([{ name: 'load_skill', args: { name: 'zoom-to' } }]);
    expect(executedTools).toEqual([]);
  });

  it('continues without a skill whose tools did not load', async () => {
    const { assistant } = createChat([says('Hi.')], {
      otherAgents: [],
      mapAgentOverrides: { toolLoaders: { zoom_to: () => Promise.reject(new Error('offline')) } },
    });
    expect((await assistant.send('Fly')).error).toContain('offline');
    expect((await assistant.send('Hello')).content).toBe('Hi.');
  });

  it('keeps its only skill active when learned skills exist', async () => {
    const registry = new SkillRegistry([{ name: 'tour', description: 'A tour.', learned: true }]);
    const { assistant } = createChat([says('Two.')], {
      otherAgents: [],
      mapAgentOverrides: { skillLoaders: [layers], registry },
    });
    expect((await assistant.send('Layers?')).runs[0].skill).toEqual({
      name: 'layers',
      reason: 'only-skill',
    });
  });

  it('fails on an empty reply even if an earlier step had text', async () => {
    const { assistant } = createChat(
      [[...says('Let me check.'), ...callsTool('list_layers')], says('')],
      {
        otherAgents: [],
      },
    );
    expect((await assistant.send('List them')).errorCode).toBe('endpoint-failed');
  });

  it('reports an AssistantError from runtimeContextLoader unchanged', async () => {
    const agents = [new SkillAgent(mapAgentOptions.navigation)];
    const reply = await new Assistant({ model: scriptedModel(), agents }).send('Zoom in');
    expect(reply.error).toMatch(/^There is no map/);
  });
});
