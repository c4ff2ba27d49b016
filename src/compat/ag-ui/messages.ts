import type { Message } from '@ag-ui/client';
import type { ChatMessage } from '../../conversation/types.js';
import { toJson } from '../../utils/json.js';
import type { ModelMessage } from '../../models/chat-model.js';

/**
 * Stored with a step: the server's messages, and its ids for the tool calls that ran on the client.
 */
export type ServerEcho = { messages: Message[]; callIds: string[] };

function toImagePart(dataUrl: string) {
  const [, mimeType = '', value = ''] = /^data:([^;,]*)[^,]*,(.*)$/s.exec(dataUrl) ?? [];
  return { type: 'image' as const, source: { type: 'data' as const, mimeType, value } };
}

/** Converts `history` to AG-UI messages. Ids are stable across runs, since servers merge by id. */
export function toAgUiMessages(
  history: readonly ModelMessage[],
  transcript: readonly ChatMessage[],
  origin: string,
): Message[] {
  const userIds = transcript.flatMap(({ role, id }) => (role === 'user' ? id : []));
  let remainingUserCount = history.filter(({ role }) => role === 'user').length;
  let turnId = 'start';
  let indexInTurn = 0;
  let callIds: string[] = [];

  return history.flatMap((message): Message | Message[] => {
    const { content } = message;
    if (message.role === 'user') {
      // Indexed from the end, because `history` may omit the oldest turns.
      turnId = userIds.at(-remainingUserCount) ?? 'start';
      remainingUserCount--;
      indexInTurn = 0;
      const parts = message.images && [
        { type: 'text' as const, text: content },
        ...message.images.map(toImagePart),
      ];
      return { id: turnId, role: 'user', content: parts ?? content };
    }
    const id = `${turnId}-${++indexInTurn}`;
    if (message.role === 'tool')
      return { id, role: 'tool', content, toolCallId: callIds.shift() ?? message.callId };

    const serverEcho =
      message.echo?.origin === origin ? (message.echo.fields as ServerEcho) : undefined;
    callIds = [...(serverEcho?.callIds ?? [])];
    const toolCalls = message.calls?.map(({ id, name, args }) => ({
      id,
      type: 'function' as const,
      function: { name, arguments: toJson(args) },
    }));
    return serverEcho?.messages ?? { id, role: 'assistant', content, toolCalls };
  });
}

/** The calls in `messages` that the server did not answer itself. */
export function findUnansweredCalls(messages: readonly Message[]) {
  const answeredIds = new Set(
    messages.map((message) => message.role === 'tool' && message.toolCallId),
  );
  return messages
    .flatMap((message) => (message.role === 'assistant' && message.toolCalls) || [])
    .filter(({ id }) => !answeredIds.has(id));
}
