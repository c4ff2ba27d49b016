import { selectBranch } from './branches.js';
import type { AssistantEvent } from './events.js';
import { reduceReply } from './reply-reducer.js';
import { applyShared, replaceMessages } from './shared-data.js';
import type { AssistantMessage, ChatMessage, Conversation } from './types.js';
import { createId } from '../utils/ids.js';

export function createConversation(): Conversation {
  return { id: createId(), messages: [], sharedState: {}, sharedResources: [], forks: {} };
}

function spliceMessages(
  conversation: Conversation,
  { start, deleteCount, messages: insertedMessages }: AssistantEvent & { type: 'messages-spliced' },
): Conversation {
  const { id, messages } = conversation;
  const insertedIds = new Set(insertedMessages.map((message) => message.id));
  const replacesAllMessages =
    start === 0 &&
    messages.length > 0 &&
    deleteCount >= messages.length &&
    !messages.some((message) => insertedIds.has(message.id));
  // The title, branches and shared data are discarded with the last of the old messages.
  if (replacesAllMessages)
    return replaceMessages({ ...createConversation(), id }, insertedMessages);
  const remainingMessages = messages.slice(start + deleteCount);
  return {
    ...conversation,
    messages: messages.slice(0, start).concat(insertedMessages, remainingMessages),
  };
}

/** Returns the conversation after `event`. Unchanged objects keep their identity. */
export function reduceConversation(
  conversation: Conversation,
  event: AssistantEvent,
): Conversation {
  switch (event.type) {
    case 'conversation-opened':
      return event.conversation;
    case 'conversation-renamed':
      return { ...conversation, title: event.title };
    case 'conversation-copied':
      return { ...conversation, id: event.id };
    case 'messages-spliced':
      return spliceMessages(conversation, event);
    case 'branch-chosen':
      return selectBranch(conversation, event.start, event.version);
    case 'turn-start': {
      const reply: AssistantMessage = { id: event.replyId, role: 'assistant', isStreaming: true };
      const newMessages: ChatMessage[] = event.user ? [event.user, reply] : [reply];
      const next = { ...conversation, messages: conversation.messages.concat(newMessages) };
      return applyShared(next, event.user?.shared);
    }
    case 'session-ended':
    case 'model-request':
    case 'model-sent':
    case 'model-reply':
    case 'model-waiting':
    case 'tool-progress':
    case 'problem':
      return conversation;
    default: {
      const index = conversation.messages.findLastIndex(({ id }) => id === event.replyId);
      const reply = conversation.messages[index];
      if (reply?.role !== 'assistant') return conversation;
      const next = {
        ...conversation,
        messages: conversation.messages.with(index, reduceReply(reply, event)),
      };
      return event.type === 'shared' ? applyShared(next, event.shared) : next;
    }
  }
}
