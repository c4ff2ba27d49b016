import { isRecord } from '../../utils/json.js';
import type { Skill, SkillStep } from '../skill.js';

const isScalar = (value: unknown) => ['string', 'number', 'boolean'].includes(typeof value);

/** `allowed-tools`, `allowed_tool` and `allowedTools` are one key. */
const normalizeKey = (key: string) =>
  key
    .toLowerCase()
    .replace(/[-_ ]/g, '')
    .replace(/^allow(ed)?tools?$/, 'allowedtools');

/** Splits on separators outside parentheses, so that `Bash(npm run:*)` stays whole. */
const splitToolNames = (text: string) => text.match(/(?:[^\s,;()]|\([^()]*\))+/g) ?? [];

const isSkillInput = (input: unknown) => isRecord(input) && Array.isArray(input.examples ?? []);

function isStep(step: unknown): boolean {
  if (!isRecord(step)) return typeof step === 'string';
  const { tool = '', action = '', args } = step;
  return typeof tool === 'string' && typeof action === 'string' && isRecord(args ?? {});
}

/**
 * Normalizes the fields of a skill from front matter, JSON or code, and collects all validation
 * errors.
 */
export function parseSkillFields(fields: object): {
  skill: Skill;
  errors: { key: string; reason: string }[];
} {
  const values = new Map(
    Object.entries(fields).map(([key, value]) => [normalizeKey(key), value as unknown]),
  );
  const errors: { key: string; reason: string }[] = [];
  const addError = (key: string, reason: string): undefined => {
    errors.push({ key, reason: `"${key}" ${reason}` });
  };

  const readRequiredString = (key: string) => {
    const value = values.get(key) ?? '';
    if (!isScalar(value)) addError(key, 'must be text.');
    else if (!String(value).trim()) addError(key, 'is missing.');
    return isScalar(value) ? String(value).trim() : '';
  };
  const readStringList = (key: string, split = (text: string) => [text]) => {
    const value = values.get(normalizeKey(key));
    if (value == null) return undefined;
    const items = [value].flat().filter((item) => item != null);
    if (!items.every(isScalar)) return addError(key, 'must be text, or a list of texts.');
    return items
      .flatMap((item) => split(String(item)))
      .map((item) => item.trim())
      .filter(Boolean);
  };

  const name = readRequiredString('name');
  if (name.length > 200 || /\p{Cc}/u.test(name))
    addError('name', 'must be one line of at most 200 characters.');
  const description = readRequiredString('description');
  const bullet = Array.isArray(values.get('instructions')) ? '- ' : '';
  const instructions = (readStringList('instructions') ?? [])
    .map((item) => bullet + item)
    .join('\n');

  const steps = values.get('steps') ?? undefined;
  if (steps !== undefined && !(Array.isArray(steps) && steps.every(isStep))) {
    addError(
      'steps',
      'must be a list of objects, each with text for "tool" or "action" and an object for "args".',
    );
  }
  const toolChoice = values.get('toolchoice')?.toString().toLowerCase();
  if (toolChoice !== undefined && toolChoice !== 'auto' && toolChoice !== 'required')
    addError('tool-choice', 'must be "auto" or "required".');
  const disableFlag = String(values.get('disablemodelinvocation') ?? false).trim();
  const disableModelInvocation = /^(true|yes|on|1)$/i.test(disableFlag);
  if (!disableModelInvocation && !/^(false|no|off|0)$/i.test(disableFlag))
    addError('disable-model-invocation', 'must be true or false.');
  const triggers = readStringList(values.has('trigger') ? 'trigger' : 'triggers', (item) =>
    item.split(/[,;、，]/),
  );
  const allowedTools = readStringList('allowed-tools', splitToolNames);

  const skill: Skill = { name, description, instructions };
  if (allowedTools) skill.allowedTools = allowedTools;
  if (triggers?.length) skill.trigger = triggers.length === 1 ? triggers[0] : triggers;
  // Other products use this key with non-string values, which are ignored.
  const examples = [values.get('examples')]
    .flat()
    .filter((item): item is string => typeof item === 'string');
  if (examples.length) skill.examples = examples;
  if (Array.isArray(steps))
    skill.steps = steps.map((step: string | SkillStep) =>
      typeof step === 'string' ? { action: step } : step,
    );
  // Other products use this key with other shapes, which are ignored.
  const inputs = values.get('inputs');
  if (isRecord(inputs) && Object.values(inputs).every(isSkillInput))
    skill.inputs = inputs as Skill['inputs'];
  if (toolChoice === 'auto' || toolChoice === 'required') skill.toolChoice = toolChoice;
  if (values.has('disablemodelinvocation')) skill.disableModelInvocation = disableModelInvocation;
  return { skill, errors };
}
