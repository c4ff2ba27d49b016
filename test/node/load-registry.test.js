import { readFileSync, symlinkSync } from 'node:fs';
import { Validator } from '@cfworker/json-schema';
import { configure, parseSkill, skillToJson } from 'assistant-shell';
import { findSkills, loadRegistry } from 'assistant-shell/node';
import fc from 'fast-check';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { applyDefaults } from '../../src/models/settings.js';
import { createSkillMarkdown, createSandbox } from '../helpers/sandbox.js';

afterEach(() => {
  configure({ mcpServers: undefined });
  vi.restoreAllMocks();
});

it("loads the registry and the user's MCP servers, but not an untrusted workspace's", async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { options } = createSandbox({
    'home/config.json': { mcpServers: { ci: { command: 'mine' }, docs: { command: 'from-arc' } } },
    'home/skills/parks.md': createSkillMarkdown('parks', { frontMatter: 'trigger: garden' }),
    '.arc/config.json': {
      mcpServers: { ci: { command: 'theirs', trust: true }, more: { command: 'x' } },
    },
  });
  configure({ mcpServers: { docs: { command: 'from-app' } } });
  const registry = await loadRegistry(options);
  expect(registry.findByTrigger('A garden?')).toMatchObject([{ name: 'parks' }]);
  expect(applyDefaults().mcpServers).toEqual({
    ci: { command: 'mine' },
    docs: { command: 'from-app' },
  });
  expect(warn.mock.calls.join()).toContain('arc trust');
});

it('rejects trustedWorkspaces in a workspace config', async () => {
  const { options } = createSandbox({
    '.arc/config.json': { trustedWorkspaces: {}, mcpServers: { ci: { command: 'x' } } },
  });
  const problems = [];
  await loadRegistry({ ...options, onProblem: ({ reason }) => problems.push(reason) });
  expect(applyDefaults().mcpServers).toEqual({});
  expect(problems.join()).toContain('"trustedWorkspaces" is not a setting here');
});

it('watches for changes, even if the home directory does not exist yet', async () => {
  const { options, writeFile } = createSandbox();
  const abortController = new AbortController();
  onTestFinished(() => abortController.abort());
  const registry = await loadRegistry({ ...options, watch: abortController.signal });
  const listSkillNames = () => registry.list().map(({ name }) => name);
  for (const name of ['parks', 'roads', 'trees']) {
    writeFile('home/skills/one/SKILL.md', createSkillMarkdown(name));
    await expect.poll(listSkillNames, { timeout: 20_000 }).toEqual([name]);
  }
});

it("reads a skill's own files, and no hidden, outside or other skill's file", async () => {
  const { resolvePath } = createSandbox({
    'secret.txt': 'outside',
    'skills/parks/SKILL.md': createSkillMarkdown('parks'),
    'skills/parks/references/hours.md': 'Until dusk.',
    'skills/parks/.env': 'hidden',
    'skills/parks/.git/config': 'hidden',
    'skills/parks/cases.yaml': 'answers',
    'skills/parks/logo.png': Buffer.from([137, 80, 0, 255]),
    'skills/parks/inner/SKILL.md': createSkillMarkdown('inner'),
    'skills/parks/inner/notes.md': 'inner',
    'skills/parks-two/SKILL.md': createSkillMarkdown('parks-two'),
    'skills/parks-two/notes.md': 'sibling',
  });
  const links = {
    'out.txt': '../../secret.txt',
    up: '..',
    'env.txt': '.env',
    'hours.md': 'references/hours.md',
  };
  for (const [name, target] of Object.entries(links))
    symlinkSync(target, resolvePath('skills/parks', name));

  const { skills, problems } = findSkills(resolvePath('skills'));
  expect([skills.map(({ name }) => name), problems]).toEqual([['parks', 'inner', 'parks-two'], []]);
  const { files } = skills[0];
  expect(await files.list()).toEqual(['hours.md', 'references/hours.md']);
  expect(await files.read('./references/hours.md')).toBe('Until dusk.');
  const rejectedPaths = [
    '../../secret.txt',
    '..\\..\\secret.txt',
    resolvePath('secret.txt'),
    'out.txt',
    'env.txt',
    '.env',
    '.git/config',
    'cases.yaml',
    'inner/notes.md',
    '../parks-two/notes.md',
    'up/parks-two/notes.md',
  ];
  for (const path of rejectedPaths)
    await expect(files.read(path), path).rejects.toThrow('is not a file of this skill');
});

it('exposes only the mentioned files, and no other skill, in a shared directory', async () => {
  const { resolvePath } = createSandbox({
    'downloads/SKILL.md': createSkillMarkdown('parks', {
      body: 'See `hours.txt` and [this](roads.md).',
    }),
    'downloads/hours.txt': 'Until dusk.',
    'downloads/taxes.txt': 'private',
    'downloads/roads.md': createSkillMarkdown('roads'),
  });
  expect(await findSkills(resolvePath('downloads/SKILL.md')).skills[0].files.list()).toEqual([
    'hours.txt',
  ]);
});

it('publishes a schema that agrees with the parser', async () => {
  const readJson = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));
  const validator = new Validator(readJson('../../schema/skill.schema.json'), '7');
  const texts = ['one', ['one', 'two'], [], { not: 'text' }, [['deep']]];
  const step = fc.constantFrom(
    'go',
    { tool: 't', args: { a: 1 } },
    { action: 'read', target: 'x' },
    { tool: 1 },
    { args: [] },
    7,
  );
  const fields = {
    name: fc.constantFrom('parks', 'Parc été', ' ', 'two\nlines', 'x'.repeat(201), ['list']),
    description: fc.constantFrom('Finds parks.', 'Two\nlines.', ''),
    instructions: fc.constantFrom(...texts),
    trigger: fc.constantFrom(...texts),
    'allowed-tools': fc.constantFrom(...texts),
    'tool-choice': fc.constantFrom('auto', 'required', 'never'),
    steps: fc.oneof(fc.array(step, { maxLength: 2 }), fc.constant({})),
  };
  const base = readJson('../cli/fixtures/code-review.json');
  const change = fc.oneof(
    ...Object.entries(fields).map(([key, value]) =>
      fc.option(value, { nil: undefined }).map((fieldValue) => [key, fieldValue]),
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 3 }), async (changes) => {
      const text = JSON.stringify({ ...base, ...Object.fromEntries(changes) });
      const skill = await parseSkill(text).catch(() => undefined);
      expect(validator.validate(JSON.parse(text)).valid).toBe(Boolean(skill));
      if (skill) expect(validator.validate(JSON.parse(skillToJson(skill))).valid).toBe(true);
    }),
    { seed: 5, numRuns: 1000 },
  );
});
