import colors from 'picocolors';
import type { NameClash } from '../../node/disk/find-skills.js';
import { formatPath } from '../../node/disk/paths.js';
import { formatProblem, type Problem } from '../../node/disk/walk.js';
import { toSanitizedJson, sanitizeLine } from '../../node/terminal/sanitize.js';

/** Writes a result to stdout. */
export const printLine = (text: string) => void process.stdout.write(`${text}\n`);

/** Writes a sanitized diagnostic to stderr. */
export const printNotice = (text: string) => void process.stderr.write(`${sanitizeLine(text)}\n`);

export interface CommandResult {
  problems?: Problem[];
  clashes?: NameClash[];
  [field: string]: unknown;
}

/** Prints `result` as JSON or as text. Sets the exit code to 1 if it has problems. */
export function printResult(
  { json }: { json?: boolean },
  result: CommandResult,
  formatText: () => string,
): void {
  const { problems = [], clashes = [] } = result;
  if (problems.length) process.exitCode = 1;
  if (json) return printLine(toSanitizedJson(result));
  printLine(formatText());
  for (const { name, used, hidden } of clashes)
    printNotice(`Two skills are named "${name}": ${formatPath(used)} hides ${formatPath(hidden)}.`);
  for (const problem of problems) {
    const line = sanitizeLine(formatProblem({ ...problem, path: formatPath(problem.path) }));
    process.stderr.write(`${process.stderr.isTTY ? colors.red(line) : line}\n`);
  }
}
