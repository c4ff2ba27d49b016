import { getErrorMessage } from '../utils/errors.js';
import type { ArcOptions } from '../node/config/resolve-config.js';
import { findSkills, resolveNameClashes, type SkillScanResult } from '../node/disk/find-skills.js';
import { PathWatcher } from '../node/disk/path-watcher.js';
import { LiveLibrary } from '../node/live-library.js';

/** Provides the skills of one `?skills` import. */
export interface SkillSource {
  read(): SkillScanResult;
  close(): Promise<void>;
}

/**
 * Reads one directory or file. A duplicate skill name is a problem, since one skill would be lost.
 */
export function createPathSource(path: string | undefined, onChange?: () => void): SkillSource {
  const watcher =
    onChange && new PathWatcher(onChange, (error) => console.warn(getErrorMessage(error)));
  if (path) watcher?.watch([path]);
  return {
    read() {
      const scanResult = path ? findSkills(path) : { skills: [], problems: [] };
      const { skills, clashes } = resolveNameClashes(scanResult.skills);
      const clashProblems = clashes.map(({ name, used, hidden }) => ({
        path: hidden,
        reason: `The name "${name}" is also used by ${used}. Rename one of them.`,
      }));
      return { skills, problems: [...scanResult.problems, ...clashProblems] };
    },
    close: async () => watcher?.close(),
  };
}

/** Reads `arc`'s registry, which takes precedence over the skills at `path`. */
export function createArcSource(
  path: string | undefined,
  options: ArcOptions,
  onChange: () => void,
): SkillSource {
  const library = new LiveLibrary(options, onChange, path ? [path] : []);
  return { read: () => library.current, close: () => library.close() };
}
