import { AssistantError } from '../utils/errors.js';
import type { ChatModel, ModelRequest } from './chat-model.js';
import { readReply, type ModelReply, type ReplyOptions } from './read-reply.js';

/**
 * Like `readReply`, but enforces `request.toolChoice`, which some endpoints ignore: a reply with no
 * call is discarded and retried once. Text is not streamed, since it may be discarded.
 */
export async function readRequiredCall(
  model: ChatModel,
  request: ModelRequest,
  options: ReplyOptions,
): Promise<ModelReply> {
  const { toolChoice, messages } = request;
  const toolName = typeof toolChoice === 'object' ? toolChoice.name : 'a tool';
  const onDelta: ReplyOptions['onDelta'] = (kind, text) => {
    if (kind === 'reasoning') options.onDelta?.(kind, text);
  };
  const reminder = `\n\nCall ${toolName} now. Do not answer in text.`;
  const remindedMessages = messages.map((message) =>
    message === messages.at(-1) ? { ...message, content: message.content + reminder } : message,
  );
  for (const attempt of [request, { ...request, messages: remindedMessages }]) {
    const reply = await readReply(model, attempt, { ...options, onDelta });
    if (reply.calls.length) return reply;
  }
  throw new AssistantError(
    'endpoint-failed',
    `${model.name} was required to call ${toolName}, and answered twice without a call.`,
  );
}
