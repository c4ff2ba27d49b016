import type { TraceEvent } from '../conversation/events.js';
import { limits, checkToolCallCount, checkLength } from '../utils/limits.js';
import type { Step, ToolCall } from '../conversation/types.js';
import { createId } from '../utils/ids.js';
import { isRecord, parseJson, toText } from '../utils/json.js';
import type { ChatModel, ModelChunk, ModelRequest } from './chat-model.js';
import { ReplyTextParser } from './reply-text-parser.js';

export type ModelReply = Pick<Step, 'text' | 'reasoning' | 'calls' | 'usage' | 'echo'>;

export interface ReplyOptions {
  signal: AbortSignal;
  /** Labels the request in the inspector, for example `agent` or `routing`. */
  purpose: string;
  trace?(event: TraceEvent): void;
  onDelta?(kind: 'text' | 'reasoning', text: string): void;
}

function createToolCall({
  id,
  name,
  args,
  echo,
  error,
}: Omit<ModelChunk & { type: 'call' }, 'type'>): ToolCall {
  let value = args;
  // Parsed twice, because some servers encode the arguments twice.
  for (let parseCount = 0; parseCount < 2 && typeof value === 'string'; parseCount++)
    value = value.trim() ? (parseJson(value) ?? value) : {};
  if (value == null || value === 'null') value = {};
  const call: ToolCall = { id: createId(), wireId: id, name, args: {}, status: 'pending', echo };
  if (error !== undefined) {
    call.status = 'failed';
    call.result = `Error: The endpoint rejected this call, and it did not run. ${error}`;
  }
  return isRecord(value) && !call.result
    ? { ...call, args: value }
    : { ...call, brokenArgs: toText(args).slice(0, 500) };
}

/** Sends `request` to `model` and resolves to the complete reply. Rejects if it is incomplete. */
export async function readReply(
  model: ChatModel,
  request: ModelRequest,
  { signal, purpose, trace, onDelta }: ReplyOptions,
): Promise<ModelReply> {
  const requestId = createId();
  const startedAt = performance.now();
  trace?.({ type: 'model-request', requestId, purpose, model: model.name, request });

  const reply: ModelReply = { text: '', calls: [] };
  const toolNames = request.tools?.map(({ name }) => name) ?? [];
  const textParser = new ReplyTextParser(toolNames, (kind, delta) => onDelta?.(kind, delta));
  let reasoning = '';
  let charCount = 0;

  for await (const chunk of model.stream(request, {
    signal,
    onSend: (url, body) => trace?.({ type: 'model-sent', requestId, url, body }),
    onWait: (delayMs) => trace?.({ type: 'model-waiting', requestId, delayMs }),
    onNotice: (error) => trace?.({ type: 'problem', error }),
  })) {
    signal.throwIfAborted();
    if ('text' in chunk) {
      charCount += chunk.text.length;
      checkLength(limits.answerChars, charCount, "The model's answer");
    }
    switch (chunk.type) {
      case 'text':
        textParser.append(chunk.text);
        break;
      case 'reasoning':
        reasoning += chunk.text;
        onDelta?.('reasoning', chunk.text);
        break;
      case 'call':
        reply.calls.push(createToolCall(chunk));
        break;
      case 'usage':
        reply.usage = chunk.usage;
        break;
      case 'echo':
        reply.echo = chunk.echo;
    }
  }

  const parsed = await textParser.finish(Boolean(reasoning));
  signal.throwIfAborted();
  reply.text = parsed.text;
  reply.reasoning = reasoning + parsed.reasoning || undefined;
  // A server that parses an inline call may also leave it in the text. It must run only once.
  if (!reply.calls.length) reply.calls = parsed.calls.map(createToolCall);
  checkToolCallCount(reply.calls.length);
  trace?.({
    type: 'model-reply',
    requestId,
    text: reply.text,
    usage: reply.usage,
    durationMs: performance.now() - startedAt,
  });
  return reply;
}

/** Parses the JSON in `text`, even inside a code fence or a sentence. Returns `undefined` if there is none. */
export function extractJson(text: string): unknown {
  return parseJson(text) ?? parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
}
