import { isRecord, parseJson } from '../utils/json.js';

export interface WireMessage {
  role: string;
  content?: unknown;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: unknown } }[];
}

function canFollow(role: string, previousRole: string | undefined): boolean {
  const invalidPreviousRole = role === 'user' ? 'tool' : 'system';
  return previousRole !== role && previousRole !== invalidPreviousRole;
}

/**
 * Validates `messages` as a strict Chat Completions endpoint does.
 *
 * @returns A description of the first violation, or `undefined` if there is none.
 */
export function historyFault(messages: readonly WireMessage[]): string | undefined {
  if (messages[0]?.role !== 'system') return 'The first message must be the system message.';
  const usedCallIds = new Set<string>();
  let pendingCallIds: string[] = [];

  for (const [index, message] of messages.entries()) {
    if (index === 0) continue;
    const { role, content, tool_call_id: callId, tool_calls: calls = [] } = message;
    if (role === 'tool') {
      if (!callId || !pendingCallIds.includes(callId))
        return `Message ${index} is a result with no call.`;
      if (typeof content !== 'string') return `Message ${index} is a result that is not a string.`;
      pendingCallIds = pendingCallIds.filter((id) => id !== callId);
      continue;
    }
    if (pendingCallIds.length) return `The call ${pendingCallIds[0]} has no result.`;
    if (role !== 'user' && role !== 'assistant') return `Message ${index} has the role "${role}".`;
    const previousRole = messages[index - 1]?.role;
    if (!canFollow(role, previousRole))
      return `Message ${index} (${role}) cannot follow a ${previousRole} message.`;
    if (!content && !calls.length) return `Message ${index} is empty.`;
    for (const call of calls) {
      const { id } = call;
      const args = call.function.arguments;
      if (!id || usedCallIds.has(id)) return `The call id "${id}" is missing or used twice.`;
      if (typeof args !== 'string' || !isRecord(parseJson(args)))
        return `The arguments of ${id} are not a JSON object in a string.`;
      usedCallIds.add(id);
      pendingCallIds.push(id);
    }
  }
  if (pendingCallIds.length) return `The call ${pendingCallIds[0]} has no result.`;
  const lastRole = messages.at(-1)?.role;
  if (lastRole !== 'user' && lastRole !== 'tool')
    return 'The last message must be from the user or a tool.';
  return undefined;
}
