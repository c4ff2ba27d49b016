import { AssistantError } from '../../utils/errors.js';

const contentFilterPattern =
  /^content_filter|safety|recitation|blocklist|prohibited|guardrail|^(spii|sensitive|refusal)$/i;
const lengthLimitPattern = /length$|^max_\w*tokens$|^model_context_window_exceeded$/i;
const interruptionPattern =
  /^(abort|cancel|insufficient_|malformed_|unexpected_|too_many_|pause_|function_call_filter)|(_error|other|language|timeout)$/i;

function describeCause(finishReason: string): string | undefined {
  if (contentFilterPattern.test(finishReason)) return "the endpoint's content filter";
  if (lengthLimitPattern.test(finishReason)) return "the model's length limit";
  return undefined;
}

/** An unknown reason counts as complete, because servers have many names for that, such as `eos`. */
export const isIncompleteFinishReason = (finishReason: string) =>
  Boolean(describeCause(finishReason)) || interruptionPattern.test(finishReason);

export function createFinishReasonError(finishReason: string): AssistantError {
  const cause = describeCause(finishReason) ?? 'the endpoint';
  return new AssistantError('cut-short', `The answer was stopped by ${cause} (${finishReason}).`);
}
