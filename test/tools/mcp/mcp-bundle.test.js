import { build } from 'esbuild';
import { build as buildWithVite } from 'vite';
import { expect, it } from 'vitest';

it('can be bundled for a page again after it is minified', { timeout: 60_000 }, async () => {
  const [{ output }] = await buildWithVite({
    configFile: false,
    logLevel: 'silent',
    build: {
      write: false,
      lib: { entry: 'src/tools/mcp/connection.ts', formats: ['es'] },
      rolldownOptions: { external: ['@modelcontextprotocol/client'], output: { minify: true } },
    },
  });
  const { metafile } = await build({
    stdin: { contents: output[0].code, resolveDir: process.cwd() },
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: 'esm',
    platform: 'browser',
  });
  expect(output[0].code).toContain('client/stdio');
  expect(Object.keys(metafile.inputs).filter((path) => path.includes('stdio'))).toEqual([]);
});
