import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';

it(
  'compiles tools with approvals and map picks under strict TypeScript',
  { timeout: 180_000 },
  () => {
    const args = ['node_modules/typescript/bin/tsc', '-p', 'test/tools/fixtures'];
    const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  },
);
