import type { ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import type { CompletionUsage } from 'openai/resources/completions';
import type { Echo } from '../../conversation/types.js';
import { ToolCallAssembler, type ToolCallFragment } from './tool-call-assembler.js';
import type { ModelChunk, ModelMessage, ModelRequest } from '../chat-model.js';
import type { PromptUsage } from '../prompt-usage.js';
import { EndpointError } from './endpoint-error.js';
import { createEndpointError } from './load-recovery.js';
import {
  createIncompleteStreamError,
  parseEvent,
  type ChunkStream,
  type Transport,
} from './transport.js';

const reasoningBlockFields = ['reasoning_details', 'thinking_blocks'] as const;
const successFinishReasons = ['stop', 'tool_calls'];

interface ContentPart {
  type: string;
  text?: string;
  thinking?: string | ContentPart[];
}

interface Delta {
  content?: string | ContentPart[] | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: unknown[];
  thinking_blocks?: unknown[];
  tool_calls?: ToolCallFragment[] | null;
}

interface CompletionChunk {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null }[];
  usage?: CompletionUsage | null;
  error?: unknown;
  system_fingerprint?: string;
}

/** Returns `fields` with its streamed reasoning block fragments merged. */
async function mergeEchoFields(fields: Echo['fields']): Promise<Echo['fields']> {
  const mergedFields = { ...fields };
  for (const name of reasoningBlockFields) {
    const fragments = fields[name];
    if (!Array.isArray(fragments)) continue;
    const { mergeReasoningBlocks } = await import('./reasoning-blocks.js');
    mergedFields[name] = mergeReasoningBlocks(fragments);
  }
  return mergedFields;
}

async function toChatMessage(
  message: ModelMessage,
  origin: string,
): Promise<ChatCompletionMessageParam> {
  switch (message.role) {
    case 'user': {
      const images = message.images?.map((url) => ({
        type: 'image_url' as const,
        image_url: { url },
      }));
      return {
        role: 'user',
        content: images?.length
          ? [{ type: 'text', text: message.content }, ...images]
          : message.content,
      };
    }
    case 'tool':
      return { role: 'tool', tool_call_id: message.callId, content: message.content };
    case 'assistant': {
      const { content, calls, echo } = message;
      // Merged here too, because a stored conversation may contain unmerged fragments.
      const echoFields = echo?.origin === origin && (await mergeEchoFields(echo.fields));
      if (!calls?.length) return { role: 'assistant', content, ...echoFields };
      return {
        role: 'assistant',
        content: content || null,
        tool_calls: calls.map((call) => ({
          id: call.id,
          type: 'function',
          function: { name: call.name, arguments: JSON.stringify(call.args) },
          ...(call.echo?.origin === origin && call.echo.fields),
        })),
        ...echoFields,
      };
    }
  }
}

async function buildBody(
  { system, messages, tools, toolChoice, responseSchema, temperature }: ModelRequest,
  origin: string,
) {
  return {
    messages: [
      { role: 'system', content: system },
      ...(await Promise.all(messages.map((message) => toChatMessage(message, origin)))),
    ],
    tools: tools?.length ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
    tool_choice:
      typeof toolChoice === 'object' ? { type: 'function', function: toolChoice } : toolChoice,
    response_format: responseSchema && {
      type: 'json_schema',
      json_schema: { name: 'reply', schema: responseSchema },
    },
    temperature,
    stream: true,
    stream_options: { include_usage: true },
  };
}

function* parseContent(
  content: Delta['content'],
  type: 'text' | 'reasoning',
): Generator<ModelChunk> {
  if (!content) return;
  if (typeof content === 'string') return yield { type, text: content };
  for (const part of content) {
    yield* part.type === 'thinking'
      ? parseContent(part.thinking, 'reasoning')
      : parseContent(part.text, type);
  }
}

/** Accumulates in `fields` the reasoning that the endpoint may require in later requests. */
function collectEchoFields(fields: Record<string, unknown>, delta: Delta) {
  for (const name of ['reasoning_content', 'reasoning'] as const) {
    if (typeof delta[name] === 'string' && delta[name])
      fields[name] = (fields[name] ?? '') + delta[name];
  }
  for (const name of reasoningBlockFields) {
    if (!delta[name]?.length) continue;
    fields[name] ??= [];
    (fields[name] as unknown[]).push(...delta[name]);
  }
}

/** Throws unless the stream ended with a complete reply. */
async function checkFinishReasons(finishReasons: ReadonlySet<string>): Promise<void> {
  if (!finishReasons.size) throw createIncompleteStreamError();
  for (const reason of finishReasons) {
    if (successFinishReasons.includes(reason)) continue;
    const { createFinishReasonError, isIncompleteFinishReason } =
      await import('./finish-reasons.js');
    if (isIncompleteFinishReason(reason)) throw createFinishReasonError(reason);
  }
  if (finishReasons.has('error')) throw await createEndpointError('');
}

async function* parseStream(events: AsyncIterable<string>, origin: string): ChunkStream {
  let promptUsage: PromptUsage | undefined;
  const assembler = new ToolCallAssembler();
  const fields: Record<string, unknown> = {};
  // A finish reason or `[DONE]` completes the reply, because some servers send only one of them.
  const finishReasons = new Set<string>();

  try {
    for await (const data of events) {
      if (data.startsWith('[DONE]')) {
        finishReasons.add('stop');
        break;
      }
      const { choices, usage, error, system_fingerprint } = parseEvent(data) as CompletionChunk;
      if (error) throw await createEndpointError(error);
      if (usage) {
        const inputTokens = usage.prompt_tokens ?? 0;
        promptUsage = {
          inputTokens,
          cachedTokens: usage.prompt_tokens_details?.cached_tokens,
          isExact: system_fingerprint === 'fp_ollama',
        };
        yield { type: 'usage', usage: { inputTokens, outputTokens: usage.completion_tokens ?? 0 } };
      }

      const choice = choices?.[0];
      if (choice?.finish_reason) finishReasons.add(choice.finish_reason);
      else if (choice?.message && !choice.delta) finishReasons.add('stop');
      const delta = choice?.delta ?? choice?.message;
      if (!delta) continue;
      collectEchoFields(fields, delta);
      yield* parseContent(delta.reasoning_content || delta.reasoning, 'reasoning');
      yield* parseContent(delta.content || delta.refusal, 'text');
      for (const fragment of delta.tool_calls ?? []) assembler.add(fragment);
    }
  } catch (error) {
    // Only the usage can follow a finish reason, so a later connection error is ignored.
    if (!finishReasons.size || error instanceof EndpointError) throw error;
  }

  await checkFinishReasons(finishReasons);
  // Endpoints require reasoning back only with the tool calls that it produced.
  if (assembler.calls.length && Object.keys(fields).length)
    yield { type: 'echo', echo: { origin, fields: await mergeEchoFields(fields) } };
  for (const { id, name, args, extraContent } of assembler.calls) {
    const echo = extraContent ? { origin, fields: { extra_content: extraContent } } : undefined;
    yield { type: 'call', id, name, args, echo };
  }
  return promptUsage;
}

export const chatCompletionsTransport: Transport = {
  path: 'chat/completions',
  buildBody,
  parseStream,
};
