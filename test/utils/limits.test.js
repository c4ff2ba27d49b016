import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

it('rejects input over each limit, including endless streams, within a 128 MB heap', async () => {
  const command = ['--max-old-space-size=128', '--import=tsx', 'test/helpers/exceed-limits.js'];
  const { stdout } = await promisify(execFile)(process.execPath, command, { timeout: 100_000 });
  const containing = (text) => expect.stringContaining(text);
  expect(JSON.parse(stdout)).toEqual({
    message: containing('limit is 200,000'),
    skill: containing('limit is 1,000,000'),
    yamlDepth: containing('not valid YAML'),
    yamlSpaces: containing('not valid YAML'),
    answer: containing('limit is 2,000,000'),
    reasoning: containing('limit is 2,000,000'),
    whitespace: containing('limit is 2,000,000'),
    arguments: containing('limit is 4,000,000'),
    calls: containing('limit of 128'),
    line: containing('limit is 4,000,000'),
    json: containing('limit is 4,000,000'),
    errorBody: containing('limit is 4,000,000'),
  });
}, 120_000);
