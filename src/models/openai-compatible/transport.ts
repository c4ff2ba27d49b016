import type { MaybePromise } from '../../utils/async.js';
import { AssistantError } from '../../utils/errors.js';
import { parseJson } from '../../utils/json.js';
import type { ModelChunk, ModelRequest } from '../chat-model.js';
import type { PromptUsage } from '../prompt-usage.js';

export type RequestBody = Record<string, unknown>;

/** Yields the chunks of a reply, and returns the prompt usage if the endpoint reported it. */
export type ChunkStream = AsyncGenerator<ModelChunk, PromptUsage | undefined>;

/** A wire format. `origin` identifies the endpoint and model, so that an `Echo` returns only there. */
export interface Transport {
  path: string;
  buildBody(request: ModelRequest, origin: string): MaybePromise<RequestBody>;
  /** Combines the app's `parameters` with `body`. By default, `body` takes precedence. */
  mergeParameters?(parameters: RequestBody, body: RequestBody): RequestBody;
  parseStream(events: AsyncIterable<string>, origin: string): ChunkStream;
}

/** What an endpoint has rejected, so that later requests omit it. */
export interface EndpointCapabilities {
  unsupportedFields: string[];
  /** How to send tools to a model that rejects them with reasoning in a chat completion. */
  toolMode?: 'responses' | 'without-reasoning';
}

export const createIncompleteStreamError = (reason = 'the stream ended early', cause?: unknown) =>
  new AssistantError('cut-short', `The answer is incomplete: ${reason}.`, { cause });

/** Parses the `data` field of a server-sent event. Throws unless it is a JSON object. */
export function parseEvent(data: string): Record<string, unknown> {
  const event = parseJson(data);
  if (typeof event === 'object' && event) return event as Record<string, unknown>;
  throw createIncompleteStreamError('the endpoint sent an event that is not JSON');
}
