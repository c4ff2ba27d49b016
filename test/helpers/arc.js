import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll } from 'vitest';

const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

/** Bundles the CLI for one test file. Returns a function that runs it as a process in a sandbox. */
export function useArc() {
  let outputDirectory;
  beforeAll(async () => {
    // Inside the project, where its dependencies resolve.
    mkdirSync(join(projectRoot, '.reports'), { recursive: true });
    outputDirectory = mkdtempSync(join(projectRoot, '.reports', 'arc-'));
    await build({
      entryPoints: [join(projectRoot, 'src/cli/main.ts')],
      outdir: outputDirectory,
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      packages: 'external',
    });
  });
  afterAll(() => rmSync(outputDirectory, { recursive: true, force: true }));

  return ({ root, resolvePath }, args, { cwd = root, env } = {}) =>
    new Promise((resolve) => {
      const argv = Array.isArray(args) ? args : args.split(' ');
      const options = {
        cwd,
        env: {
          HOME: resolvePath('user'),
          ARC_HOME: resolvePath('home'),
          PATH: process.env.PATH,
          ...env,
        },
      };
      execFile(
        process.execPath,
        [join(outputDirectory, 'main.js'), ...argv],
        options,
        (error, stdout, stderr) =>
          resolve({
            exitCode: error?.code ?? 0,
            stdout,
            stderr,
            json: argv.includes('--json') && JSON.parse(stdout),
          }),
      );
    });
}
