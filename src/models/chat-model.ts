import type { Echo, JsonSchema, Usage } from '../conversation/types.js';
import type { ToolSpec } from '../tools/function-tool.js';

export interface ModelCall {
  id: string;
  name: string;
  args: Record<string, unknown>;
  echo?: Echo;
}

export type ModelMessage =
  | { role: 'user'; content: string; /** Data URLs. */ images?: string[] }
  | { role: 'assistant'; content: string; calls?: ModelCall[]; echo?: Echo }
  | { role: 'tool'; callId: string; name: string; content: string };

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  tools?: ToolSpec[];
  /** Requires a call of any tool, or of the named tool. */
  toolChoice?: 'required' | { name: string };
  /** Requests a JSON reply that matches this schema. */
  responseSchema?: JsonSchema;
  temperature?: number;
}

export type ModelChunk =
  | { type: 'text'; text: string }
  | { type: 'reasoning'; text: string }
  /** A complete tool call. `args` is JSON text or an object. With `error`, it fails without running. */
  | { type: 'call'; id?: string; name: string; args?: unknown; echo?: Echo; error?: string }
  | { type: 'usage'; usage: Usage }
  | { type: 'echo'; echo: Echo };

export interface StreamOptions {
  signal: AbortSignal;
  /** Called with the URL and the exact JSON body of each request. */
  onSend?(url: string, body: string): void;
  /** Called before the delay that precedes a retry. */
  onWait?(delayMs: number): void;
  /** Called with a non-fatal error, for the developer. */
  onNotice?(error: Error): void;
}

/** A language model. Implement this interface to use a model that is not OpenAI-compatible. */
export interface ChatModel {
  readonly name: string;
  /** Streams the reply to `request`. The iterator must throw if the reply is incomplete. */
  stream(request: ModelRequest, options: StreamOptions): AsyncIterable<ModelChunk>;
}

export type ModelTier = 'fast' | 'default' | 'advanced';

/** Resolves to one embedding vector per item of `texts`, in the same order. */
export type Embed = (texts: string[], options?: { signal?: AbortSignal }) => Promise<number[][]>;
