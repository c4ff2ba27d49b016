import { replaceMessages } from './shared-data.js';
import type { Conversation, Fork } from './types.js';

const getForkKey = ({ messages }: Conversation, start: number) =>
  messages[start - 1]?.id ?? 'start';

/** Returns the versions of the message at index `start`, or `undefined` if it was never edited or regenerated. */
export function forkAt(conversation: Conversation, start: number): Fork | undefined {
  return conversation.forks[getForkKey(conversation, start)];
}

/** Moves the messages from index `start` into their fork, and activates `version` or a new, empty branch. */
export function selectBranch(
  conversation: Conversation,
  start: number,
  version?: number,
): Conversation {
  const fork = forkAt(conversation, start) ?? { tails: [[]], index: 0 };
  if (version !== undefined && !fork.tails[version]) return conversation;

  const index = version ?? fork.tails.length;
  const tails = fork.tails.with(fork.index, conversation.messages.slice(start));
  const messages = conversation.messages.slice(0, start).concat(tails[index] ?? []);
  tails[index] = [];

  const forks = { ...conversation.forks, [getForkKey(conversation, start)]: { tails, index } };
  return replaceMessages({ ...conversation, forks }, messages);
}
