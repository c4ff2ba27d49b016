import type { ChatMessage, ToolCall } from '../conversation/types.js';
import { toStableJson } from '../utils/json.js';

const unsuccessfulStatuses: ToolCall['status'][] = ['failed', 'declined', 'cancelled'];

/**
 * Returns `values` with the user's edits of the previous call of `toolName`, if that call is in the
 * current or previous turn and did not succeed. A value that the model has since changed is kept.
 */
export function restoreUnappliedEdits(
  values: Record<string, unknown>,
  toolName: string,
  callId: string | undefined,
  messages: readonly ChatMessage[],
): Record<string, unknown> {
  const calls = messages
    .slice(-3)
    .flatMap((message) => (message.role === 'assistant' && message.runs) || [])
    .flatMap(({ steps }) => steps)
    .flatMap((step, stepIndex) => step.calls.map((call) => ({ ...call, stepIndex })))
    .filter(({ name }) => name === toolName);
  const current = calls.find(({ id }) => id === callId);
  if (!current) return values;
  // Calls of one step are separate requests, not attempts at the same one.
  const previous = calls.findLast(({ stepIndex }) => stepIndex < current.stepIndex);
  if (!previous?.editedArgs || !unsuccessfulStatuses.includes(previous.status)) return values;

  const { args, editedArgs } = previous;
  const restored = { ...values };
  for (const key of Object.keys({ ...args, ...editedArgs })) {
    if (toStableJson(current.args[key] ?? null) !== toStableJson(args[key] ?? null)) continue;
    if (key in editedArgs) restored[key] = editedArgs[key];
    else delete restored[key];
  }
  return restored;
}
