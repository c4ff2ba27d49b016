import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { AssistantError } from '../../utils/errors.js';
import { parseSkillSync } from '../../skills/parser/parse-skill-sync.js';
import { checkNameNotReserved } from '../../skills/reserved-names.js';
import { skillToJson } from '../../skills/skill.js';
import { getHomePaths } from '../../node/config/resolve-config.js';
import { resolveFrom, formatPath } from '../../node/disk/paths.js';
import { readLibrary } from '../../node/library.js';
import { addSource, restoreFiles } from '../../node/manage.js';
import { printResult } from '../terminal/output.js';
import { sanitizeLine } from '../../node/terminal/sanitize.js';
import type { CommonOptions } from './options.js';

export interface NewOptions extends CommonOptions {
  description?: string;
  trigger?: string;
  tools?: string;
  dir?: string;
  format: 'md' | 'json';
}

const createCommandError = (message: string) => new AssistantError('bad-command', message);

export async function runNewCommand(name: string, options: NewOptions): Promise<void> {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u.test(name))
    throw createCommandError(
      `Invalid skill name "${name}". Use at most 64 letters, digits, underscores and hyphens.`,
    );
  checkNameNotReserved(name);
  const existingSkill = readLibrary(options).skills.find(
    (skill) => skill.name.toLowerCase() === name.toLowerCase(),
  );
  if (existingSkill)
    throw createCommandError(
      `There is already a skill "${existingSkill.name}", in ${existingSkill.path}.`,
    );

  const directory = join(
    options.dir ? resolveFrom('.', options.dir) : getHomePaths(options).skills,
    name,
  );
  const path = join(directory, options.format === 'json' ? 'skill.json' : 'SKILL.md');
  const existingPath = ['SKILL.md', 'skill.json']
    .map((file) => join(directory, file))
    .find(existsSync);
  if (existingPath)
    throw createCommandError(
      `${existingPath} already exists. To use it: arc skills load "${existingPath}"`,
    );

  const { description = 'Say what this skill does, and when to use it.', trigger, tools } = options;
  const fields = {
    name,
    description,
    ...(trigger && { trigger }),
    ...(tools && { 'allowed-tools': tools }),
  };
  const markdown = `---\n${dump(fields, { lineWidth: -1 })}---\n\nWrite here what the model should do, step by step.\n`;
  const skill = parseSkillSync(markdown, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, options.format === 'json' ? skillToJson(skill) : markdown, { flag: 'wx' });
  await (options.dir ? addSource(directory, options) : restoreFiles([path], options));
  printResult(options, { name, path }, () =>
    sanitizeLine(`Wrote and registered ${formatPath(path)}.`),
  );
}
