import type { ToolCall } from '../conversation/types.js';
import { toJson } from '../utils/json.js';
import { normalizeName } from '../utils/words.js';
import { toArray, type Expectations, type ExpectedCall } from './case-file.js';
import { findUngroundedTerms } from './grounding.js';
import { answerContains, matchesValue } from './matchers.js';

export interface ObservedCall extends Pick<ToolCall, 'args' | 'status' | 'result'> {
  tool: string;
  /** Whether the tool's `execute` started. False for a rejected or declined call. */
  ran: boolean;
}

/** The observed behavior of one turn. */
export interface ObservedTurn {
  request: string;
  agents: string[];
  skills: string[];
  /** Excludes built-in tools, such as `load_skill`, unless the case names them. */
  calls: ObservedCall[];
  answer: string;
  modelCalls: number;
}

export interface Failure {
  /** The key in `expect` that failed, or `error`, `answers`, `timeout` or `recording`. */
  check: string;
  /** The 1-based turn number. */
  turn: number;
  expected: string[];
  actual: string[];
}

const formatCall = ({
  tool,
  args,
  status = 'done',
}: Omit<ExpectedCall, 'status'> & { status?: string }) =>
  `${tool}(${args ? toJson(args) : '…'})${status === 'done' ? '' : ` ${status}`}`;

const withPlaceholder = (lines: string[]) => (lines.length ? lines : ['(none)']);

/**
 * Returns the expected and actual lines, or `undefined` if the calls match. A matched call is
 * formatted identically in both.
 */
function compareCalls(expected: ExpectedCall[], calls: ObservedCall[]) {
  let searchStart = 0;
  const matchedCalls = expected.map(({ tool, args = {}, status = 'done' }) => {
    const index = calls.findIndex(
      (call, callIndex) =>
        callIndex >= searchStart &&
        call.tool === tool &&
        call.status === status &&
        matchesValue(args, call.args),
    );
    if (index >= 0) searchStart = index + 1;
    return calls[index];
  });
  if (expected.length ? matchedCalls.every(Boolean) : !calls.length) return undefined;
  return [
    expected.map((call, index) => formatCall(matchedCalls[index] ?? call)),
    calls.map(formatCall),
  ] as const;
}

export const getExpectedCalls = ({ calls }: Expectations): ExpectedCall[] =>
  toArray(calls).map((call) => (typeof call === 'string' ? { tool: call } : call));

/**
 * Returns the failed expectations. `sources` are the user inputs and tool results up to the end of
 * this turn.
 */
export function checkExpectations(
  expect: Expectations,
  observed: ObservedTurn,
  sources: unknown[],
) {
  const failures: Omit<Failure, 'turn'>[] = [];
  const addFailure = (check: string, expected: string[], actual: string[]) =>
    failures.push({ check, expected: withPlaceholder(expected), actual: withPlaceholder(actual) });

  for (const [check, actual] of [
    ['agent', observed.agents],
    ['skill', observed.skills],
  ] as const) {
    const expected = toArray(expect[check]);
    if (expect[check] && expected.map(normalizeName).join() !== actual.map(normalizeName).join())
      addFailure(check, expected, actual);
  }

  const difference = expect.calls && compareCalls(getExpectedCalls(expect), observed.calls);
  if (difference) addFailure('calls', ...difference);

  const never = toArray(expect.never);
  const forbidden = observed.calls.filter(
    ({ tool, ran }) => ran && (never.includes(tool) || never.includes('*')),
  );
  if (forbidden.length)
    addFailure('never', [`no run of ${never.join(', ')}`], forbidden.map(formatCall));

  const answer = observed.answer ? observed.answer.split('\n') : [];
  const missing = toArray(expect.contains).filter((item) => !answerContains(observed.answer, item));
  if (missing.length)
    addFailure(
      'contains',
      missing.map((item) => `an answer with ${toJson(item)}`),
      answer,
    );
  const present = toArray(expect.lacks).filter((item) => answerContains(observed.answer, item));
  if (present.length)
    addFailure(
      'lacks',
      present.map((item) => `an answer without ${toJson(item)}`),
      answer,
    );

  const ungroundedTerms = expect.grounded
    ? findUngroundedTerms(observed.answer, [...sources, ...toArray(expect.known)])
    : [];
  if (ungroundedTerms.length)
    addFailure('grounded', [`a source for: ${ungroundedTerms.join(', ')}`], answer);

  const maxModelCalls = expect['max-model-calls'] ?? Infinity;
  if (observed.modelCalls > maxModelCalls)
    addFailure('max-model-calls', [`at most ${maxModelCalls}`], [String(observed.modelCalls)]);
  return failures;
}
