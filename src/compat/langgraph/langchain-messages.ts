import { createHistoryMessage } from '../../agents/history-message.js';
import type { Echo } from '../../conversation/types.js';
import { createId } from '../../utils/ids.js';
import { isRecord, toText } from '../../utils/json.js';
import type { ModelCall, ModelMessage } from '../../models/chat-model.js';
import type { ModelReply } from '../../models/read-reply.js';
import type { ToolPromptReply } from '../esri/prompt-options.js';
import type { ChatHistory } from '../esri/types.js';

interface LangChainMessage {
  type?: string;
  role?: string;
  _getType?(): string;
  content?: unknown;
  tool_calls?: ModelCall[];
  tool_call_id?: string;
  additional_kwargs?: { echo?: Echo; callEchoes?: Record<string, Echo | undefined> };
}

/** LangChain also accepts a string or a `[role, text]` pair as a message. */
function normalizeMessage(input: unknown): LangChainMessage {
  if (Array.isArray(input)) return { type: input[0], content: input[1] };
  if (!isRecord(input)) return { type: 'human', content: input };
  const message: LangChainMessage = input;
  const { content, tool_calls, tool_call_id, additional_kwargs } = message;
  const type = message._getType?.() ?? message.role ?? message.type;
  return { type, content, tool_calls, tool_call_id, additional_kwargs };
}

function getText({ content = '' }: LangChainMessage): string {
  if (!Array.isArray(content)) return toText(content);
  return content.map((part) => (typeof part === 'string' ? part : (part.text ?? ''))).join('');
}

function getImageUrls({ content }: LangChainMessage): string[] {
  if (!Array.isArray(content)) return [];
  return content.flatMap((part) => part.image_url?.url ?? part.image_url ?? []);
}

/**
 * Converts LangChain messages to a model request. Endpoints reject unpaired tool calls and results,
 * so an unpaired call is dropped and an unpaired result becomes user text.
 */
export function fromLangChainMessages(history: ChatHistory): {
  system: string[];
  messages: ModelMessage[];
} {
  const inputMessages = history.map(normalizeMessage);
  const system: string[] = [];
  const messages: ModelMessage[] = [];
  const pairedResults = new Set<LangChainMessage>();

  for (const [index, message] of inputMessages.entries()) {
    const content = getText(message);
    if (pairedResults.has(message)) continue;
    if (message.type === 'system' || message.type === 'developer') system.push(content);
    else if (message.type === 'ai' || message.type === 'assistant') {
      const { echo, callEchoes } = message.additional_kwargs ?? {};
      const calls: ModelCall[] = [];
      const results: ModelMessage[] = [];
      for (const { id, name, args } of message.tool_calls ?? []) {
        const result = inputMessages.find(
          (other, otherIndex) =>
            otherIndex > index && other.tool_call_id === id && !pairedResults.has(other),
        );
        if (!result) continue;
        pairedResults.add(result);
        calls.push({ id, name, args, echo: callEchoes?.[id] });
        results.push({ role: 'tool', callId: id, name, content: getText(result) || 'Done.' });
      }
      if (calls.length) messages.push({ role: 'assistant', content, calls, echo }, ...results);
      else if (content) messages.push({ role: 'assistant', content });
    } else {
      const previous = messages.at(-1)?.role === 'user' ? messages.pop() : undefined;
      const images = [
        ...((previous?.role === 'user' && previous.images) || []),
        ...getImageUrls(message),
      ];
      const text = previous ? `${previous.content}\n\n${content}` : content;
      messages.push({ role: 'user', content: text, ...(images.length && { images }) });
    }
  }
  return { system, messages };
}

/** Converts a reply to an `AIMessage`, with the provider fields that the next request must echo. */
export function toLangChainMessage({ text, calls, echo }: ModelReply): ToolPromptReply {
  const validCalls = calls.filter(({ brokenArgs }) => brokenArgs === undefined);
  const langChainFields = {
    additional_kwargs: {
      echo,
      callEchoes: Object.fromEntries(validCalls.map((call) => [call.wireId ?? call.id, call.echo])),
    },
    invalid_tool_calls: calls
      .filter((call) => !validCalls.includes(call))
      .map(({ id, name, brokenArgs }) => ({ id, name, args: brokenArgs, error: 'Not JSON.' })),
  };
  return {
    ...createHistoryMessage('ai', text, createId()),
    ...langChainFields,
    tool_calls: validCalls.map(({ id, wireId, name, args }) => ({
      id: wireId ?? id,
      name,
      args,
      type: 'tool_call',
    })),
  };
}
