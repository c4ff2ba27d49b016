import { AssistantError } from '../utils/errors.js';
import { suggestName } from '../utils/suggest-name.js';
import { updateConfig } from './config/config-file.js';
import { getHomePaths, type ArcOptions } from './config/resolve-config.js';
import type { DiskSkill } from './disk/find-skills.js';
import { isWithin, resolveFrom } from './disk/paths.js';
import { readLibrary, type Library } from './library.js';

const hasName = (name: string) => (skill: { name: string }) =>
  skill.name.toLowerCase() === name.trim().toLowerCase();

export function getSkillByName({ skills, removed }: Library, name: string): DiskSkill {
  const skill = skills.find(hasName(name));
  if (skill) return skill;
  const path = removed.find(hasName(name))?.path;
  const names = skills.map((known) => known.name);
  throw new AssistantError(
    'bad-command',
    path
      ? `The skill "${name}" was removed. To restore it: arc skills load "${path}"`
      : `There is no skill "${name}".${suggestName(name, names)}`,
  );
}

/** Excludes every skill file with this name from the registry. Resolves to their paths. */
export async function removeSkill(name: string, options: ArcOptions): Promise<string[]> {
  const library = readLibrary(options);
  const { path } = getSkillByName(library, name);
  const paths = [...library.clashes.filter(hasName(name)).map(({ hidden }) => hidden), path];
  await updateConfig(getHomePaths(options).config, (config) => ({
    ...config,
    removed: [...new Set([...(config.removed ?? []), ...paths])],
  }));
  return paths;
}

/**
 * Adds a directory or file as the source with the highest precedence, and restores its removed
 * skills.
 */
export async function addSource(source: string, options: ArcOptions): Promise<void> {
  const home = getHomePaths(options);
  const toAbsolute = (path: string) => resolveFrom(home.directory, path);
  await updateConfig(home.config, ({ skills = [], removed = [], ...rest }) => {
    const otherSources = skills.filter((path) => toAbsolute(path) !== source);
    const isCovered = [home.skills, ...otherSources].some((path) =>
      isWithin(toAbsolute(path), source),
    );
    const isRestoreOnly = isCovered && removed.map(toAbsolute).includes(source);
    return {
      ...rest,
      skills: source === home.skills || isRestoreOnly ? otherSources : [...otherSources, source],
      removed: removed.filter((path) => !isWithin(source, toAbsolute(path))),
    };
  });
}

/** Deletes `files` from the config's `removed` list. */
export async function restoreFiles(files: string[], options: ArcOptions): Promise<void> {
  const home = getHomePaths(options);
  await updateConfig(home.config, (config) => ({
    ...config,
    removed: config.removed?.filter((path) => !files.includes(resolveFrom(home.directory, path))),
  }));
}

/** Reverses `removeSkill`: restores every removed file of that name. Resolves to the file that wins among them. */
export async function restoreSkill(name: string, options: ArcOptions): Promise<string> {
  const { removed, removedClashes: removedClashes } = readLibrary(options);
  const path = removed.find(hasName(name))?.path;
  if (!path) throw new AssistantError('bad-command', `No removed skill is named "${name}".`);
  const hiddenPaths = removedClashes.filter(hasName(name)).map(({ hidden }) => hidden);
  await restoreFiles([...hiddenPaths, path], options);
  return path;
}

export async function removeSource(source: string, options: ArcOptions): Promise<void> {
  const home = getHomePaths(options);
  await updateConfig(home.config, ({ skills = [], ...rest }) => {
    const otherSources = skills.filter((path) => resolveFrom(home.directory, path) !== source);
    if (otherSources.length < skills.length) return { ...rest, skills: otherSources };
    throw new AssistantError(
      'bad-command',
      `${source} was not loaded. Loaded: ${skills.join(', ') || 'nothing'}.`,
    );
  });
}
