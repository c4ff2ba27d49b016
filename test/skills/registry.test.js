import { parseSkill, SkillRegistry } from 'assistant-shell';
import { describe, expect, it } from 'vitest';

describe('SkillRegistry', () => {
  const createDefinition = (name, trigger) => ({
    name,
    description: name,
    instructions: ['Go'],
    trigger,
  });
  const registry = new SkillRegistry([
    createDefinition('walk', 'walk'),
    createDefinition('time', ['walk time', 'área']),
    createDefinition('flood', '洪水'),
    createDefinition('code', 'C++'),
  ]);

  it.each([
    ['A ten-minute WALK?', ['walk']],
    ['the sidewalk is for walkers', []],
    ['show the walk-time', ['time', 'walk']],
    ['el AREA', ['time']],
    ['この洪水区域', ['flood']],
    ['plan C', []],
  ])('finds triggers in %j as whole words', (text, names) => {
    expect(registry.findByTrigger(text).map(({ name }) => name)).toEqual(names);
  });

  it('normalizes an object in the same way as its JSON', async () => {
    const file = {
      name: 'a',
      description: 'b',
      instructions: ['Go'],
      'allowed-tools': 'x y',
      'tool-choice': 'required',
      trigger: 'flood, high water',
    };
    expect(new SkillRegistry().register(file)).toMatchObject(
      await parseSkill(JSON.stringify(file)),
    );
  });

  it('replaces a skill of the same name, and notifies subscribers of each change', () => {
    const changes = [];
    const skills = new SkillRegistry([createDefinition('Walk', 'old')]);
    skills.subscribe(({ type, skill, replaced }) =>
      changes.push([type, skill.name, replaced?.name]),
    );
    skills.register(createDefinition('walk', 'new'));
    expect([
      skills.size,
      skills.findByTrigger('old').length,
      skills.findByTrigger('new').length,
    ]).toEqual([1, 0, 1]);
    expect([skills.unregister('WALK'), skills.unregister('walk')]).toEqual([true, false]);
    expect(changes).toEqual([
      ['registered', 'walk', 'Walk'],
      ['unregistered', 'walk', undefined],
    ]);
  });
});
