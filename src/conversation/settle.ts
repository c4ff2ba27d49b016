import { AssistantError } from '../utils/errors.js';
import { findLastReply } from './replies.js';
import { reduceReply } from './reply-reducer.js';
import type { ChatMessage, Conversation } from './types.js';

interface SettleOptions {
  /** Keeps the last reply pending if its interrupt is resumable. */
  keepInterrupt: boolean;
  /** A reply that another tab is running, which stays streaming. */
  runningReplyId?: string;
}

function settleMessage(message: ChatMessage, keepInterrupt = false): ChatMessage {
  if (message.role === 'user') return message;
  // Undo callbacks are not serialized.
  const reply = message.undo === 'available' ? { ...message, undo: undefined } : message;
  if (!reply.isStreaming || (keepInterrupt && reply.interrupt?.key)) return reply;
  const reason = reply.interrupt
    ? 'The question expired when the page closed.'
    : 'The page closed before this answer was finished.';
  return reduceReply(reply, {
    type: 'turn-end',
    status: 'interrupted',
    error: new AssistantError('cut-short', reason),
  });
}

/** Ends, with status `interrupted`, the turns that were running when `conversation` was serialized. */
export function settleConversation(
  conversation: Conversation,
  { keepInterrupt, runningReplyId }: SettleOptions,
): Conversation {
  const lastReply = findLastReply(conversation.messages);
  const messages = conversation.messages.map((message) =>
    // Only the tab that runs a reply can answer its interrupt or undo it.
    message.id === runningReplyId
      ? { ...message, interrupt: undefined, undo: undefined }
      : settleMessage(message, keepInterrupt && message === lastReply),
  );
  const forkEntries = Object.entries(conversation.forks).map(([key, fork]) => {
    const tails = fork.tails.map((tail) => tail.map((message) => settleMessage(message)));
    return [key, { ...fork, tails }];
  });
  return { ...conversation, messages, forks: Object.fromEntries(forkEntries) };
}
