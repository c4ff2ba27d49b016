import type { ChatMessage } from '../../src/conversation/types.js';

/** Returns the replies whose changes can still be undone, oldest first. */
export const getUndoableReplies = ({ messages }: { messages: readonly ChatMessage[] }) =>
  messages.filter((message) => message.role === 'assistant' && message.undo === 'available');
