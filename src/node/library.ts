import { existsSync } from 'node:fs';
import {
  getHomePaths,
  resolveConfig,
  type ArcOptions,
  type ResolvedConfig,
} from './config/resolve-config.js';
import {
  findSkills,
  resolveNameClashes,
  type NameClash,
  type DiskSkill,
} from './disk/find-skills.js';
import { formatPath } from './disk/paths.js';
import type { Problem } from './disk/walk.js';

/** A snapshot of the skills that are registered with `arc`. */
export interface Library {
  /** The active skills, sorted by name. */
  skills: DiskSkill[];
  /** The removed skills, one per name. An invalid file is listed under its path, with its error. */
  removed: DiskSkill[];
  /** Name clashes among the removed files. */
  removedClashes: NameClash[];
  clashes: NameClash[];
  problems: Problem[];
  config: ResolvedConfig;
}

/** `baseSources` are additional sources, with lower precedence than those of the config. */
export function readLibrary(options: ArcOptions = {}, baseSources: string[] = []): Library {
  const config = resolveConfig(options);
  const defaultDirectory = getHomePaths(options).skills;
  const scanResults = [...baseSources, ...config.sources]
    .filter((source) => source !== defaultDirectory || existsSync(source))
    .map(findSkills);
  const removedPaths = new Set(config.removed);
  const allSkills = scanResults.flatMap(({ skills }) => skills);
  const allProblems = [...config.problems, ...scanResults.flatMap(({ problems }) => problems)];
  const problems = [...new Map(allProblems.map((problem) => [problem.path, problem])).values()];
  const removedFiles = resolveNameClashes([
    ...allSkills.filter(({ path }) => removedPaths.has(path)),
    ...problems
      .filter(({ path }) => removedPaths.has(path))
      .map(({ path, reason }) => ({
        name: formatPath(path),
        description: reason,
        instructions: '',
        path,
      })),
  ]);
  return {
    ...resolveNameClashes(allSkills.filter(({ path }) => !removedPaths.has(path))),
    removed: removedFiles.skills,
    removedClashes: removedFiles.clashes,
    problems: problems.filter(({ path }) => !removedPaths.has(path)),
    config,
  };
}
