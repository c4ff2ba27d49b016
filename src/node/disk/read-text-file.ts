import { readFileSync, statSync } from 'node:fs';
import { limits } from '../../utils/limits.js';

/** Reads a UTF-8 file of at most `maxBytes`. Error messages omit the path, which callers add. */
export function readTextFile(path: string, maxBytes: number = limits.skillFileChars): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('This is not a file.');
  if (stats.size > maxBytes)
    throw new Error(`The file is over the limit of ${maxBytes.toLocaleString('en')} bytes.`);
  const bytes = readFileSync(path);
  try {
    if (!bytes.includes(0)) return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Reported below.
  }
  throw new Error('This is not UTF-8 text. Save the file as UTF-8.');
}
