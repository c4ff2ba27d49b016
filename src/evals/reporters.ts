import colors from 'picocolors';
import { formatCount } from '../utils/text.js';
import { toSanitizedJson, sanitizeLine, sanitizeText } from '../node/terminal/sanitize.js';
import { formatTable } from '../node/terminal/table.js';
import type { CaseRun } from './run-case.js';
import type { CaseResult } from './run-suite.js';
import { formatDiff, summarizeRuns } from './summary.js';

const listRuns = (results: CaseResult[]) => results.flatMap(({ runs }) => runs);

function summarizeByTag(results: CaseResult[]) {
  return [...new Set(results.flatMap(({ tags }) => tags))].sort().map((tag) => {
    const tagged = results.filter(({ tags }) => tags.includes(tag));
    return [tag, summarizeRuns(listRuns(tagged))] as const;
  });
}

function toSummaryRow(label: string, summary: ReturnType<typeof summarizeRuns>): string[] {
  const { runs, passed, modelCalls, inputTokens, outputTokens, medianMs } = summary;
  return [
    passed === runs ? 'ok' : 'FAIL',
    label,
    `${passed}/${runs}`,
    (modelCalls / runs).toFixed(1),
    inputTokens === null ? '-' : String(Math.round((inputTokens + (outputTokens ?? 0)) / runs)),
    `${(medianMs / 1000).toFixed(2)} s`,
  ];
}

function formatSummaryTable(subject: string, rows: string[][]) {
  const metricColumns = ['Passed', 'Calls', 'Tokens', 'Median'].map((title) => ({
    title,
    right: true,
  }));
  return formatTable([{ title: '' }, { title: subject, minWidth: 12 }, ...metricColumns], rows)
    .replace(/^FAIL/gm, colors.red('FAIL'))
    .replace(/^ok/gm, colors.green('ok'));
}

/** Identical failures of repeated runs are shown once. */
function formatFailures({ file, name, runs }: CaseResult): string[] {
  const diffs = new Set(
    runs.flatMap(({ failures }) =>
      failures.map((failure) => formatDiff(failure).map(sanitizeLine).join('\n')),
    ),
  );
  const colorizeLine = (line: string) => {
    if (line.startsWith('-')) return colors.green(line);
    return line.startsWith('+') ? colors.red(line) : line;
  };
  if (!diffs.size) return [];
  return [
    [
      colors.bold(sanitizeLine(`${file} › ${name}`)),
      ...[...diffs].flatMap((diff) => diff.split('\n').map((line) => `  ${colorizeLine(line)}`)),
    ].join('\n'),
  ];
}

function formatTableReport(results: CaseResult[]): string {
  const { runs, passed, passRate, modelCalls, inputTokens, outputTokens, medianMs } = summarizeRuns(
    listRuns(results),
  );
  const tokens =
    inputTokens === null
      ? 'no tokens reported'
      : `${formatCount(inputTokens, 'token')} in and ${outputTokens?.toLocaleString('en')} out`;
  const tags = summarizeByTag(results).map(([tag, summary]) => toSummaryRow(tag, summary));
  const problems = new Set(listRuns(results).flatMap((run) => run.problems));
  const failures = results.flatMap(formatFailures);
  return [
    failures.length ? colors.dim('- expected   + actual') : '',
    ...failures,
    [...problems].map((problem) => sanitizeLine(`Note: ${problem}`)).join('\n'),
    formatSummaryTable(
      'Case',
      results.map((result) => toSummaryRow(result.name, summarizeRuns(result.runs))),
    ),
    tags.length ? formatSummaryTable('Tag', tags) : '',
    `${passed} of ${formatCount(runs, 'run')} passed (${Math.floor(passRate * 1000 + 1e-9) / 10}%). ${formatCount(modelCalls, 'model call')}, ${tokens}, median ${(medianMs / 1000).toFixed(2)} s.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function formatJsonReport(results: CaseResult[]): string {
  const addDiffs = (run: CaseRun) => ({
    ...run,
    failures: run.failures.map((failure) => ({ ...failure, diff: formatDiff(failure).join('\n') })),
  });
  return toSanitizedJson({
    version: 1,
    summary: summarizeRuns(listRuns(results)),
    tags: Object.fromEntries(summarizeByTag(results)),
    cases: results.map(({ runs, ...rest }) => ({
      ...rest,
      summary: summarizeRuns(runs),
      runs: runs.map(addDiffs),
    })),
  });
}

const escapeXml = (text: string) =>
  sanitizeText(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function formatJunitReport(results: CaseResult[]): string {
  const formatTotals = (runs: CaseRun[]) => {
    const { passed, totalMs } = summarizeRuns(runs);
    return `tests="${runs.length}" failures="${runs.length - passed}" time="${totalMs / 1000}"`;
  };
  const formatTestCases = ({ file, name, runs }: CaseResult) =>
    runs.flatMap(({ failures, durationMs, modelCalls, inputTokens, outputTokens }, index) => [
      `    <testcase classname="${escapeXml(file)}" name="${escapeXml(name)}${runs.length > 1 ? ` #${index + 1}` : ''}" time="${durationMs / 1000}">`,
      ...(failures.length
        ? [
            `      <failure message="${failures.map(({ check }) => check).join(', ')}">${escapeXml(failures.flatMap(formatDiff).join('\n'))}</failure>`,
          ]
        : []),
      `      <system-out>${escapeXml(JSON.stringify({ modelCalls, inputTokens, outputTokens }))}</system-out>`,
      '    </testcase>',
    ]);
  const suites = [...new Set(results.map(({ file }) => file))].flatMap((file) => {
    const fileResults = results.filter((result) => result.file === file);
    return [
      `  <testsuite name="${escapeXml(file)}" ${formatTotals(listRuns(fileResults))}>`,
      ...fileResults.flatMap(formatTestCases),
      '  </testsuite>',
    ];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${formatTotals(listRuns(results))}>`,
    ...suites,
    '</testsuites>',
  ].join('\n');
}

export const reporters = {
  table: formatTableReport,
  json: formatJsonReport,
  junit: formatJunitReport,
};
