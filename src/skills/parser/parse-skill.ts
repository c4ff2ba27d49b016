import { limits, checkLength } from '../../utils/limits.js';
import type { Skill } from '../skill.js';

/**
 * Parses a Markdown or JSON skill. `path` is used in error messages and stored on the skill.
 *
 * @throws `SkillError`, with the path, line and reason, if the skill is invalid.
 */
export async function parseSkill(text: string, { path }: { path?: string } = {}): Promise<Skill> {
  checkLength(limits.skillFileChars, text.length, path ?? 'The skill');
  const { parseSkillSync } = await import('./parse-skill-sync.js');
  return parseSkillSync(text, path);
}
