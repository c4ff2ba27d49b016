import type { MaybePromise } from '../utils/async.js';
import type { ChatModel, ModelChunk, ModelRequest } from '../models/chat-model.js';

/** One reply. A function may look at the request, wait, throw, or stream as it likes. */
export type ScriptedReply =
  | Iterable<ModelChunk>
  | AsyncIterable<ModelChunk>
  | ((
      request: ModelRequest,
      signal: AbortSignal,
    ) => MaybePromise<Iterable<ModelChunk> | AsyncIterable<ModelChunk>>);

export interface ScriptedModel extends ChatModel {
  /** Every request so far. */
  readonly requests: ModelRequest[];
  /** Adds replies to the end of the script. */
  add(...replies: ScriptedReply[]): void;
  /** Throws if a reply was not used, or if the model was asked once too often. */
  assertScriptFinished(): void;
}

/** A reply in words, streamed in pieces of `pieceLength` characters. */
export function says(text: string, pieceLength = 16): ModelChunk[] {
  const count = Math.ceil(text.length / pieceLength);
  return Array.from({ length: count }, (_, index) => ({
    type: 'text',
    text: text.slice(index * pieceLength, (index + 1) * pieceLength),
  }));
}

/** A reply that calls a tool. For several calls in one reply, join them: `[...a, ...b]`. */
export function callsTool(name: string, args: unknown = {}): ModelChunk[] {
  return [{ type: 'call', name, args }];
}

/** The router's reply. Give `[agentId, task]` pairs to share a request out, or nothing if no agent fits. */
export function routesTo(...agents: (string | [agentId: string, task: string])[]): ModelChunk[] {
  const pairs = agents.map((agent) => [agent].flat());
  return says(
    JSON.stringify({ agents: pairs.map(([id]) => id), tasks: pairs.map(([, task = '']) => task) }),
  );
}

/** A model for tests, which gives these replies in order and fails when asked for one more. */
export function scriptedModel(replies: ScriptedReply[] = []): ScriptedModel {
  const script = [...replies];
  const requests: ModelRequest[] = [];
  return {
    name: 'scripted',
    requests,
    add: (...more) => void script.push(...more),
    async *stream(request, { signal }) {
      const reply = script[requests.push(request) - 1];
      if (!reply)
        throw new Error(
          `The scripted model has ${script.length} replies and was asked for another.`,
        );
      yield* typeof reply === 'function' ? await reply(request, signal) : reply;
    },
    assertScriptFinished() {
      if (requests.length !== script.length) {
        throw new Error(
          `The scripted model has ${script.length} replies and was asked for ${requests.length}.`,
        );
      }
    },
  };
}
