import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getErrorMessage } from '../../utils/errors.js';
import { isHidden } from './file-names.js';

const maxDirectoryCount = 50_000;

/** A file or directory that could not be read or is invalid. */
export interface Problem {
  path: string;
  line?: number;
  reason: string;
}

export const formatProblem = ({ path, line, reason }: Problem) =>
  `${path}${line ? `:${line}` : ''}: ${reason}`;

/**
 * Lists the files of `root` and of each visible directory below it, parents first and in a fixed
 * order. Links are followed, and each real directory is listed once.
 */
export function walkDirectory(
  root: string,
  problems: Problem[],
): { directory: string; files: string[] }[] {
  const listings: { directory: string; files: string[] }[] = [];
  const visitedPaths = new Set<string>();
  const visitDirectory = (directory: string) => {
    if (visitedPaths.size > maxDirectoryCount) return;
    const files: string[] = [];
    const directories: string[] = [];
    try {
      const realPath = realpathSync.native(directory);
      if (visitedPaths.has(realPath)) return;
      visitedPaths.add(realPath);
      for (const entry of readdirSync(directory, { withFileTypes: true })) {
        if (isHidden(entry.name)) continue;
        const isSubdirectory = entry.isSymbolicLink()
          ? isDirectory(join(directory, entry.name))
          : entry.isDirectory();
        if (isSubdirectory) directories.push(entry.name);
        else files.push(entry.name);
      }
    } catch (error) {
      problems.push({ path: directory, reason: getErrorMessage(error) });
      return;
    }
    listings.push({ directory, files: files.sort() });
    for (const name of directories.sort()) visitDirectory(join(directory, name));
  };
  visitDirectory(root);
  if (visitedPaths.size <= maxDirectoryCount) return listings;
  problems.push({
    path: root,
    reason: `It contains more than ${maxDirectoryCount.toLocaleString('en')} directories. Specify the subdirectory that contains the skills.`,
  });
  return [];
}

export function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
