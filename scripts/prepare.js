// npm runs this when it packs, and twice when it installs from git: build only what is stale.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const getModifiedTime = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const listFilesRecursively = (directory) =>
  readdirSync(directory, { recursive: true }).map((path) => join(directory, path));

// The build writes the manifest last.
const builtAt = getModifiedTime('dist/custom-elements.json');
const inputs = [
  'package-lock.json',
  ...['src', 'components', 'scripts'].flatMap(listFilesRecursively),
];
if (inputs.some((path) => getModifiedTime(path) > builtAt)) await import('./build.js');
