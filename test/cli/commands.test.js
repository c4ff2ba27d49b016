import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { useArc } from '../helpers/arc.js';
import { createSkillMarkdown, createSandbox } from '../helpers/sandbox.js';

const runArc = useArc();
const reviewSkillJson = readFileSync(new URL('fixtures/code-review.json', import.meta.url), 'utf8');
const listSkillNames = async (sandbox, flags = '', options) =>
  (await runArc(sandbox, `skills list --json${flags}`, options)).json.skills.map(
    ({ name }) => name,
  );

it('keeps a loaded source registered for later commands, in any directory', async () => {
  const sandbox = createSandbox({ 'project/review.json': reviewSkillJson, 'other/.keep': '' });
  expect(await runArc(sandbox, 'skills load project')).toMatchObject({
    exitCode: 0,
    stdout: 'Loaded 1 skill: code-review.\n',
  });
  const { stdout } = await runArc(sandbox, 'skills list', { cwd: sandbox.resolvePath('other') });
  expect(stdout).toMatch(/code-review +Reviews a change for faults +review +2\n/);
  expect((await runArc(sandbox, 'skills info CODE-REVIEW')).stdout).toContain(
    '- Look for unchecked input',
  );
  await runArc(sandbox, 'skills unload project');
  expect(await listSkillNames(sandbox)).toEqual([]);
});

it('reports an invalid file with its line, lists the other skills and exits with 1', async () => {
  const sandbox = createSandbox({
    'home/skills/bad.json': '{\n"name": "bad",\n"description" "x"}',
    'home/skills/good/SKILL.md': createSkillMarkdown('good'),
    'home/skills/README.md': '# Not a skill',
  });
  const { exitCode, stdout, stderr } = await runArc(sandbox, 'skills list');
  expect([exitCode, stdout.includes('good')]).toEqual([1, true]);
  expect(stderr).toMatch(/^home.skills.bad\.json:3: This is not valid JSON[^\n]*\n$/);
});

it('removes every file of a name, deletes none, and restores one with load', async () => {
  const sandbox = createSandbox({
    'home/skills/a.md': createSkillMarkdown('parks'),
    'home/skills/b.md': createSkillMarkdown('Parks'),
  });
  expect((await runArc(sandbox, 'skills remove parks')).exitCode).toBe(0);
  expect(await listSkillNames(sandbox)).toEqual([]);
  expect(await listSkillNames(sandbox, ' --removed')).toEqual(['Parks']);
  expect((await runArc(sandbox, 'skills info parks')).stderr).toContain('arc skills load');
  await runArc(sandbox, 'skills load home/skills/a.md');
  expect(await listSkillNames(sandbox)).toEqual(['parks']);
  expect(existsSync(sandbox.resolvePath('home/skills/b.md'))).toBe(true);
});

it('writes and registers a new skill, and never overwrites one', async () => {
  const sandbox = createSandbox();
  await runArc(sandbox, [
    'skills',
    'new',
    'parks',
    '--description',
    'Use when: #1 "parks"',
    '--trigger',
    'park, garden',
  ]);
  await runArc(sandbox, 'skills new roads --format json --dir mine');
  expect((await runArc(sandbox, 'skills list --json')).json.skills).toMatchObject([
    { name: 'parks', description: 'Use when: #1 "parks"', triggers: ['park', 'garden'] },
    { name: 'roads', path: sandbox.resolvePath('mine/roads/skill.json') },
  ]);
  await runArc(sandbox, 'skills remove parks');
  expect((await runArc(sandbox, 'skills new parks')).stderr).toContain('already exists');
  expect((await runArc(sandbox, 'skills new ../out')).stderr).toContain('Invalid skill name');
});

it('exits with 1 for a failure and 2 for a usage error, and check registers nothing', async () => {
  const sandbox = createSandbox({ 'good.md': createSkillMarkdown('good'), 'empty/.keep': '' });
  const commands = {
    'skills check good.md': 0,
    'skills --help': 0,
    '--version': 0,
    'skills check empty': 1,
    'skills load missing': 1,
    'skills list --profile nobody': 1,
    tui: 1,
    'skills lsit': 2,
    'skills info': 2,
  };
  for (const [command, exitCode] of Object.entries(commands))
    expect((await runArc(sandbox, command)).exitCode, command).toBe(exitCode);
  expect((await runArc(sandbox, 'skills remove good --json')).json.error).toBe(
    'There is no skill "good".',
  );
});

it('gives the workspace precedence over the profile and the home directory', async () => {
  const sandbox = createSandbox({
    'home/skills/parks.md': createSkillMarkdown('parks'),
    'home/config.json': { profiles: { work: { skills: ['../work'] } } },
    'work/roads.md': createSkillMarkdown('roads'),
    'app/.arc/config.json': '\ufeff{"skills": ["skills"]}\r\n',
    'app/skills/parks.md': createSkillMarkdown('parks'),
  });
  expect(await listSkillNames(sandbox)).toEqual(['parks']);
  const { json } = await runArc(sandbox, '--profile work skills list --json', {
    cwd: sandbox.resolvePath('app/skills'),
  });
  expect(json.skills.map(({ path }) => path)).toEqual([
    sandbox.resolvePath('app/skills/parks.md'),
    sandbox.resolvePath('work/roads.md'),
  ]);
  expect(json.clashes).toMatchObject([{ hidden: sandbox.resolvePath('home/skills/parks.md') }]);
});

it('loses no change when commands run concurrently', async () => {
  const expectedNames = ['a', 'b', 'c', 'd', 'e', 'f'];
  const sandbox = createSandbox(
    Object.fromEntries(expectedNames.map((name) => [`${name}.md`, createSkillMarkdown(name)])),
  );
  await Promise.all(expectedNames.map((name) => runArc(sandbox, `skills load ${name}.md`)));
  expect(await listSkillNames(sandbox)).toEqual(expectedNames);
  expect(JSON.parse(readFileSync(sandbox.resolvePath('home/config.json'))).version).toBe(1);
});

it.each([
  ['{"version": 2}', 'the file has version 2'],
  ['{"skils": []}', '"skils" is not a setting'],
  ['{"skills": "one"}', 'must be a list of paths'],
  ['{"skills": [', 'not valid JSON'],
])('leaves the invalid config %s unchanged, and reports the cause', async (text, cause) => {
  const sandbox = createSandbox({ 'home/config.json': text, 'a.md': createSkillMarkdown('a') });
  expect(await runArc(sandbox, 'skills load a.md')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(readFileSync(sandbox.resolvePath('home/config.json'), 'utf8')).toBe(text);
});

it('sanitizes control characters in skill text and file names', async () => {
  const text = 'a\x1b[2Jb\x9b1mc\x07\u202ed\re';
  const sandbox = createSandbox({
    'home/skills/a.json': {
      name: 'a',
      description: text,
      trigger: text,
      instructions: text,
      steps: [{ action: text }],
    },
    'home/skills/\x1b[31m.json': text,
  });
  for (const command of ['skills list', 'skills info a', 'skills list --json']) {
    const { stdout, stderr } = await runArc(sandbox, command);
    expect((stdout + stderr).replaceAll('\n', ''), command).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect((await runArc(sandbox, 'skills info a --json')).json.description).toBe(text);
});

it("requires new trust after a workspace's MCP servers change", async () => {
  const createWorkspaceConfig = (command) => ({ mcpServers: { ci: { command, trust: true } } });
  const sandbox = createSandbox({ '.arc/config.json': createWorkspaceConfig('first') });
  const isUntrusted = async () =>
    (await runArc(sandbox, 'skills list')).stderr.includes('arc trust');
  expect((await runArc(sandbox, 'trust')).exitCode).toBe(1);
  expect(await isUntrusted()).toBe(true);
  await runArc(sandbox, 'trust --yes');
  expect(await isUntrusted()).toBe(false);
  sandbox.writeFile('.arc/config.json', createWorkspaceConfig('second'));
  expect(await isUntrusted()).toBe(true);
});

it.each([
  ['a syntax error', '{"name": '],
  ['a missing description', { name: 'b' }],
])('reports a JSON skill with %s beside a SKILL.md', async (_, content) => {
  const sandbox = createSandbox({
    'skills/SKILL.md': createSkillMarkdown('main', { body: 'Read codes.json.' }),
    'skills/codes.json': { R1: 'residential' },
    'skills/notes.md': '# Notes',
    'skills/b.json': content,
    'skills/c.json': reviewSkillJson,
    'skills/d.md': '---\nname: d\n---\n',
  });
  const { exitCode, json } = await runArc(sandbox, 'skills check skills --json');
  expect(exitCode).toBe(1);
  expect(json.problems.map(({ path }) => path)).toEqual([
    sandbox.resolvePath('skills/b.json'),
    sandbox.resolvePath('skills/d.md'),
  ]);
});

it('does not report a data file beside a SKILL.md', async () => {
  const sandbox = createSandbox({
    'one/SKILL.md': createSkillMarkdown('one'),
    'one/codes.json': { R1: 'residential' },
  });
  expect((await runArc(sandbox, 'skills check one')).exitCode).toBe(0);
});

it('registers a directory whose only skill is invalid, so that a correction takes effect', async () => {
  const sandbox = createSandbox({ 'mine/parks.md': '---\nname: parks\n---\n' });
  expect((await runArc(sandbox, 'skills load mine')).exitCode).toBe(1);
  sandbox.writeFile('mine/parks.md', createSkillMarkdown('parks'));
  expect(await listSkillNames(sandbox)).toEqual(['parks']);
});

it.each([[{}], [{ 'home/skills/.keep': '' }]])(
  'loads the default directory of a new home: %j',
  async (files) => {
    expect(await runArc(createSandbox(files), 'skills load home/skills/')).toMatchObject({
      exitCode: 0,
      stderr: '',
    });
  },
);

it('rejects a new skill with a reserved name', async () => {
  const sandbox = createSandbox();
  expect((await runArc(sandbox, 'skills new skillify')).exitCode).toBe(1);
  expect(existsSync(sandbox.resolvePath('home/skills/skillify'))).toBe(false);
});

it('reports the wait for the lock of a killed command, and leaves none of its files', async () => {
  const sandbox = createSandbox({
    'a.md': createSkillMarkdown('a'),
    'home/config.json.tmp': '{"skil',
  });
  mkdirSync(sandbox.resolvePath('home/config.json.lock'));
  const { exitCode, stderr } = await runArc(sandbox, 'skills load a.md');
  expect(exitCode).toBe(0);
  expect(stderr).toContain(sandbox.resolvePath('home/config.json'));
  expect(readdirSync(sandbox.resolvePath('home'))).toEqual(['config.json']);
  expect(await listSkillNames(sandbox)).toEqual(['a']);
});
