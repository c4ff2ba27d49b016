import type { MaybePromise } from '../../utils/async.js';

/** How to reach an OpenAI-compatible endpoint. */
export interface EndpointSettings {
  /** For example `https://api.openai.com/v1` or `/api/llm`. There is no default. */
  baseUrl?: string;
  /** Selects the Chat Completions API (the default) or the Responses API. */
  api?: 'chat' | 'responses';
  /** A function is called for every request, so it can return short-lived tokens. */
  apiKey?: string | (() => MaybePromise<string | undefined>);
  headers?: Record<string, string>;
  fetch?: typeof fetch;
  /** Extra body fields for every request, such as `temperature`. None are sent by default. */
  parameters?: Record<string, unknown>;
  /** Aborts a request that receives no bytes for this long. Defaults to `limits.idleMs`. */
  idleTimeoutMs?: number;
}
