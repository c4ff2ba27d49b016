import { readFileSync } from 'node:fs';
import { callsTool, says, startMockEndpoint } from 'assistant-shell/testing';
import { expect, it, onTestFinished } from 'vitest';
import { sourceAliases } from '../../scripts/source-aliases.js';
import { useArc } from '../helpers/arc.js';
import { createSkillMarkdown, createSandbox } from '../helpers/sandbox.js';

const runArc = useArc();
const readFixture = (name) =>
  readFileSync(new URL(`fixtures/parks/${name}`, import.meta.url), 'utf8');
const createParksSandbox = (extraFiles) =>
  createSandbox({
    'parks/SKILL.md': readFixture('SKILL.md'),
    'parks/cases.yaml': readFixture('cases.yaml'),
    ...extraFiles,
  });

async function startEndpoint(replies) {
  const mock = await startMockEndpoint(replies);
  onTestFinished(() => mock.close());
  return { ...mock, baseUrlFlag: `--base-url ${mock.baseUrl}` };
}

function replyCorrectly({ body: { messages } }) {
  const { role, content } = messages.at(-1);
  if (role === 'tool')
    return says(
      /declined/.test(content) ? 'It stays open.' : 'It has the Rose Garden, of 1.5 hectares.',
    );
  return /Close it/.test(content)
    ? callsTool('close_park', { name: 'Rose Garden' })
    : callsTool('find_parks', { district: 'fontvieille' });
}

const listFailures = ({ json }) =>
  json.cases.flatMap(({ runs }) => runs.flatMap(({ failures }) => failures));

it('runs cases with repeats, and reports them by case and by tag', async () => {
  const { baseUrlFlag } = await startEndpoint(replyCorrectly);
  const { exitCode, stdout } = await runArc(
    createParksSandbox(),
    `skills test --repeat 2 ${baseUrlFlag}`,
  );
  expect(stdout).toMatch(/ok +Which parks are in Fontvieille\? +2\/2 +2\.0/);
  expect(stdout).toMatch(/ok +held-out +2\/2 +4\.0/);
  expect(stdout).toContain('4 of 4 runs passed (100%). 12 model calls');
  expect(exitCode).toBe(0);
});

it('selects by tag, and fails when nothing is selected', async () => {
  const { baseUrlFlag } = await startEndpoint(replyCorrectly);
  const listCaseNames = async (flags) =>
    (
      await runArc(createParksSandbox(), `skills test --json ${flags} ${baseUrlFlag}`)
    ).json.cases?.map(({ name }) => name);
  expect(await listCaseNames('--tag held-out')).toEqual(['A declined closure does not happen']);
  expect(await listCaseNames('--skip-tag held-out')).toEqual(['Which parks are in Fontvieille?']);
  expect(await runArc(createParksSandbox(), 'skills test --tag heldout')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Tags: held-out'),
  });
  expect(
    await runArc(createParksSandbox(), `skills test --skip-tag heldout ${baseUrlFlag}`),
  ).toMatchObject({
    exitCode: 1,
    stdout: '',
  });
});

it('reports a diff for each failed expectation, also as JUnit', async () => {
  const wrongReplies = [
    callsTool('find_parks', { district: 'Larvotto' }),
    callsTool('find_parks', { district: '<b>' }),
    says('Try Central Park, 12 minutes away.'),
  ];
  const { baseUrlFlag } = await startEndpoint([...wrongReplies, ...wrongReplies]);
  const sandbox = createParksSandbox();
  const result = await runArc(sandbox, `skills test --json --grep which ${baseUrlFlag}`);
  const failures = listFailures(result);
  expect(result.exitCode).toBe(1);
  expect(failures.map(({ check }) => check)).toEqual([
    'calls',
    'contains',
    'grounded',
    'max-model-calls',
  ]);
  expect(failures[0].diff).toContain(
    '- find_parks({"district":"Fontvieille"})\n+ find_parks({"district":"Larvotto"})',
  );
  expect(failures[2].expected).toEqual(['a source for: 12, Central, Park']);

  expect(
    (
      await runArc(
        sandbox,
        `skills test --grep which --min-pass 0 --output out/junit.xml ${baseUrlFlag}`,
      )
    ).exitCode,
  ).toBe(0);
  const xml = readFileSync(sandbox.resolvePath('out/junit.xml'), 'utf8');
  expect(xml).toContain('<testsuites tests="1" failures="1"');
  expect(xml).toContain('&#60;b&#62;');
});

it('fails on a forbidden tool, an unanswered interrupt and an unused answer', async () => {
  const closeCall = callsTool('close_park', { name: 'x' });
  const { baseUrlFlag } = await startEndpoint([
    closeCall,
    says('Done.'),
    closeCall,
    closeCall,
    says('Hello.'),
  ]);
  const sandbox = createParksSandbox({
    'parks/cases.yaml': {
      tools: { close_park: { approval: true, result: 'Closed.' } },
      cases: [
        {
          request: 'a',
          answers: [true],
          expect: { never: 'close_park', lacks: 'done', agent: 'other' },
        },
        { request: 'b' },
        { request: 'c', answers: ['perhaps'] },
        { request: 'd', answers: [true] },
      ],
    },
  });
  const failures = listFailures(await runArc(sandbox, `skills test --json ${baseUrlFlag}`));
  expect(failures.map(({ check, expected }) => `${check}: ${expected}`)).toEqual([
    'agent: other',
    'never: no run of close_park',
    'lacks: an answer without "done"',
    'answers: no further question',
    'answers: a valid answer',
    'answers: a question to answer with true',
  ]);
});

it('replays without a model, and reports what changed when a recording is stale', async () => {
  const { baseUrlFlag, requests } = await startEndpoint(replyCorrectly);
  const sandbox = createParksSandbox();
  expect((await runArc(sandbox, 'skills test --replay')).stdout).toContain(
    'This case has no recording',
  );
  await runArc(sandbox, `skills test --record --tag held-out ${baseUrlFlag}`, {
    env: { ARC_API_KEY: 'the-key' },
  });
  await runArc(sandbox, `skills test --record --skip-tag held-out ${baseUrlFlag}`);
  const recorded = readFileSync(sandbox.resolvePath('parks/cases.recording.json'), 'utf8');
  expect([requests[0].headers.authorization, recorded.includes('the-key')]).toEqual([
    'Bearer the-key',
    false,
  ]);
  expect((await runArc(sandbox, 'skills test --replay --repeat 2')).stdout).toContain(
    '4 of 4 runs passed',
  );
  expect(requests).toHaveLength(6);

  await runArc(sandbox, `skills test --record ${(await startEndpoint([])).baseUrlFlag}`);
  expect(readFileSync(sandbox.resolvePath('parks/cases.recording.json'), 'utf8')).toBe(recorded);

  sandbox.writeFile('parks/cases.yaml', readFixture('cases.yaml').replace('1.46', '1.47'));
  expect((await runArc(sandbox, 'skills test --replay')).stdout).toContain(
    'model call 2: message 3, the result of find_parks, changed',
  );
  sandbox.writeFile('parks/SKILL.md', `${readFixture('SKILL.md')}Be brief.`);
  expect(await runArc(sandbox, 'skills test --replay --min-pass 0')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('the system prompt changed'),
  });
  sandbox.writeFile('parks/cases.recording.json', recorded.replace('"version": 1', '"version": 2'));
  expect((await runArc(sandbox, 'skills test --replay')).stderr).toContain('has version 2');
});

it('loads a TypeScript app with Vite imports, withholds its API key from another endpoint, and replays its embeddings', async () => {
  const { baseUrlFlag, requests } = await startEndpoint([callsTool('count'), says('There are 7.')]);
  const sandbox = createSandbox({
    'vite.config.js': `export default { resolve: { alias: { 'assistant-shell': ${JSON.stringify(sourceAliases[0].replacement)} } } };`,
    'skills/count/SKILL.md': createSkillMarkdown('count', { frontMatter: 'allowed-tools: count' }),
    'skills/other/SKILL.md': createSkillMarkdown('other'),
    'skills/count/cases.yaml': {
      app: '../../app.ts',
      cases: [
        {
          request: 'count them',
          expect: {
            agent: 'counter',
            skill: 'count',
            calls: ['count'],
            contains: 7,
            grounded: true,
          },
        },
      ],
    },
    'number.txt': '7',
    'app.ts': `
      import { configure, FunctionTool, SkillAgent } from 'assistant-shell';
      import registry from './skills?skills';
      console.log('noise');
      setInterval(() => {}, 1000);
      configure({ baseUrl: '/api/llm', apiKey: 'own-key' });
      const execute = async (): Promise<string> => (await import('./number.txt?raw')).default;
      export default () => ({
        embed: async (texts: string[]) => texts.map((text) => (/count/.test(text) ? [1, 0] : [0, 1])),
        agents: [new SkillAgent({ name: 'Counter', registry, tools: [new FunctionTool({ name: 'count', description: '', execute })] })],
      });`,
  });
  const recorded = await runArc(sandbox, `skills test --json --record ${baseUrlFlag}`);
  expect(recorded.json).toMatchObject({ summary: { passed: 1, modelCalls: 2 } });
  expect(requests[0].headers.authorization).toBeUndefined();
  expect((await runArc(sandbox, 'skills test --json --replay')).json.summary.passed).toBe(1);
});

it('ends a case at its timeout', async () => {
  const { baseUrlFlag } = await startEndpoint(() => new Promise(() => {}));
  const result = await runArc(
    createParksSandbox(),
    `skills test --json --grep which --timeout 1 ${baseUrlFlag}`,
  );
  expect(listFailures(result)).toMatchObject([{ check: 'timeout' }]);
});

it.each([
  [
    'cases:\n  - request: hi\n    expect: { contain: x }',
    'cases.yaml: case 1 expect/contain: There is no such key.\n',
  ],
  [
    'cases:\n  - request: hi\n    expect: { grounded: 3 }',
    'case 1 expect/grounded: Instance type "number" is invalid. Expected "boolean".\n',
  ],
  ['cases:\n  - request: hi\n   bad: [', 'cases.yaml:3: This is not valid YAML'],
  ['cases:\n  - name: nothing', 'either "request"'],
  ['cases:\n  - request: hi\n    expect: { contains: /(/ }', 'Invalid regular expression'],
  ['cases:\n  - request: hi', 'No model is set'],
])('rejects the case file %j and reports the cause', async (text, cause) => {
  const { exitCode, stderr } = await runArc(
    createParksSandbox({ 'parks/cases.yaml': text }),
    'skills test',
  );
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(cause)]);
});

it('rejects a mistyped tool in never, and warns about one that no skill lists', async () => {
  const { baseUrlFlag } = await startEndpoint(replyCorrectly);
  const runWithNever = (name) => {
    const cases = readFixture('cases.yaml').replaceAll('never: close_park', `never: ${name}`);
    return runArc(
      createParksSandbox({ 'parks/cases.yaml': cases }),
      `skills test --grep which ${baseUrlFlag}`,
    );
  };
  expect(await runWithNever('closePark')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Did you mean "close_park"?'),
  });
  expect(await runWithNever('sell_land')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('names sell_land, which no skill lists'),
  });
});
