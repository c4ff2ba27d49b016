import { formatCount } from '../../utils/text.js';
import { getHomePaths, resolveConfig } from '../../node/config/resolve-config.js';
import { resolveFrom, formatPath } from '../../node/disk/paths.js';
import { readLibrary } from '../../node/library.js';
import { addSource, removeSource, removeSkill } from '../../node/manage.js';
import { toSkillData } from '../skill-data.js';
import { printResult } from '../terminal/output.js';
import { sanitizeLine } from '../../node/terminal/sanitize.js';
import { scanPaths } from './check.js';
import type { CommonOptions } from './options.js';

export async function runLoadCommand(paths: string[], options: CommonOptions): Promise<void> {
  // An unknown profile must fail the command before it changes anything.
  resolveConfig(options);
  const {
    validSources,
    skills: scannedSkills,
    problems,
  } = scanPaths(paths, getHomePaths(options).skills);
  for (const source of validSources) await addSource(source, options);

  const library = readLibrary(options);
  const scannedPaths = new Set(scannedSkills.map(({ path }) => path));
  const skills = library.skills.filter(({ path }) => scannedPaths.has(path)).map(toSkillData);
  const clashes = library.clashes.filter(
    ({ used, hidden }) => scannedPaths.has(used) || scannedPaths.has(hidden),
  );
  printResult(options, { skills, clashes, problems }, () => {
    const names = skills.length && skills.length <= 10 ? skills.map(({ name }) => name) : undefined;
    return sanitizeLine(
      `Loaded ${formatCount(skills.length, 'skill')}${names ? `: ${names.join(', ')}` : ''}.`,
    );
  });
}

export async function runUnloadCommand(path: string, options: CommonOptions): Promise<void> {
  const source = resolveFrom('.', path);
  await removeSource(source, options);
  printResult(options, { unloaded: source }, () => sanitizeLine(`Unloaded ${formatPath(source)}.`));
}

export async function runRemoveCommand(name: string, options: CommonOptions): Promise<void> {
  const paths = await removeSkill(name, options);
  printResult(options, { removed: name, paths }, () =>
    sanitizeLine(
      `Removed ${name}. Its file is kept. To restore it: arc skills load "${paths.at(-1)}"`,
    ),
  );
}
