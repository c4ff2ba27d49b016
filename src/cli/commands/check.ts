import { existsSync } from 'node:fs';
import { distance } from 'fastest-levenshtein';
import { formatCount } from '../../utils/text.js';
import { providedToolNames } from '../../maps/tools/tool-names.js';
import type { Skill } from '../../skills/skill.js';
import { normalizeName } from '../../utils/words.js';
import { getHomePaths } from '../../node/config/resolve-config.js';
import { findSkills, resolveNameClashes } from '../../node/disk/find-skills.js';
import { resolveFrom } from '../../node/disk/paths.js';
import { toSkillData } from '../skill-data.js';
import { printResult } from '../terminal/output.js';
import { sanitizeLine } from '../../node/terminal/sanitize.js';
import type { CommonOptions } from './options.js';

/**
 * Calls `findSkills` for each path. A path with no skill files is an error, except
 * `defaultDirectory`, which is empty or missing in a new home.
 */
export function scanPaths(paths: string[], defaultDirectory: string) {
  const sources = paths.map((inputPath) => {
    const path = resolveFrom('.', inputPath);
    const isDefault = path === defaultDirectory;
    const exists = existsSync(path);
    const { skills, problems } =
      isDefault && !exists ? { skills: [], problems: [] } : findSkills(path);
    // An invalid file counts, so that it takes effect as soon as it is corrected.
    const hasSkillFiles = exists && skills.length + problems.length > 0;
    if (exists && !hasSkillFiles && !isDefault)
      problems.push({
        path,
        reason: 'It contains no skill: no SKILL.md, and no .md or .json file.',
      });
    return { path, skills, problems, hasSkillFiles };
  });
  return {
    validSources: sources.filter(({ hasSkillFiles }) => hasSkillFiles).map(({ path }) => path),
    skills: sources.flatMap(({ skills }) => skills),
    problems: sources.flatMap(({ problems }) => problems),
  };
}

/** The app's own tools are unknown here, so a name close to a provided tool's is only a warning. */
function findMisspelledTools({ name, allowedTools = [] }: Skill): string[] {
  return allowedTools.flatMap((tool) => {
    const suggestion =
      !providedToolNames.includes(tool) &&
      providedToolNames.find(
        (provided) => distance(normalizeName(provided), normalizeName(tool)) <= 1,
      );
    return suggestion
      ? `Skill "${name}" lists the tool "${tool}". Did you mean "${suggestion}"?`
      : [];
  });
}

export function runCheckCommand(paths: string[], options: CommonOptions): void {
  const { skills, problems } = scanPaths(paths, getHomePaths(options).skills);
  const { clashes } = resolveNameClashes(skills);
  const warnings = skills.flatMap(findMisspelledTools);
  const result = { skills: skills.map(toSkillData), clashes, problems, doubts: warnings };
  printResult(options, result, () =>
    [
      ...warnings.map(sanitizeLine),
      `${formatCount(skills.length, 'valid skill')}, ${formatCount(problems.length, 'problem')}.`,
    ].join('\n'),
  );
}
