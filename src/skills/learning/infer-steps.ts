import { stemmer } from 'stemmer';
import { isRecord, toStableJson } from '../../utils/json.js';
import { parseIfJson, type Action } from '../action.js';
import type { SkillInput, SkillStep } from '../skill.js';
import { escapeSqlText, splitSqlLiterals } from '../steps/sql-literals.js';
import { tokenizeWords } from '../../utils/words.js';

const maxResultDepth = 6;
const maxExampleCount = 5;
const maxExampleChars = 200;

/** One argument's value in each recorded run. `undefined` means that the run omitted it. */
type Samples = unknown[];

function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  return typeof a === 'object' && typeof b === 'object' && toStableJson(a) === toStableJson(b);
}

const isConstant = (samples: Samples) => samples.every((value) => isEqual(value, samples[0]));

const areSamplesEqual = (samples: Samples, others: Samples) =>
  samples.every((value, index) => isEqual(value, others[index]));

function* findPaths(target: unknown, value: unknown, path: string[] = []): Generator<string[]> {
  if (isEqual(value, target)) {
    yield path;
  } else if (typeof value === 'object' && value && path.length < maxResultDepth) {
    for (const [key, item] of Object.entries(value))
      if (!/[.{}|]/.test(key)) yield* findPaths(target, item, [...path, key]);
  }
}

const getValueAt = (root: unknown, path: string[]) =>
  path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);

/** A flag or a small integer may equal part of a result by chance. */
function isDistinctive(value: unknown): boolean {
  if (typeof value === 'number') return !Number.isInteger(value) || value > 99;
  return (toStableJson(value)?.length ?? 0) > 5 && value !== false;
}

const toStemmedPhrase = (text: string) => tokenizeWords(text).map(stemmer).join(' ');

/**
 * Describes an input by its recorded values. If some runs omitted it, a replay that omits it does
 * what most runs did; when they have no majority, the input is required.
 */
function describeInput(samples: Samples): SkillInput {
  const counts = new Map<string | undefined, { value: unknown; count: number }>();
  for (const value of samples) {
    const key = toStableJson(value);
    counts.set(key, { value, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  const examples = [...counts]
    .filter(([key]) => key !== undefined && key.length <= maxExampleChars)
    .slice(0, maxExampleCount)
    .map(([, { value }]) => value);
  const majority = [...counts.values()].find(({ count }) => count > samples.length / 2);
  if (!majority || !counts.has(undefined)) return { examples };
  return majority.value === undefined
    ? { examples, optional: true }
    : { examples, default: majority.value };
}

/** Builds argument templates, step by step, and collects the inputs that they refer to. */
class TemplateBuilder {
  readonly inputs = new Map<string, Samples>();
  readonly #constants: unknown[] = [];
  readonly #outputs: unknown[][];
  readonly #requestPhrase: string;

  constructor(runs: Action[][], request: string) {
    this.#outputs = runs.map((actions) =>
      actions.map(({ result, resources }) => ({ result: parseIfJson(result), resources })),
    );
    this.#requestPhrase = ` ${toStemmedPhrase(request)} `;
  }

  buildObject(objects: Record<string, unknown>[], stepIndex: number): Record<string, unknown> {
    const entries = [...new Set(objects.flatMap(Object.keys))].map((name) => {
      const samples = objects.map((object) => object[name]);
      return [name, this.#buildValue(name, samples, stepIndex)];
    });
    return Object.fromEntries(entries);
  }

  #buildValue(name: string, samples: Samples, stepIndex: number): unknown {
    const path = this.#findReference(samples, stepIndex);
    if (path) return `{{${path}}}`;
    if (samples.every(isRecord)) return this.buildObject(samples, stepIndex);
    const condition = this.#buildCondition(name, samples, stepIndex);
    if (condition) return condition;
    const inputPath = this.#addInput(name, samples);
    return inputPath ? `{{${inputPath}}}` : samples[0];
  }

  /** Parameterizes the literals of a SQL condition that has the same structure in every run. */
  #buildCondition(name: string, samples: Samples, stepIndex: number): string | undefined {
    const conditions = samples.map(splitSqlLiterals);
    const structures = conditions.map((condition) =>
      [...(condition?.literals.map(({ prefix }) => prefix) ?? []), condition?.suffix]
        .join('?')
        .replace(/\s/g, '')
        .toLowerCase(),
    );
    const [first] = conditions;
    if (!first?.literals.length || !isConstant(structures)) return undefined;

    const parts = first.literals.map(({ prefix, value, columnName = name }, index) => {
      const values = conditions.map((condition) => condition?.literals[index]?.value);
      const path = this.#findReference(values, stepIndex) ?? this.#addInput(columnName, values);
      if (!path) return prefix + escapeSqlText(String(value));
      return `${prefix}{{${path}${typeof value === 'string' ? ' | sql' : ''}}}`;
    });
    return parts.join('') + first.suffix;
  }

  /** Returns the path of an input or an earlier result that has these values in every run. */
  #findReference(samples: Samples, stepIndex: number): string | undefined {
    for (const [name, inputSamples] of this.inputs)
      if (areSamplesEqual(samples, inputSamples)) return `inputs.${name}`;

    const [first] = samples;
    const isKnownConstant = this.#constants.some((value) => isEqual(value, first));
    if (isConstant(samples) && (isKnownConstant || !isDistinctive(first))) return undefined;
    if (samples.includes(undefined)) return undefined;
    for (const path of findPaths(first, this.#outputs[0]?.slice(0, stepIndex))) {
      const results = this.#outputs.map((outputs) => getValueAt(outputs, path));
      if (areSamplesEqual(samples, results)) return `steps.${path.join('.')}`;
    }
    return undefined;
  }

  /** Returns the new input's path, or `undefined` for a constant that the request does not contain. */
  #addInput(name: string, samples: Samples): string | undefined {
    if (isConstant(samples) && !this.#isInRequest(samples[0])) {
      this.#constants.push(samples[0]);
      return undefined;
    }
    const baseName = name.replace(/[^\w-]/g, '_');
    let uniqueName = baseName;
    for (let suffix = 2; this.inputs.has(uniqueName); suffix++) uniqueName = `${baseName}${suffix}`;
    this.inputs.set(uniqueName, samples);
    return `inputs.${uniqueName}`;
  }

  #isInRequest(value: unknown): boolean {
    if (Array.isArray(value))
      return value.length > 0 && value.every((item) => this.#isInRequest(item));
    if (typeof value === 'object') return false;
    const phrase = toStemmedPhrase(String(value));
    return phrase !== '' && this.#requestPhrase.includes(` ${phrase} `);
  }
}

/**
 * Infers the steps that reproduce each of `runs`. A value that came from an earlier result becomes
 * a reference. One that varies, that some runs omit or that `request` contains becomes an input.
 * The rest are constants.
 */
export function inferSteps(
  runs: Action[][],
  request = '',
): { steps: SkillStep[]; inputs?: Record<string, SkillInput> } {
  const builder = new TemplateBuilder(runs, request);
  const steps = (runs[0] ?? []).map(({ name }, stepIndex) => {
    const objects = runs
      .map((actions) => parseIfJson(actions[stepIndex]?.args))
      .map((args) => (isRecord(args) ? args : {}));
    return { tool: name, args: builder.buildObject(objects, stepIndex) };
  });
  const inputs = [...builder.inputs].map(([name, samples]) => [name, describeInput(samples)]);
  return inputs.length ? { steps, inputs: Object.fromEntries(inputs) } : { steps };
}
