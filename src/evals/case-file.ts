import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Validator } from '@cfworker/json-schema';
import { load, YAMLException } from 'js-yaml';
import { AssistantError, getErrorMessage } from '../utils/errors.js';
import type { JsonSchema } from '../conversation/types.js';
import { resolveFrom, formatPath } from '../node/disk/paths.js';
import { readTextFile } from '../node/disk/read-text-file.js';
import { validateMatcher } from './matchers.js';

type OneOrMore<T> = T | T[];

export const toArray = <T>(value: OneOrMore<T> | null | undefined): T[] =>
  Array.isArray(value) ? value : value == null ? [] : [value];

export interface ExpectedCall {
  tool: string;
  args?: Record<string, unknown>;
  status?: 'done' | 'failed' | 'declined';
}

/** schema/cases.schema.json describes each key. */
export interface Expectations {
  agent?: OneOrMore<string>;
  skill?: OneOrMore<string>;
  calls?: OneOrMore<string | ExpectedCall>;
  never?: OneOrMore<string>;
  contains?: unknown;
  lacks?: unknown;
  'max-model-calls'?: number;
  grounded?: boolean;
  known?: OneOrMore<string | number>;
}

export interface ToolStub {
  description?: string;
  parameters?: JsonSchema;
  result?: unknown;
  results?: unknown[];
  error?: string;
  approval?: boolean;
  terminal?: boolean;
}

export interface CaseTurn {
  request: string;
  answers: unknown[];
  expect: Expectations;
}

export interface Case {
  name: string;
  tags: string[];
  tools: Record<string, ToolStub>;
  turns: CaseTurn[];
}

export interface CaseFile {
  path: string;
  app?: string;
  skills: string[];
  cases: Case[];
}

interface InheritedFields {
  tags?: OneOrMore<string>;
  tools?: Case['tools'];
  expect?: Expectations;
}

interface RawCase extends InheritedFields, Partial<CaseTurn> {
  name?: string;
  turns?: (Partial<CaseTurn> & { request: string })[];
}

interface RawCaseFile extends InheritedFields {
  app?: string;
  skills?: OneOrMore<string>;
  cases: RawCase[];
}

let validator: Validator | undefined;

function validateCaseFile(rawFile: unknown): string[] {
  validator ??= new Validator(
    createRequire(import.meta.url)('assistant-shell/cases.schema.json'),
    '7',
    false,
  );
  // Drops parent errors, which only repeat a child's. A key with an invalid value is also reported
  // as unknown.
  const errors = validator
    .validate(rawFile)
    .errors.filter(
      ({ keyword }) => !/^(properties|additionalProperties|items|\$ref)$/.test(keyword),
    );
  return errors.flatMap((error) => {
    const location = decodeURIComponent(error.instanceLocation)
      .slice(2)
      .replace(/^cases\/(\d+)\/?/, (_, index) => `case ${Number(index) + 1} `)
      .trim();
    if (error.keyword !== 'false') return `${location || 'the file'}: ${error.error}`;
    const hasCause = errors.some(
      (other) =>
        other !== error && `${other.instanceLocation}/`.startsWith(`${error.instanceLocation}/`),
    );
    return hasCause ? [] : `${location}: There is no such key.`;
  });
}

/** Lists are concatenated, so that a case's `never` does not replace its file's. */
function mergeExpectations(...levels: (Expectations | undefined)[]): Expectations {
  const merged: Expectations = Object.assign({}, ...levels);
  for (const key of ['never', 'contains', 'lacks', 'known'] as const)
    Object.assign(merged, { [key]: levels.flatMap((level) => toArray(level?.[key])) });
  return merged;
}

function toCase(rawCase: RawCase, file: RawCaseFile): Case {
  const { request, answers, turns = request ? [{ request, answers }] : [] } = rawCase;
  if (!turns[0] || (rawCase.turns && (request || answers !== undefined)))
    throw new Error('A case requires either "request", with optional "answers", or "turns".');
  const tools = { ...file.tools };
  for (const [name, override] of Object.entries(rawCase.tools ?? {})) {
    const hasOutcome = ['result', 'results', 'error'].some((key) => key in override);
    const clearedOutcome = hasOutcome && {
      result: undefined,
      results: undefined,
      error: undefined,
    };
    tools[name] = { ...tools[name], ...clearedOutcome, ...override };
  }
  return {
    name: rawCase.name ?? turns[0].request,
    tags: [...toArray(file.tags), ...toArray(rawCase.tags)],
    tools,
    turns: turns.map((turn) => {
      const expect = mergeExpectations(file.expect, rawCase.expect, turn.expect);
      validateMatcher([expect.calls, expect.contains, expect.lacks]);
      return { request: turn.request, answers: toArray(turn.answers), expect };
    }),
  };
}

/**
 * Throws `bad-settings` for any invalid key, since a mistyped key would be an assertion that never
 * runs.
 */
export function readCaseFile(path: string): CaseFile {
  const createError = (reason: string, line?: number) =>
    new AssistantError('bad-settings', `${formatPath(path)}${line ? `:${line}` : ''}: ${reason}`);
  let file: RawCaseFile;
  try {
    // Aliases are rejected because a few lines of them can expand to gigabytes.
    file = load(readTextFile(path, 10_000_000), { maxAliases: 0 }) as RawCaseFile;
  } catch (error) {
    throw error instanceof YAMLException
      ? createError(`This is not valid YAML: ${error.reason}.`, (error.mark?.line ?? 0) + 1)
      : createError(getErrorMessage(error));
  }
  const errors = validateCaseFile(file ?? null);
  if (errors.length) throw createError(errors.join(' '));

  const names = new Set<string>();
  const cases = file.cases.map((rawCase, index) => {
    try {
      const testCase = toCase(rawCase, file);
      if (names.has(testCase.name))
        throw new Error(`Another case is also named "${testCase.name}". Give one a "name".`);
      names.add(testCase.name);
      return testCase;
    } catch (error) {
      throw createError(`case ${index + 1}: ${getErrorMessage(error)}`);
    }
  });
  const resolveSibling = (relativePath: string) => resolveFrom(dirname(path), relativePath);
  return {
    path,
    app: file.app && resolveSibling(file.app),
    skills: toArray(file.skills).map(resolveSibling),
    cases,
  };
}
