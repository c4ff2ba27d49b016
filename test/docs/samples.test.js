// Runs and checks the code samples of the manual. CONTRIBUTING.md describes the markers.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { format } from 'node:util';
import { Assistant } from 'assistant-shell';
import { callsTool, says, startMockEndpoint } from 'assistant-shell/testing';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { pages } from './pages.js';

const outputDirectory = resolve('.reports/examples');
const runnableSamplePattern =
  /(?:<!-- model: (?<script>.*) -->\s+)?^```js run\n(?<code>[^]*?)^```\n(?:\nOutput:\n\n```text\n(?<output>[^]*?)^```)?/gm;
const excerptPattern = /<!-- from: (?<sourcePath>\S+) -->\s+```.*\n(?<code>[^]*?)^```/gm;

const listMatches = (text, pattern) => [...text.matchAll(pattern)].map(({ groups }) => groups);

/** Removes whitespace and trailing commas, which depend on where the formatter wraps a line. */
const normalizeCode = (code) =>
  code
    .replace(/,?\s*([)\]}])/g, '$1')
    .replace(/\s+/g, '')
    .replace(/,$/, '');

/** `script` is a JSON array in which a string is a text reply and `[name, args]` is a tool call. */
const parseReplies = (script = '[]') =>
  JSON.parse(script).map((reply) =>
    typeof reply === 'string' ? says(reply) : callsTool(...reply),
  );

/** Returns the error of the turn and the results of its failed tool calls. */
function listErrors({ error, runs = [] }) {
  const calls = runs.flatMap((run) => run.steps).flatMap((step) => step.calls);
  const failedCalls = calls.filter(({ status }) => status === 'failed');
  return [error, ...failedCalls.map(({ result }) => result)].filter(Boolean);
}

/** Imports `code` as a module, with `BASE_URL` set to an endpoint that sends `modelReplies`. */
async function runSample(fileName, code, modelReplies) {
  const endpoint = await startMockEndpoint(modelReplies);
  onTestFinished(endpoint.close);
  vi.stubEnv('BASE_URL', endpoint.baseUrl);
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const send = vi.spyOn(Assistant.prototype, 'send');

  const path = resolve(outputDirectory, fileName);
  mkdirSync(outputDirectory, { recursive: true });
  writeFileSync(path, code);
  await import(path);

  const replies = await Promise.all(send.mock.results.map(({ value }) => value));
  return {
    errors: [...endpoint.refusals, ...replies.flatMap(listErrors)],
    requestCount: endpoint.requests.length,
    output: log.mock.calls.map((values) => `${format(...values)}\n`).join(''),
  };
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

describe('the sample runner', () => {
  const code = `import { Assistant, SkillAgent } from 'assistant-shell';
    const agents = [new SkillAgent({ name: 'Guide' })];
    await new Assistant({ baseUrl: process.env.BASE_URL, agents }).send('Hello');`;

  it('reports a failed turn that the sample ignores', async () => {
    const rejectRequest = (_request, response) => void response.writeHead(401).end();
    const { errors } = await runSample('failed-turn.js', code, [rejectRequest]);
    expect(errors).toHaveLength(1);
  });

  it('reports a failed tool call in a turn that succeeds', async () => {
    const { errors } = await runSample('failed-call.js', code, [callsTool('missing'), says('OK')]);
    expect(errors).toHaveLength(1);
  });
});

for (const { path, text } of pages) {
  for (const [index, sample] of listMatches(text, runnableSamplePattern).entries()) {
    it(`${path}: sample ${index + 1} runs and prints the documented output`, async () => {
      const modelReplies = parseReplies(sample.script);
      const fileName = `${path.replace(/\W/g, '-')}-${index}.js`;
      expect(await runSample(fileName, sample.code, modelReplies)).toEqual({
        errors: [],
        requestCount: modelReplies.length,
        output: sample.output ?? '',
      });
    });
  }

  for (const { sourcePath, code } of listMatches(text, excerptPattern)) {
    it(`${path}: the excerpt matches ${sourcePath}`, () => {
      const source = normalizeCode(readFileSync(sourcePath, 'utf8'));
      expect(code.split('\n').filter((line) => !source.includes(normalizeCode(line)))).toEqual([]);
    });
  }
}
