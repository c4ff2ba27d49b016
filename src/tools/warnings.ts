import type { AgentRun, ToolWarning } from '../conversation/types.js';
import { isRecord, cloneJson, toText } from '../utils/json.js';

const maxWarningChars = 1000;
const maxWarningCount = 50;

/** Converts what a tool reported to distinct, bounded warnings that can be stored. */
export function normalizeWarnings(reported: readonly unknown[]): ToolWarning[] | undefined {
  const byMessage = new Map<string, ToolWarning>();
  for (const warning of reported.flat().filter(Boolean)) {
    const { code = 'warning', message = warning, values } = isRecord(warning) ? warning : {};
    const text = toText(message).slice(0, maxWarningChars);
    byMessage.set(text, {
      code: toText(code),
      message: text,
      ...(isRecord(values) && { values: cloneJson(values) as ToolWarning['values'] }),
    });
  }
  const warnings = [...byMessage.values()];
  const omittedCount = warnings.splice(maxWarningCount).length;
  if (omittedCount)
    warnings.push({ code: 'warning', message: `${omittedCount} more warnings are omitted.` });
  return warnings.length ? warnings : undefined;
}

export const collectWarnings = (runs: readonly AgentRun[] = []): ToolWarning[] =>
  runs
    .flatMap((run) => [...run.steps.flatMap(({ calls }) => calls), run])
    .flatMap(({ warnings }) => warnings ?? []);
