import { diffArrays } from 'diff';
import type { Failure } from './assertions.js';
import type { CaseRun } from './run-case.js';

function computeMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** Calls and tokens are totals. Tokens are null when the endpoint reports none. */
export function summarizeRuns(runs: CaseRun[]) {
  const sumField = (key: 'modelCalls' | 'inputTokens' | 'outputTokens' | 'durationMs') =>
    runs.reduce((sum, run) => sum + (run[key] ?? 0), 0);
  const hasUsage = runs.some(({ inputTokens }) => inputTokens !== undefined);
  const passed = runs.filter((run) => run.passed).length;
  return {
    runs: runs.length,
    passed,
    passRate: passed / runs.length,
    modelCalls: sumField('modelCalls'),
    inputTokens: hasUsage ? sumField('inputTokens') : null,
    outputTokens: hasUsage ? sumField('outputTokens') : null,
    medianMs: computeMedian(runs.map(({ durationMs }) => durationMs)),
    totalMs: sumField('durationMs'),
  };
}

/** Formats a failure as a diff: `-` marks expected lines and `+` actual lines. */
export function formatDiff({ check, turn, expected, actual }: Failure): string[] {
  const lines = diffArrays(expected, actual).flatMap(({ added, removed, value }) =>
    value.map((line) => `${added ? '+' : removed ? '-' : ' '} ${line}`),
  );
  return [`${check}, turn ${turn}`, ...lines];
}
