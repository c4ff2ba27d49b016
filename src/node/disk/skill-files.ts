import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join, posix, relative } from 'node:path';
import { parseSkillSync } from '../../skills/parser/parse-skill-sync.js';
import type { Skill, SkillFiles } from '../../skills/skill.js';
import { isCaseFile, isHidden, isMainFile, isRecording, isSkillCandidate } from './file-names.js';
import { toPosixPath } from './paths.js';
import { readTextFile } from './read-text-file.js';

const maxFileCount = 500;
const maxDepth = 6;

/**
 * Lists the regular files under `root`, and the symlinks that resolve to them. Other skills are
 * excluded.
 */
function listResourceFiles(root: string, shouldEnter: (directory: string) => boolean): string[] {
  const files = new Set<string>();
  const links: string[] = [];
  const queue = [''];
  for (const directory of queue) {
    const entries =
      tryOrUndefined(() => readdirSync(join(root, directory), { withFileTypes: true })) ?? [];
    if (directory && entries.some(({ name }) => isMainFile(name))) continue;
    for (const entry of entries) {
      const { name } = entry;
      const path = posix.join(directory, name);
      // Case files contain the expected answers, which the model must not read.
      if (isHidden(name) || isMainFile(name) || isCaseFile(name) || isRecording(name)) continue;
      if (entry.isSymbolicLink()) links.push(path);
      else if (entry.isFile()) files.add(path);
      else if (entry.isDirectory() && path.split('/').length < maxDepth && shouldEnter(path))
        queue.push(path);
    }
  }
  for (const path of files) {
    if (path.includes('/') || !isSkillCandidate(path)) continue;
    if (tryOrUndefined(() => parseSkillSync(readTextFile(join(root, path)), path)))
      files.delete(path);
  }
  const getLinkTarget = (link: string) =>
    tryOrUndefined(() => toPosixPath(relative(root, realpathSync(join(root, link))))) ?? '';
  return [...files, ...links.filter((link) => files.has(getLinkTarget(link)))].sort();
}

function tryOrUndefined<T>(callback: () => T): T | undefined {
  try {
    return callback();
  } catch {
    return undefined;
  }
}

/**
 * Exposes the text files next to a skill. If the skill does not own its directory, which
 * may contain unrelated files, only those that its instructions mention are accessible.
 */
export function createSkillFiles(path: string, skill: Skill, ownsDirectory: boolean): SkillFiles {
  const findFiles = () => {
    const root = realpathSync(dirname(path));
    if (ownsDirectory) return { root, paths: listResourceFiles(root, () => true) };
    const mentionedPaths = new Set(
      skill.instructions
        .split(/[\s()[\]`'"<>,;*]+/)
        .map((word) => word.replace(/^\.\/|[.:]$/g, ''))
        .filter((word) => /\.\w+$/.test(word)),
    );
    if (!mentionedPaths.size) return { root, paths: [] };
    const shouldEnter = (directory: string) =>
      [...mentionedPaths].some((file) => file.startsWith(`${directory}/`));
    return {
      root,
      paths: listResourceFiles(root, shouldEnter).filter((file) => mentionedPaths.has(file)),
    };
  };
  return {
    list() {
      const { root, paths } = tryOrUndefined(findFiles) ?? { root: '', paths: [] };
      const isText = (file: string) =>
        tryOrUndefined(() => readTextFile(join(root, file))) !== undefined;
      return paths.slice(0, maxFileCount).filter(isText);
    },
    async read(requestedPath) {
      const { root, paths } = tryOrUndefined(findFiles) ?? { root: '', paths: [] as string[] };
      const file = posix.normalize(requestedPath.replaceAll('\\', '/'));
      if (!paths.includes(file)) throw new Error(`"${requestedPath}" is not a file of this skill.`);
      return readTextFile(join(root, file));
    },
  };
}
