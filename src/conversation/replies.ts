import type { AgentRun, AssistantMessage, ChatMessage } from './types.js';

/** Returns the runs of `message`, excluding those that another agent or a tool started. */
export function getRootRuns(message: ChatMessage): AgentRun[] {
  if (message.role !== 'assistant') return [];
  return message.runs?.filter(({ parentId }) => !parentId) ?? [];
}

/** Returns the reply to the last user message, ignoring assistant messages that the app inserted. */
export function findLastReply(messages: readonly ChatMessage[] = []): AssistantMessage | undefined {
  const lastMessage = messages.findLast(
    (message) => message.role === 'user' || message.status || message.isStreaming,
  );
  return lastMessage?.role === 'assistant' ? lastMessage : undefined;
}
