import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const getModifiedTime = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Installs the locked dependencies when they are missing or out of date, and otherwise needs no network. */
export function installDependencies() {
  if (getModifiedTime('node_modules/.package-lock.json') >= getModifiedTime('package-lock.json'))
    return;
  console.log('Installing dependencies.');
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
