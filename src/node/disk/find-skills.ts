import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { getErrorMessage } from '../../utils/errors.js';
import { isRecord, parseJson } from '../../utils/json.js';
import { parseSkillSync } from '../../skills/parser/parse-skill-sync.js';
import { SkillError } from '../../skills/skill-error.js';
import type { Skill } from '../../skills/skill.js';
import { isMainFile, isResourceDirectory, isSkillCandidate } from './file-names.js';
import { readTextFile } from './read-text-file.js';
import { createSkillFiles } from './skill-files.js';
import { isDirectory, walkDirectory, type Problem } from './walk.js';

export type DiskSkill = Skill & { path: string };

export interface SkillScanResult {
  skills: DiskSkill[];
  problems: Problem[];
}

/**
 * Reads the skills in the directory or file `source`. Invalid files are returned in `problems` and
 * do not affect the others.
 */
export function findSkills(source: string): SkillScanResult {
  const result: SkillScanResult = { skills: [], problems: [] };
  if (!existsSync(source)) {
    result.problems.push({ path: source, reason: 'There is no such file or directory.' });
  } else if (!isDirectory(source)) {
    const ownsParentDirectory = ({ name }: Skill) =>
      isMainFile(basename(source)) && basename(dirname(source)) === name;
    scanFile(result, source, ownsParentDirectory);
  } else {
    scanDirectory(result, source);
  }
  return result;
}

function scanDirectory(result: SkillScanResult, root: string) {
  const skillDirectories = new Set<string>();
  for (const { directory, files } of walkDirectory(root, result.problems)) {
    const mainFiles = files.filter(isMainFile);
    const otherFiles = files.filter((name) => !isMainFile(name) && isSkillCandidate(name));
    const isInSkillDirectory = mainFiles.length > 0 || skillDirectories.has(dirname(directory));
    if (isInSkillDirectory) skillDirectories.add(directory);

    const skillCountBefore = result.skills.length;
    for (const name of mainFiles) scanFile(result, join(directory, name), () => true);
    if (!otherFiles.length) continue;
    const containsResourceFiles = isInSkillDirectory
      ? directory !== root
      : relative(root, directory).split(sep).some(isResourceDirectory);
    if (containsResourceFiles) continue;

    const siblings: SkillScanResult = { skills: [], problems: [] };
    for (const name of otherFiles) scanFile(siblings, join(directory, name), () => false);
    const instructions = result.skills.slice(skillCountBefore).map((skill) => skill.instructions);
    const isError = ({ path }: Problem) =>
      !isInSkillDirectory ||
      isIntendedAsSkill(path, instructions.join('\n'), siblings.skills.length > 0);
    result.skills.push(...siblings.skills);
    result.problems.push(...siblings.problems.filter(isError));
  }
}

/**
 * Distinguishes an invalid skill from a reference file, for a file beside a `SKILL.md` that failed
 * to parse. A file that `mainInstructions` names is always a reference file.
 */
function isIntendedAsSkill(
  path: string,
  mainInstructions: string,
  hasOtherSkills: boolean,
): boolean {
  if (mainInstructions.includes(basename(path))) return false;
  let text: string;
  try {
    text = readTextFile(path);
  } catch {
    return hasOtherSkills;
  }
  if (!/\.json$/i.test(path))
    return /^\s*---\s*\n(?:(?!---).*\r?\n)*?(?:name|description)\s*:/i.test(text);
  const fields = parseJson(text);
  if (hasOtherSkills || fields === undefined) return true;
  return isRecord(fields) && Object.keys(fields).some((key) => /^(instructions|steps)$/i.test(key));
}

function scanFile(
  { skills, problems }: SkillScanResult,
  path: string,
  ownsDirectory: (skill: Skill) => boolean,
) {
  try {
    const skill = parseSkillSync(readTextFile(path), path);
    skills.push({ ...skill, path, files: createSkillFiles(path, skill, ownsDirectory(skill)) });
  } catch (error) {
    problems.push(
      error instanceof SkillError
        ? { path, line: error.line, reason: error.reason }
        : { path, line: 1, reason: getErrorMessage(error) },
    );
  }
}

/** Two skill files with the same name: the path that is used, and the path that it hides. */
export interface NameClash {
  name: string;
  used: string;
  hidden: string;
}

/**
 * Keeps one skill per name, as `SkillRegistry` does: names are case-insensitive, and the last one
 * wins.
 */
export function resolveNameClashes(allSkills: DiskSkill[]): {
  skills: DiskSkill[];
  clashes: NameClash[];
} {
  const skillsByName = new Map(allSkills.map((skill) => [skill.name.toLowerCase(), skill]));
  const skillsByPath = new Map(allSkills.map((skill) => [skill.path, skill]));
  const clashes: NameClash[] = [];
  for (const { name, path } of skillsByPath.values()) {
    const used = skillsByName.get(name.toLowerCase())?.path ?? path;
    if (used !== path) clashes.push({ name, used, hidden: path });
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  return { skills: [...skillsByName.values()].sort((a, b) => compare(a.name, b.name)), clashes };
}
