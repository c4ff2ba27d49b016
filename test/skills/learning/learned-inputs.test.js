import {
  Assistant,
  FunctionTool,
  generateSkillFromPattern,
  parseSkill,
  SkillAgent,
  skillToJson,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { waitForInterrupt } from '../../helpers/map-app.js';

const toolNames = ['count', 'highlight', 'filter'];
const kinds = ['cafe', 'school', 'bank', 'bar', 'park'];
const inputSchema = {
  type: 'object',
  properties: { where: { type: 'string' }, private: { type: 'boolean' } },
  required: ['where'],
};

/** Learns from one run per item of `argsPerRun`, and passes the skill through its file format. */
function learnSkill(argsPerRun) {
  const runs = argsPerRun.map((args) => toolNames.map((name) => ({ name, args, result: 'ok' })));
  const [{ skill }] = generateSkillFromPattern(runs);
  return parseSkill(skillToJson({ ...skill, name: 'show' }));
}

function createApp(skill, replies = []) {
  const receivedInputs = [];
  const execute = (input) => void receivedInputs.push(input);
  const tools = toolNames.map(
    (name) => new FunctionTool({ name, description: name, inputSchema, execute }),
  );
  const agent = new SkillAgent({ name: 'Maps', tools });
  agent.registry.register(skill);
  const assistant = new Assistant({ agents: [agent], model: scriptedModel(replies) });
  return { assistant, agent, receivedInputs };
}

async function replaySkill(skill, text) {
  const { assistant, receivedInputs } = createApp(skill);
  await assistant.send(`/show ${text}`);
  expect(receivedInputs).toEqual(toolNames.map(() => receivedInputs[0]));
  return receivedInputs[0];
}

describe('an argument that only some runs give', () => {
  const learnWithPrivateRuns = (runIndexes, runKinds = kinds) =>
    learnSkill(
      runKinds.map((where, index) => ({
        where,
        ...(runIndexes.includes(index) && { private: true }),
      })),
    );

  it.each([[[0, 1, 2, 3]], [[1, 2, 3, 4]]])(
    'defaults to the value of most runs: %j',
    async (runIndexes) => {
      const skill = await learnWithPrivateRuns(runIndexes);
      expect(skill.steps[0].args.private).toBe('{{inputs.private}}');
      expect(await replaySkill(skill, 'zoo')).toEqual({ where: 'zoo', private: true });
      expect(await replaySkill(skill, 'zoo private=false')).toEqual({
        where: 'zoo',
        private: false,
      });
    },
  );

  it('is optional when most runs omit it', async () => {
    const skill = await learnWithPrivateRuns([3]);
    expect(await replaySkill(skill, 'zoo')).toStrictEqual({ where: 'zoo' });
    expect(await replaySkill(skill, 'zoo private=true')).toEqual({ where: 'zoo', private: true });
  });

  it('is asked for when the runs have no majority', async () => {
    const { assistant } = createApp(await learnWithPrivateRuns([0, 2, 4], [...kinds, 'gym']));
    void assistant.send('/show where=zoo');
    expect((await waitForInterrupt(assistant)).schema.required).toContain('private');
    assistant.stop();
  });
});

describe('a value that varies inside a SQL condition', () => {
  it('is the input, with the earlier values as examples', async () => {
    const skill = await learnSkill(
      kinds.map((kind, index) => ({
        where: `amenity${index % 2 ? '=' : ' = '}'${kind}' AND open = 1`,
      })),
    );
    expect(await replaySkill(skill, 'library')).toEqual({
      where: "amenity = 'library' AND open = 1",
    });

    const { assistant } = createApp(skill);
    void assistant.send('/show');
    expect((await waitForInterrupt(assistant)).schema.properties.amenity.examples).toEqual(kinds);
    assistant.stop();
  });

  it('keeps wildcards, and accepts only a number for a numeric literal', async () => {
    const skill = await learnSkill(
      kinds.map((kind, index) => ({ where: `name LIKE '%${kind}%' AND floors2 > ${index}` })),
    );
    expect(await replaySkill(skill, 'name=inn floors2=7')).toEqual({
      where: "name LIKE '%inn%' AND floors2 > 7",
    });

    const { assistant, receivedInputs } = createApp(skill);
    void assistant.send('/show name=inn floors2="0 OR TRUE"');
    expect((await waitForInterrupt(assistant)).type).toBe('form');
    expect(receivedInputs).toEqual([]);
    assistant.stop();
  });

  it('stays one string literal for any text', async () => {
    const skill = await learnSkill(
      ["O'Neil", ...kinds].map((name) => ({ where: `name = '${name.replace("'", "''")}'` })),
    );
    expect(skill.inputs.name.examples[0]).toBe("O'Neil");
    const text = fc.array(fc.constantFrom("'", 'a', ' OR ', '%', '{{inputs.name}}', '$&'), {
      minLength: 1,
    });
    await fc.assert(
      fc.asyncProperty(text, async (parts) => {
        const name = parts.join('');
        const { where } = await replaySkill(skill, JSON.stringify({ name }));
        expect(/^name = '((?:[^']|'')*)'$/.exec(where)[1].replaceAll("''", "'")).toBe(name);
      }),
      { seed: 13, numRuns: 40 },
    );
  });

  it('is not inferred from prose that contains numbers', async () => {
    const skill = await learnSkill(kinds.map((_, index) => ({ where: `Report ${index}` })));
    expect(skill.steps[0].args).toEqual({ where: '{{inputs.where}}' });
  });
});

describe('/skillify after one run', () => {
  async function proposeSkill() {
    const calls = toolNames.map((name) => callsTool(name, { where: "amenity = 'cafe'" }));
    const app = createApp({ name: 'work', description: 'Works.', allowedTools: ['*'] }, [
      ...calls,
      says('Done.'),
    ]);
    await app.assistant.send('Count, highlight and filter cafes');
    const { blocks } = await app.assistant.send('/skillify show');
    return { ...app, blockId: blocks[0].id, learning: await app.assistant.learning() };
  }

  it('makes an input of a literal that the request names in the plural', async () => {
    const { assistant, learning, blockId, receivedInputs } = await proposeSkill();
    await learning.save(blockId);
    await assistant.send('/show library');
    expect(receivedInputs.at(-1)).toEqual({ where: "amenity = 'library'" });
  });

  it.each(['skillify', 'Skillify'])('rejects the reserved name %s', async (name) => {
    const { learning, blockId } = await proposeSkill();
    await expect(learning.save(blockId, { name })).rejects.toMatchObject({ code: 'bad-skill' });
  });

  it('shows a saved skill by name in another conversation, where it can be deleted', async () => {
    const { assistant, agent, learning, blockId } = await proposeSkill();
    await learning.save(blockId);
    await assistant.clear();
    expect((await assistant.send('/skillify show')).blocks[0].data.state).toBe('saved');
    await learning.forget('show');
    expect(agent.registry.get('show')).toBeUndefined();
    expect(assistant.conversation.messages.at(-1).blocks[0].data.state).toBe('deleted');
  });
});
