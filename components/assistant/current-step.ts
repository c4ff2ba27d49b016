import type { AssistantEvent } from '../../src/conversation/events.js';
import type { AssistantMessage } from '../../src/conversation/types.js';
import type { Translate } from '../internal/translations.js';
import type labels from './assistant.labels.js';

/** Describes the current step of a pending reply. `progressEvent` is the latest event, if it reports a wait or progress. */
export function describeCurrentStep(
  { interrupt, runs }: AssistantMessage,
  progressEvent: AssistantEvent | undefined,
  t: Translate<keyof typeof labels>,
): string {
  if (interrupt) return t('stepAsking');
  if (progressEvent?.type === 'model-waiting')
    return t('stepRateLimited', { seconds: Math.ceil(progressEvent.delayMs / 1000) });
  if (progressEvent?.type === 'tool-progress' && progressEvent.rows)
    return t('stepReading', { name: progressEvent.rows.table, count: progressEvent.rows.rowCount });
  const step = runs?.findLast(({ result }) => !result)?.steps.at(-1);
  const call = step?.calls.find(({ status }) => status === 'running');
  if (call) return t('stepRunning', { tool: call.name });
  return t(step?.text && !step.complete ? 'stepWriting' : 'stepThinking');
}
