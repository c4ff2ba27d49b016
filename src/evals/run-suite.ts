import type { AssistantOptions } from '../assistant/options.js';
import { AssistantError } from '../utils/errors.js';
import { configure, resolveModel, applyDefaults, type ModelSettings } from '../models/settings.js';
import { formatPath, toPosixPath } from '../node/disk/paths.js';
import { loadApp, type App } from './app.js';
import type { Case, CaseFile } from './case-file.js';
import { validateNeverTools } from './validate-never.js';
import { readRecording, writeRecording, type RecordedRun, type Recording } from './recording.js';
import { runCase, type CaseRun } from './run-case.js';
import { createStandaloneApp } from './standalone-app.js';
import { createReplayer, createRecorder } from './replay-model.js';

export interface SuiteOptions {
  app?: string;
  /** Overrides the app's settings. */
  settings: ModelSettings;
  mode?: 'record' | 'replay';
  repeat: number;
  timeoutMs: number;
  isSelected(candidate: Case): boolean;
  onRun(run: CaseRun): void;
}

export interface CaseResult {
  file: string;
  name: string;
  tags: string[];
  runs: CaseRun[];
}

/**
 * Merges the command-line settings over the app's. The app's credentials are dropped if the
 * endpoint changes.
 */
function mergeSettings(app: AssistantOptions, flags: ModelSettings): AssistantOptions {
  const appSettings = applyDefaults(app);
  const changesEndpoint = flags.baseUrl && flags.baseUrl !== appSettings.baseUrl;
  const clearedSettings = {
    ...(changesEndpoint && { apiKey: undefined, headers: undefined, fetch: undefined }),
    ...((flags.model || (changesEndpoint && typeof appSettings.model === 'object')) && {
      model: undefined,
      models: undefined,
    }),
  };
  const definedFlags = Object.entries(flags).filter(([, value]) => value !== undefined);
  return {
    ...appSettings,
    ...clearedSettings,
    ...Object.fromEntries(definedFlags),
    parameters: { ...appSettings.parameters, ...flags.parameters },
    // A test run stores nothing and proposes no skills.
    persist: null,
    storage: null,
    skillifyDisabled: true,
  };
}

/**
 * Runs `callback` without the global model defaults, which would restore the settings that
 * `mergeSettings` cleared.
 */
async function withoutDefaults<T>(callback: () => Promise<T>): Promise<T> {
  const previousDefaults = applyDefaults();
  const keys = Object.keys(previousDefaults).filter((key) => key !== 'mcpServers');
  configure(Object.fromEntries(keys.map((key) => [key, undefined])));
  return callback().finally(() => configure(previousDefaults));
}

/** Runs one case on a new assistant, with `overrides` applied to its settings. */
type CaseRunner = (overrides: ModelSettings) => Promise<CaseRun>;

/** Runs a case against the recorded replies. A request that differs from them fails the run. */
async function replayRun(
  runWithSettings: CaseRunner,
  recordedRun: RecordedRun | undefined,
  recording: Recording,
): Promise<CaseRun> {
  const replayer = createReplayer(recordedRun ?? { exchanges: [] }, recording);
  const run = await runWithSettings(replayer.settings);
  const mismatches = replayer.getMismatches();
  if (!mismatches.length) return run;
  const actual = recordedRun
    ? [...mismatches, 'The recording no longer matches. Run again with --record.']
    : ['This case has no recording. Run it with --record.'];
  const expected = ['the recorded requests'];
  const failure = { check: 'recording', turn: run.turns.length, expected, actual };
  return { ...run, passed: false, failures: [failure] };
}

async function assertModelIsSet(settings: ModelSettings): Promise<void> {
  await resolveModel(settings).catch((cause: unknown) => {
    throw new AssistantError(
      'bad-settings',
      'No model is set. Pass --base-url with an absolute URL, or --replay.',
      { cause },
    );
  });
}

async function runRepeats(
  testCase: Case,
  app: App,
  recording: Recording | undefined,
  options: SuiteOptions,
) {
  const runs: CaseRun[] = [];
  const recordedRuns: RecordedRun[] = [];

  async function runOnce(settings: AssistantOptions): Promise<CaseRun> {
    const runWithSettings: CaseRunner = (overrides) =>
      runCase(testCase, new app.Assistant({ ...settings, ...overrides }), options.timeoutMs);
    if (recording && options.mode === 'replay') {
      const storedRuns = recording.cases.get(testCase.name) ?? [];
      return replayRun(runWithSettings, storedRuns[runs.length % storedRuns.length], recording);
    }
    await assertModelIsSet(settings);
    if (!recording) return runWithSettings({});
    const recorder = await createRecorder(settings, recording);
    const run = await runWithSettings(recorder.settings);
    if (recorder.isComplete()) recordedRuns.push(recorder.run);
    else run.problems.push('This run was not recorded, because a model reply was incomplete.');
    return run;
  }

  while (runs.length < options.repeat) {
    const settings = mergeSettings(await app.createOptions(testCase), options.settings);
    const warnings = runs.length ? [] : await validateNeverTools(testCase, settings);
    const run = await withoutDefaults(() => runOnce(settings));
    run.problems.push(...warnings);
    runs.push(run);
    options.onRun(run);
  }
  return { runs, recordedRuns };
}

/** Runs cases sequentially, so that timings are accurate and apps may share state. */
export async function runSuite(files: CaseFile[], options: SuiteOptions): Promise<CaseResult[]> {
  const appsByModule = new Map<string, App>();
  const results: CaseResult[] = [];
  try {
    // Everything is loaded first, so that an error is reported before any model call.
    const suites = [];
    for (const file of files.filter(({ cases }) => cases.some(options.isSelected))) {
      const modulePath = options.app ?? file.app;
      let app: App;
      if (modulePath) {
        app = appsByModule.get(modulePath) ?? (await loadApp(modulePath));
        appsByModule.set(modulePath, app);
      } else {
        app = createStandaloneApp(file);
      }
      suites.push({ ...file, app, recording: options.mode && readRecording(file.path) });
    }
    for (const { path, cases, app, recording } of suites) {
      for (const testCase of cases.filter(options.isSelected)) {
        const { runs, recordedRuns } = await runRepeats(testCase, app, recording, options);
        results.push({
          file: toPosixPath(formatPath(path)),
          name: testCase.name,
          tags: testCase.tags,
          runs,
        });
        if (!recording || !recordedRuns.length) continue;
        recording.cases.set(testCase.name, recordedRuns);
        await writeRecording(
          recording,
          cases.map(({ name }) => name),
        );
      }
    }
    return results;
  } finally {
    for (const app of appsByModule.values()) await app.close?.();
  }
}
