import type {
  EasyInputMessage,
  Response as FinalResponse,
  ResponseInputItem,
  ResponseOutputItem,
  ResponseStreamEvent,
} from 'openai/resources/responses/responses';
import type { ModelMessage, ModelRequest } from '../chat-model.js';
import { createFinishReasonError } from './finish-reasons.js';
import { createEndpointError } from './load-recovery.js';
import {
  createIncompleteStreamError,
  parseEvent,
  type ChunkStream,
  type RequestBody,
  type Transport,
} from './transport.js';

const paragraphBreak = '\n\n';

type PhasedMessage = Pick<EasyInputMessage, 'phase'> & { content: string };

/** Splits `content` into the message items that it came from, unless it has changed since. */
function restoreMessages(content: string, messages: PhasedMessage[] = []): PhasedMessage[] {
  if (!content) return [];
  const isUnchanged = messages.map((message) => message.content).join(paragraphBreak) === content;
  return isUnchanged ? messages : [{ content, phase: messages.at(-1)?.phase }];
}

function toInputItems(message: ModelMessage, origin: string): ResponseInputItem[] {
  switch (message.role) {
    case 'user': {
      const images = (message.images ?? []).map((url) => ({
        type: 'input_image' as const,
        image_url: url,
        detail: 'auto' as const,
      }));
      return [
        {
          role: 'user',
          content: images.length
            ? [{ type: 'input_text', text: message.content }, ...images]
            : message.content,
        },
      ];
    }
    case 'tool':
      return [{ type: 'function_call_output', call_id: message.callId, output: message.content }];
    case 'assistant': {
      const { echo, content, calls = [] } = message;
      const fields = echo?.origin === origin ? echo.fields : {};
      const items = [...((fields.reasoning ?? []) as ResponseInputItem[])];
      // The type is optional for OpenAI, but llama-server rejects the request without it.
      for (const item of restoreMessages(content, fields.messages as PhasedMessage[] | undefined))
        items.push({ type: 'message', role: 'assistant', ...item });
      for (const { id, name, args } of calls) {
        items.push({ type: 'function_call', call_id: id, name, arguments: JSON.stringify(args) });
      }
      return items;
    }
  }
}

function buildBody(
  { system, messages, tools, toolChoice, responseSchema, temperature }: ModelRequest,
  origin: string,
) {
  return {
    instructions: system,
    input: messages.flatMap((message) => toInputItems(message, origin)),
    // Strict is the default here, and would make every optional argument required.
    tools: tools?.length
      ? tools.map((tool) => ({ type: 'function', ...tool, strict: false }))
      : undefined,
    tool_choice:
      typeof toolChoice === 'object' ? { type: 'function', name: toolChoice.name } : toolChoice,
    text: responseSchema && {
      format: { type: 'json_schema', name: 'reply', schema: responseSchema, strict: false },
    },
    temperature,
    stream: true,
    // The server stores nothing, so the client must receive the reasoning and send it back.
    store: false,
    include: ['reasoning.encrypted_content'],
  };
}

/** Renames Chat Completions parameters, since a model may be switched to this API at run time. */
function mergeParameters(parameters: RequestBody, body: RequestBody) {
  const { reasoning_effort, max_completion_tokens, max_tokens, verbosity, ...rest } = parameters;
  const mergeObjects = (...objects: unknown[]) =>
    objects.some(Boolean) ? Object.assign({}, ...objects) : undefined;
  return {
    max_output_tokens: max_completion_tokens ?? max_tokens,
    ...rest,
    ...body,
    reasoning: mergeObjects(reasoning_effort && { effort: reasoning_effort }, rest.reasoning),
    text: mergeObjects(verbosity && { verbosity }, rest.text, body.text),
  };
}

function extractMessages(items: ResponseOutputItem[]): PhasedMessage[] {
  return items.flatMap((item) => {
    if (item.type !== 'message') return [];
    const content = (item.content ?? [])
      .map((part) => (part.type === 'refusal' ? part.refusal : part.text))
      .join('');
    return content ? { content, phase: item.phase ?? undefined } : [];
  });
}

async function* parseFinalResponse(
  response: FinalResponse,
  streamedItems: ResponseOutputItem[],
  hasStreamedText: boolean,
  origin: string,
): ChunkStream {
  const { usage, error, status, output } = response;
  if (usage)
    yield {
      type: 'usage',
      usage: { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens },
    };
  if (error || status === 'failed') throw await createEndpointError(error);
  if (status === 'incomplete' || status === 'cancelled')
    throw createFinishReasonError(response.incomplete_details?.reason ?? status);

  const items = streamedItems.length ? streamedItems : (output ?? []);
  const reasoning = items.filter((item) => item.type === 'reasoning' && item.encrypted_content);
  const messages = extractMessages(items);
  const hasPhases = messages.some(({ phase }) => phase);
  if (reasoning.length || hasPhases) {
    const fields = { reasoning, ...(hasPhases && { messages }) };
    yield { type: 'echo', echo: { origin, fields } };
  }
  if (!hasStreamedText && messages.length)
    yield { type: 'text', text: messages.map(({ content }) => content).join(paragraphBreak) };
  for (const item of items) {
    if (item.type === 'function_call')
      yield { type: 'call', id: item.call_id, name: item.name, args: item.arguments };
  }
  return (
    usage && {
      inputTokens: usage.input_tokens,
      cachedTokens: usage.input_tokens_details?.cached_tokens,
    }
  );
}

async function* parseStream(events: AsyncIterable<string>, origin: string): ChunkStream {
  const items: ResponseOutputItem[] = [];
  let messageCount = 0;
  const lastPartKeys: { text?: string; reasoning?: string } = {};
  /** Starts a paragraph when `partKey` differs from that of the previous delta. */
  const createChunk = (type: 'text' | 'reasoning', partKey: string, delta: string) => {
    const isNewPart = (lastPartKeys[type] ?? partKey) !== partKey;
    lastPartKeys[type] = partKey;
    return { type, text: isNewPart ? paragraphBreak + delta : delta };
  };

  for await (const data of events) {
    if (data.startsWith('[DONE]')) break;
    const payload = parseEvent(data);
    if (payload.error || payload.type === 'error') throw await createEndpointError(payload);
    const hasStreamedText = 'text' in lastPartKeys;
    if (payload.object === 'response')
      return yield* parseFinalResponse(
        payload as unknown as FinalResponse,
        items,
        hasStreamedText,
        origin,
      );

    const event = payload as unknown as ResponseStreamEvent;
    const partKey = [
      messageCount,
      payload.output_index ?? payload.item_id,
      payload.summary_index,
    ].join();
    switch (event.type) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        if (event.delta) yield createChunk('text', partKey, event.delta);
        break;
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        yield createChunk('reasoning', partKey, event.delta);
        break;
      case 'response.output_item.done':
        items.push(event.item);
        if (event.item.type === 'message') messageCount++;
        break;
      case 'response.completed':
      case 'response.incomplete':
      case 'response.failed':
        return yield* parseFinalResponse(event.response, items, hasStreamedText, origin);
    }
  }
  throw createIncompleteStreamError();
}

export const responsesTransport: Transport = {
  path: 'responses',
  buildBody,
  mergeParameters,
  parseStream,
};
