import { getExtension } from '../file-names.js';
import type { UnzipRequest, UnzipResult } from '../protocol.js';
import { serveTask } from '../worker/serve-task.js';
import { extractEntries } from '../worker/unzip.js';

/** Directories, hidden files and the resource forks that macOS adds. */
const ignoredPattern = /\/$|(^|\/)(__MACOSX\/|\.[^/]+$)/;

serveTask<UnzipRequest, UnzipResult>(({ archive, extensions }, { transfer }) => {
  const skippedNames = new Set<string>();
  const entries = extractEntries(archive.bytes, (name) => {
    if (ignoredPattern.test(name)) return false;
    const isExpected = extensions.includes(getExtension(name));
    if (!isExpected) skippedNames.add(name);
    return isExpected;
  });
  const files = Object.entries(entries).map(([name, bytes]) => ({ name, bytes }));
  transfer.push(...files.map(({ bytes }) => bytes.buffer));
  return { files, skippedNames: [...skippedNames] };
});
