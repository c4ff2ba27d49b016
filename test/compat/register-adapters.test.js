import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';
import { expect, it, vi } from 'vitest';
import { z } from 'zod/v3';
import packageJson from '../../package.json' with { type: 'json' };

const getSourcePath = (subpath) => {
  const target = packageJson.exports[subpath];
  return (target.default ?? target).replace('./dist/', './').replace(/\.js$/, '.ts');
};

it.each([
  '.',
  './ag-ui',
  './agent-utils/index.js',
  './agent-utils/SkillAgent.js',
  './agent-utils/LLMAgent.js',
  './agent-utils/createSchema.js',
  './agent-utils/tools/FunctionTool.js',
  './agent-utils/workflows/RouterWorkflow.js',
  './agent-utils/middlewares/humanInTheLoop.js',
  './utils/index.js',
])('importing only %s enables LangChain tools with Zod 3 schemas', async (subpath) => {
  vi.resetModules();
  await import(/* @vite-ignore */ `../../${getSourcePath(subpath)}`);
  const { toFunctionTool } = await import('../../src/tools/tool-like.js');

  const schema = z.object({ city: z.string() });
  const tool = await toFunctionTool({ name: 'zoom', description: '', schema, invoke() {} });

  expect((await tool.spec()).parameters).toEqual({
    type: 'object',
    properties: { city: { type: 'string' } },
    required: ['city'],
  });
});

it.each(['.', './agent-utils/tools/FunctionTool.js'])(
  'a tree-shaken bundle of FunctionTool from %s supports Zod 3',
  async (subpath) => {
    const contents = `import { FunctionTool } from '${getSourcePath(subpath)}';
      import { z } from 'zod/v3';
      const inputSchema = z.object({ city: z.string() });
      const tool = new FunctionTool({ name: 'zoom', inputSchema, execute() {} });
      console.log(JSON.stringify((await tool.spec()).parameters.properties));`;
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: process.cwd() },
      bundle: true,
      format: 'esm',
      platform: 'node',
      write: false,
      logLevel: 'silent',
    });

    const output = execFileSync(process.execPath, ['--input-type=module'], {
      input: outputFiles[0].text,
    });

    expect(JSON.parse(output)).toEqual({ city: { type: 'string' } });
  },
);
