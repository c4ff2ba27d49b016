import { Console } from 'node:console';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { AssistantError } from '../../utils/errors.js';
import { configure } from '../../models/settings.js';
import { resolveConfig } from '../../node/config/resolve-config.js';
import { isCaseFile } from '../../node/disk/file-names.js';
import { resolveFrom } from '../../node/disk/paths.js';
import { formatProblem, isDirectory, walkDirectory, type Problem } from '../../node/disk/walk.js';
import { readCaseFile, type Case } from '../../evals/case-file.js';
import { reporters } from '../../evals/reporters.js';
import { runSuite } from '../../evals/run-suite.js';
import { summarizeRuns } from '../../evals/summary.js';
import { printNotice, printLine } from '../terminal/output.js';
import { createProgressBar } from '../terminal/progress.js';
import type { CommonOptions } from './options.js';

export interface TestOptions extends CommonOptions {
  app?: string;
  baseUrl?: string;
  model?: string;
  api?: 'chat' | 'responses';
  smallModel?: boolean;
  embed?: string;
  temperature?: number;
  repeat: number;
  tag?: string[];
  skipTag?: string[];
  grep?: string;
  timeout: number;
  minPass: number;
  reporter?: keyof typeof reporters;
  output?: string;
  record?: boolean;
  replay?: boolean;
}

const createCommandError = (message: string) => new AssistantError('bad-command', message);

function findCaseFiles(inputPath: string): string[] {
  const path = resolveFrom('.', inputPath);
  if (!existsSync(path)) throw createCommandError(`There is no file or directory ${inputPath}.`);
  if (!isDirectory(path)) return [path];
  const problems: Problem[] = [];
  const casePaths = walkDirectory(path, problems).flatMap(({ directory, files }) =>
    files.filter(isCaseFile).map((name) => join(directory, name)),
  );
  for (const problem of problems) printNotice(formatProblem(problem));
  if (!casePaths.length)
    throw createCommandError(`There is no cases.yaml or *.cases.yaml in ${inputPath}.`);
  return casePaths;
}

function inferReporter(outputPath = ''): keyof typeof reporters {
  if (outputPath.endsWith('.xml')) return 'junit';
  return outputPath.endsWith('.json') ? 'json' : 'table';
}

export async function runTestCommand(paths: string[], options: TestOptions): Promise<void> {
  const { baseUrl, model, api, embed, temperature, tag, skipTag = [], grep = '', output } = options;
  const casePaths = new Set((paths.length ? paths : ['.']).flatMap(findCaseFiles));
  const files = [...casePaths].map(readCaseFile);
  const cases = files.flatMap((file) => file.cases);
  // A mistyped tag would otherwise let a held-out set into a tuning run.
  const knownTags = [...new Set(cases.flatMap(({ tags }) => tags))];
  const unknownTag = [...(tag ?? []), ...skipTag].find((name) => !knownTags.includes(name));
  if (unknownTag)
    throw createCommandError(
      `No case has the tag "${unknownTag}". Tags: ${knownTags.join(', ') || 'none'}.`,
    );
  const isSelected = ({ name, tags }: Case) =>
    (!tag || tags.some((caseTag) => tag.includes(caseTag))) &&
    !tags.some((caseTag) => skipTag.includes(caseTag)) &&
    name.toLowerCase().includes(grep.toLowerCase());
  const runCount = cases.filter(isSelected).length * options.repeat;
  if (!runCount) throw createCommandError('No case is selected.');

  configure({ mcpServers: resolveConfig(options).mcpServers });
  // Redirects the app's logs to stderr, so that stdout contains only the report.
  globalThis.console = Object.assign(Object.create(console), new Console(process.stderr));
  const apiKey = baseUrl ? process.env.ARC_API_KEY : undefined;
  const parameters = temperature === undefined ? undefined : { temperature };
  const progressBar = createProgressBar(runCount);
  const results = await runSuite(files, {
    app: options.app && resolveFrom('.', options.app),
    settings: { baseUrl, model, api, embed, apiKey, parameters, smallModel: options.smallModel },
    mode: options.record ? 'record' : options.replay ? 'replay' : undefined,
    repeat: options.repeat,
    timeoutMs: options.timeout * 1000,
    isSelected,
    onRun: ({ passed }) => progressBar.tick(passed),
  }).finally(progressBar.clear);

  const report =
    reporters[options.reporter ?? (options.json ? 'json' : inferReporter(output))](results);
  printLine(output ? reporters.table(results) : report);
  if (output) {
    await mkdir(dirname(output), { recursive: true });
    await writeFile(output, `${stripVTControlCharacters(report)}\n`);
  }
  const { passed, runs } = summarizeRuns(results.flatMap((result) => result.runs));
  const isStale = results.some((result) =>
    result.runs.some(({ failures }) => failures[0]?.check === 'recording'),
  );
  if (isStale || passed * 100 < options.minPass * runs) process.exitCode = 1;
}
