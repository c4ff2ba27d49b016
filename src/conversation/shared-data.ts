import type { ChatMessage, Conversation, NewResource, Shared, SharedResource } from './types.js';

export function mergeShared(first: Shared | undefined, second: Shared): Shared {
  return {
    state: { ...first?.state, ...second.state },
    resources: [...(first?.resources ?? []), ...(second.resources ?? [])],
  };
}

export function applyShared(conversation: Conversation, shared: Shared | undefined): Conversation {
  if (!shared) return conversation;
  return {
    ...conversation,
    sharedState: { ...conversation.sharedState, ...shared.state },
    sharedResources: conversation.sharedResources.concat(shared.resources ?? []),
  };
}

/** Sets the messages of `conversation`, and rebuilds its shared state and resources from them. */
export function replaceMessages(
  conversation: Conversation,
  messages: readonly ChatMessage[],
): Conversation {
  let result: Conversation = { ...conversation, messages, sharedState: {}, sharedResources: [] };
  for (const { shared } of messages) result = applyShared(result, shared);
  return result;
}

/** Assigns ids such as `polygon-1`, which are short enough for a small model to copy correctly. */
export function assignResourceIds(
  additions: readonly NewResource[],
  existing: readonly SharedResource[],
): SharedResource[] {
  const usedIds = new Set(existing.map(({ id }) => id));
  const lastSuffixByKind = new Map<string, number>();
  return additions.map(({ kind, description, payload }) => {
    let suffix = lastSuffixByKind.get(kind) ?? 1;
    while (usedIds.has(`${kind}-${suffix}`)) suffix++;
    const id = `${kind}-${suffix}`;
    usedIds.add(id);
    lastSuffixByKind.set(kind, suffix);
    return { id, kind, description, payload };
  });
}
