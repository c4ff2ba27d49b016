// Loads the SQL engine from the built package, in each way that an app can.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as vite from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { kilobytes } from '../../bench/site.js';
import { town } from '../helpers/town.js';
import { html, setUpApp, startSite, strictPolicy } from './packaged-app.js';

const sql = 'SELECT count(*) FROM zones z JOIN places p ON ST_Contains(z.geom, p.geom)';
const expectedResult = { rows: [[4]] };

const createAppScript = (specifier) => `
  import { createMemoryMap, executeSql } from '${specifier}';
  globalThis.runQuery = async (sql, signal) => {
    const map = await createMemoryMap(${JSON.stringify(town)});
    return executeSql(map, sql, { signal }).catch(({ code, name, message }) => ({ code, name, message }));
  };`;

const { appDirectory, bundlers, openApp, viteOptions } = setUpApp(
  createAppScript('assistant-shell'),
);

const runQuery = (page) => page.evaluate((sql) => globalThis.runQuery(sql), sql);

describe('dist/browser', () => {
  const startPlainSite = (policy, scriptUrl = '/assistant-shell.js') =>
    startSite('dist/browser', {
      files: { '/index.html': html, '/app.js': createAppScript(scriptUrl) },
      policy,
    });

  it('runs under a strict policy, and downloads at most 770 kB on first need', async () => {
    const site = await startPlainSite(strictPolicy);
    const page = await openApp(site);
    expect([...site.sent.keys()].filter((path) => /sql/i.test(path))).toEqual([]);
    site.sent.clear();
    expect(await runQuery(page)).toMatchObject(expectedResult);
    const size = [...site.sent.values()].reduce((sum, body) => sum + kilobytes(body), 0);
    expect(size).toBeLessThanOrEqual(770);
  });

  it('ends a runaway query, and runs the next one', async () => {
    const page = await openApp(await startPlainSite());
    await runQuery(page);
    const endless = 'WITH r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r';
    const runEndless = (sql) => globalThis.runQuery(sql, AbortSignal.timeout(300));
    expect(await page.evaluate(runEndless, endless)).toMatchObject({ name: 'TimeoutError' });
    expect(await runQuery(page)).toMatchObject(expectedResult);
  });

  it('runs from another origin', async () => {
    const { origin } = await startSite('dist/browser');
    const site = await startPlainSite(undefined, `${origin}/assistant-shell.js`);
    expect(await runQuery(await openApp(site))).toMatchObject(expectedResult);
  });

  it.each([
    ["default-src 'self'", "'wasm-unsafe-eval' to script-src"],
    [`${strictPolicy}; worker-src 'none'`, 'worker-src'],
  ])('names the directive under the policy %s, and other tools work', async (policy, expected) => {
    const page = await openApp(await startPlainSite(policy));
    expect(await runQuery(page)).toMatchObject({
      code: 'load-failed',
      message: expect.stringContaining(expected),
    });
    // As text, because Vitest would transform the `import()`.
    const toolResult = await page.evaluate(`(async () => {
      const { Assistant, createMemoryMap, SkillAgent } = await import('/assistant-shell.js');
      const replies = [
        { type: 'call', name: 'queryFeatures', args: { layerId: 'places', within: 'Ring' } },
        { type: 'text', text: 'Done.' },
      ];
      const skill = '---\\nname: any\\ndescription: Any.\\nallowed-tools: queryFeatures\\n---\\nCall it.';
      const reply = await new Assistant({
        model: { name: 'scripted', async *stream() { yield replies.shift(); } },
        agents: [new SkillAgent({ name: 'Maps', skillLoaders: [() => skill] })],
        referenceElement: await createMemoryMap(${JSON.stringify(town)}),
      }).send('Count');
      return reply.runs[0].steps[0].calls[0].result;
    })()`);
    expect(toolResult).toContain('Found 4');
  });
});

describe('an app', () => {
  it.each([
    ['Vite', strictPolicy],
    ['webpack', strictPolicy],
    ['esbuild', `${strictPolicy}; worker-src blob:`],
    ['esbuild', undefined],
  ])('runs when bundled by %s, under the policy %s', async (name, policy) => {
    const outputDirectory = join(appDirectory, name);
    await bundlers[name](outputDirectory);
    const files = name === 'Vite' ? {} : { '/index.html': html };
    const site = await startSite(outputDirectory, { files, policy });
    expect(await runQuery(await openApp(site))).toMatchObject(expectedResult);
  });

  it("runs on Vite's development server", async () => {
    const server = await vite.createServer({
      ...viteOptions,
      server: { host: '127.0.0.1', port: 0 },
    });
    onTestFinished(() => server.close());
    await server.listen();
    const page = await openApp({ origin: new URL(server.resolvedUrls.local[0]).origin });
    expect(await runQuery(page)).toMatchObject(expectedResult);
  });

  it('runs in Node, which exits after the last query', async () => {
    const script = `import './app.js';
      for (const _ of [1, 2]) console.log(JSON.stringify((await runQuery('${sql}')).rows));`;
    const output = await promisify(execFile)(
      process.execPath,
      ['--input-type=module', '-e', script],
      {
        cwd: appDirectory,
        timeout: 30_000,
      },
    );
    expect(output).toEqual({ stdout: '[[4]]\n[[4]]\n', stderr: '' });
  });
});
