import { AssistantError } from '../../utils/errors.js';
import type { JsonSchema } from '../../conversation/types.js';
import { isRecord, parseJson } from '../../utils/json.js';
import type { ToolSpec } from '../../tools/function-tool.js';
import { getReferencePath, listReferencePaths } from './references.js';
import type { Skill } from '../skill.js';
import { normalizeName } from '../../utils/words.js';

export type InputSchema = {
  type: 'object';
  properties: Record<string, JsonSchema>;
  required: string[];
};

const getProperties = (schema: unknown) =>
  isRecord(schema) && isRecord(schema.properties) ? schema.properties : {};

/**
 * Returns each step's argument template and the schema of the inputs that they refer to. A required
 * argument that a step omits becomes an input of the same name.
 */
export function planSteps(
  { steps = [], inputs: declaredInputs = {} }: Skill,
  specs: readonly ToolSpec[],
) {
  const inputs = new Map<string, JsonSchema>();
  const collectInputs = (value: unknown, schema: unknown) => {
    if (isRecord(value)) {
      for (const [key, item] of Object.entries(value))
        collectInputs(item, getProperties(schema)[key]);
      return;
    }
    for (const path of listReferencePaths(value)) {
      const [root, name = '', ...nestedKeys] = path.split('.');
      if (root !== 'inputs' || inputs.has(name)) continue;
      const isWholeArgument = getReferencePath(value) && !nestedKeys.length && isRecord(schema);
      const { examples } = declaredInputs[name] ?? {};
      const isNumeric = examples?.length && examples.every((item) => typeof item === 'number');
      const type = nestedKeys.length ? 'object' : isNumeric ? 'number' : 'string';
      inputs.set(name, { ...(isWholeArgument ? schema : { type }), ...(examples && { examples }) });
    }
  };

  const args = steps.map((step, index) => {
    const parameters = specs[index]?.parameters;
    const required = Array.isArray(parameters?.required) ? (parameters.required as string[]) : [];
    const stepArgs = {
      ...Object.fromEntries(required.map((name) => [name, `{{inputs.${name}}}`])),
      ...step.args,
    };
    collectInputs(stepArgs, parameters);
    return stepArgs;
  });
  const defaults: Record<string, unknown> = {};
  for (const [name, input] of Object.entries(declaredInputs))
    if (inputs.has(name) && (input.optional || 'default' in input)) defaults[name] = input.default;
  const required = [...inputs.keys()].filter((name) => !Object.hasOwn(defaults, name));

  // An optional argument that exactly one step leaves unset becomes an optional input.
  const unsetArgs = specs.flatMap(({ parameters }, step) =>
    Object.entries(getProperties(parameters)).flatMap(([name, field]) =>
      name in (args[step] ?? {}) || inputs.has(name) ? [] : { step, name, field },
    ),
  );
  const optional = unsetArgs.filter(
    ({ name }) => unsetArgs.filter((other) => other.name === name).length === 1,
  );
  for (const { name, field } of optional) inputs.set(name, isRecord(field) ? field : {});

  const schema: InputSchema = { type: 'object', properties: Object.fromEntries(inputs), required };
  return { args, optional, defaults, schema };
}

function parseInputValue(text: string, { type, items }: JsonSchema = {}): unknown {
  const value = parseJson(text);
  if (type === 'string') return typeof value === 'string' ? value : text.replace(/^'(.*)'$/, '$1');
  if (type !== 'array' || Array.isArray(value)) return value ?? text;
  return text
    .split(',')
    .map((part) => parseInputValue(part.trim(), isRecord(items) ? items : undefined));
}

/** Parses a command's text: a JSON object, `name=value` pairs, or the value of the only input. */
export function parseInputs(
  text: string,
  { properties, required }: InputSchema,
): Record<string, unknown> {
  const names = Object.keys(properties);
  const findInputName = (key: string) =>
    names.find((name) => normalizeName(name) === normalizeName(key));
  const getInputName = (key: string) => {
    const name = findInputName(key);
    if (name) return name;
    throw new AssistantError(
      'bad-command',
      `This skill has no input "${key}". Its inputs: ${names.join(', ') || 'none'}.`,
    );
  };
  const json = parseJson(text);
  if (isRecord(json))
    return Object.fromEntries(
      Object.entries(json).map(([key, value]) => [getInputName(key), value]),
    );

  // Quoted text is skipped, and an unknown word before a colon is part of a value.
  const keyMatches = [...text.matchAll(/"(?:[^"\\]|\\.)*"|(?:^|[\s,])([\w-]+)(=| ?[=:])/g)].filter(
    ([, key]) => key,
  );
  const startsWithPair = keyMatches[0]?.index === 0 && findInputName(keyMatches[0][1] ?? '');
  const keys = keyMatches
    .filter(
      ([, key = '', separator]) => findInputName(key) || (startsWithPair && separator === '='),
    )
    .map((match) => ({
      name: getInputName(match[1] ?? ''),
      start: match.index,
      end: match.index + match[0].length,
    }));

  const [firstName, secondName] = required.length ? required : names;
  const positionalValue = text.slice(0, keys[0]?.start).trim();
  const pairs = keys.map(
    ({ name, end }, index) => [name, text.slice(end, keys[index + 1]?.start)] as const,
  );
  const hasValue = (name: string) => pairs.some(([pairName]) => pairName === name);
  if (firstName && !secondName && positionalValue && !hasValue(firstName)) {
    pairs.unshift([firstName, positionalValue]);
  } else if (positionalValue && required.every(hasValue)) {
    // No input form would open, so the steps would run and silently ignore this text.
    throw new AssistantError(
      'bad-command',
      `This skill has no input for "${positionalValue.slice(0, 80)}". Its inputs, given as name=value: ${names.join(', ') || 'none'}.`,
    );
  }
  return Object.fromEntries(
    pairs.map(([name, value]) => [
      name,
      parseInputValue(value.trim().replace(/,$/, ''), properties[name]),
    ]),
  );
}
