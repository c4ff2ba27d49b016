import { generateSkillFromPattern, parseSkill, skillToJson } from 'assistant-shell';
import { describe, expect, it } from 'vitest';
import { waitForInterrupt } from '../../helpers/map-app.js';
import { createMemoryStorage } from '../../helpers/memory-storage.js';
import {
  createActions,
  createWorkflowApp,
  findProposal,
  learnedSteps,
  towns,
} from '../../helpers/workflow-app.js';

describe('generateSkillFromPattern', () => {
  it('turns varying values into inputs, and values from results into references', () => {
    expect(generateSkillFromPattern(towns.map(createActions))).toMatchObject([
      { occurrences: 5, skill: { steps: learnedSteps } },
    ]);
  });

  it('proposes one skill for one long repetition, not its parts and rotations', () => {
    expect(
      generateSkillFromPattern([...towns, ...towns, ...towns].flatMap(createActions)),
    ).toMatchObject([{ occurrences: 15 }]);
  });

  it('proposes nothing from work that was rare or that failed', () => {
    expect(generateSkillFromPattern(towns.slice(1).map(createActions))).toEqual([]);
    expect(
      generateSkillFromPattern(
        towns.map((town) => ({ actions: createActions(town), success: false })),
      ),
    ).toEqual([]);
    expect(
      generateSkillFromPattern(
        towns.map((town) =>
          createActions(town).with(2, { name: 'publish', result: 'Error: refused' }),
        ),
      ),
    ).toEqual([]);
    expect(generateSkillFromPattern([])).toEqual([]);
  });
});

describe('in the chat', () => {
  it('proposes a skill on the fifth run, which replays without a model and still requires approval', async () => {
    const storage = createMemoryStorage();
    const first = createWorkflowApp({ storage });
    const proposals = [];
    for (const town of towns) proposals.push(await first.runWorkflow(town));
    expect(proposals.map(Boolean)).toEqual([false, false, false, false, true]);
    expect(first.agent.registry.size).toBe(0);

    const learning = await first.assistant.learning();
    await expect(learning.save(proposals[4].id, { name: 'work' })).rejects.toMatchObject({
      code: 'bad-skill',
      subcode: 'skill-name-taken',
    });
    const saved = await learning.save(proposals[4].id, { name: 'share town' });
    expect(first.agent.registry.get('share-town')).toEqual({
      ...(await parseSkill(skillToJson(saved))),
      learned: true,
    });

    const { assistant, model, executedTools } = createWorkflowApp({ storage });
    const replyPromise = assistant.send('/share-town San José');
    assistant.answer(true, (await waitForInterrupt(assistant)).id);
    expect((await replyPromise).content).toBe('Published.');
    expect(executedTools).toEqual([
      ['find', { town: 'San José' }],
      ['buffer', { id: 'id-San José', meters: 500 }],
      ['publish', { title: 'San José' }],
    ]);
    expect(model.requests).toEqual([]);
  });

  it("unregisters one user's learned skills when the storage key changes", async () => {
    const [first, second] = [createMemoryStorage(), createMemoryStorage()];
    const { assistant, runWorkflow } = createWorkflowApp({ persist: 'first', storage: first });
    await runWorkflow('Oslo');
    await (
      await assistant.learning()
    ).save(findProposal(await assistant.send('/skillify mine')).id);
    const hasLearnedCommand = async () =>
      (await assistant.commands()).some(({ text }) => text === '/mine');
    assistant.update({ persist: 'second', storage: second });
    expect(await hasLearnedCommand()).toBe(false);
    assistant.update({ persist: 'first', storage: first });
    expect(await hasLearnedCommand()).toBe(true);
  });

  it('remembers a dismissal', async () => {
    const storage = createMemoryStorage();
    const first = createWorkflowApp({ storage });
    let proposal;
    for (const town of towns) proposal = await first.runWorkflow(town);
    await (await first.assistant.learning()).dismiss(proposal.id);

    const second = createWorkflowApp({ storage });
    await second.assistant.clear();
    for (const town of towns) expect(await second.runWorkflow(town)).toBeUndefined();
  });

  it("proposes a single run on request, with the values in the user's message as inputs", async () => {
    const { assistant, runWorkflow } = createWorkflowApp();
    expect((await assistant.send('Save that as a skill')).error).toContain('nothing to save');
    await runWorkflow('Oslo');
    expect(
      findProposal(await assistant.send('Please save that as a skill called sharer.')).data.skill,
    ).toMatchObject({ name: 'sharer', steps: learnedSteps });
  });
});
