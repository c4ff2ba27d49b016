import { load } from 'js-yaml';
import { getErrorMessage } from '../../utils/errors.js';
import { isRecord } from '../../utils/json.js';
import { readFrontMatter } from './front-matter.js';
import { SkillError } from '../skill-error.js';
import { parseSkillFields } from './skill-fields.js';
import type { Skill } from '../skill.js';

/** Node 20 omits the position of some JSON errors. JSON is valid YAML, whose parser reports one. */
function findJsonErrorLine(text: string, error: unknown): number {
  const position = /position (\d+)/.exec(getErrorMessage(error))?.[1];
  if (position) return text.slice(0, Number(position)).split('\n').length;
  try {
    load(text);
  } catch (yamlError) {
    return ((yamlError as { mark?: { line: number } }).mark?.line ?? 0) + 1;
  }
  return text.slice(0, Math.max(0, text.search(/,\s*\]|:\s*[^\s"[{\dtfn-]/))).split('\n').length;
}

function parseJsonFields(text: string, path?: string): Record<string, unknown> {
  let fields: unknown;
  try {
    fields = JSON.parse(text);
  } catch (error) {
    throw new SkillError(
      `This is not valid JSON: ${getErrorMessage(error).replace(/\s+/g, ' ')}`,
      path,
      findJsonErrorLine(text, error),
    );
  }
  if (!isRecord(fields))
    throw new SkillError(
      'A JSON skill is one object, with "name", "description" and "instructions".',
      path,
    );
  return fields;
}

/** The synchronous implementation of `parseSkill`. It imports the YAML parser. */
export function parseSkillSync(source: string, path?: string): Skill {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  if (text.includes('\0'))
    throw new SkillError('This is not UTF-8 text. Save the file as UTF-8.', path);
  const isJson = /\.json$/i.test(path ?? '') || /^\s*(\{|\[\s*[{\]])/.test(text);
  const { fields, body } = isJson
    ? { fields: parseJsonFields(text, path), body: '' }
    : readFrontMatter(text, path);
  const { skill, errors } = parseSkillFields(fields);
  if (isJson && !skill.steps && !Object.keys(fields).some((key) => /^instructions$/i.test(key))) {
    errors.push({ key: 'instructions', reason: '"instructions" is missing.' });
  }
  if (errors[0]) {
    const keyOffset = text.search(new RegExp(`(^|")${errors[0].key}"? *:`, 'im'));
    const line = text.slice(0, Math.max(0, keyOffset)).split('\n').length;
    throw new SkillError(errors.map(({ reason }) => reason).join(' '), path, line);
  }
  const instructions = [skill.instructions, body.trim()].filter(Boolean).join('\n\n');
  return { ...skill, instructions, ...(path && { path }) };
}
