import { createParser } from 'eventsource-parser';
import { AssistantError, getErrorMessage, type ErrorCode } from '../../utils/errors.js';
import { limits, checkLength } from '../../utils/limits.js';
import { raceWithSignal } from '../../utils/async.js';
import { parseJson } from '../../utils/json.js';
import { resolvePageUrl } from '../../utils/url.js';
import type { StreamOptions } from '../chat-model.js';
import type { EndpointSettings } from './endpoint-settings.js';
import { createEndpointError } from './load-recovery.js';
import { createIncompleteStreamError } from './transport.js';

const maxRetries = 2;
/** A shorter key is a placeholder such as "ollama", which may also be a word in the answer. */
const minRedactedKeyLength = 12;
const keepAliveEventPattern = /^(ping|keep-?alive|heartbeat)$/i;

/** Returns the URL of `path`. `baseUrl` may be relative, and may already end in an API path. */
export function resolveEndpointUrl({ baseUrl = '' }: EndpointSettings, path: string): URL {
  let url: URL | undefined;
  try {
    url = baseUrl.trim() ? resolvePageUrl(baseUrl) : undefined;
  } catch {
    // Reported below, with the name of the setting.
  }
  if (!url?.protocol.startsWith('http')) {
    throw new AssistantError(
      'bad-settings',
      `baseUrl "${baseUrl}" is not an HTTP URL, such as http://localhost:11434/v1.`,
    );
  }
  url.pathname = `${url.pathname.replace(/(\/chat\/completions|\/responses)?\/*$/, '')}/${path}`;
  return url;
}

/**
 * One POST request to an endpoint, with retries and an idle timeout. It adds only the headers that
 * a strict CORS policy allows.
 */
export class EndpointRequest {
  readonly #url: URL;
  readonly #abortController = new AbortController();
  readonly #signal = this.#abortController.signal;
  readonly #handleAbort = () => this.#abort(this.options.signal.reason);
  #reader?: ReadableStreamDefaultReader<Uint8Array>;
  #idleTimer?: ReturnType<typeof setTimeout>;
  #apiKey?: string;
  /** Bytes read since the last complete event. Limited, so that an endless event cannot exhaust memory. */
  #unparsedBytes = 0;

  constructor(
    private readonly settings: EndpointSettings,
    path: string,
    private readonly options: StreamOptions,
  ) {
    this.#url = resolveEndpointUrl(settings, path);
    options.signal.throwIfAborted();
    options.signal.addEventListener('abort', this.#handleAbort);
  }

  /** The URL without its query string, which may contain an API key. */
  get #displayUrl() {
    return this.#url.origin + this.#url.pathname;
  }

  async fetchJson(body: object): Promise<unknown> {
    try {
      return await (await this.#post(body)).json();
    } finally {
      this.#close();
    }
  }

  /** Yields the `data` of each server-sent event, or the entire body if the endpoint does not stream. */
  async *streamEvents(body: object): AsyncGenerator<string> {
    let response: Response | undefined;
    try {
      response = await this.#post(body);
      if (response.headers.get('content-type')?.includes('application/json')) {
        yield await this.#readText(response);
        return;
      }
      const pendingEvents: string[] = [];
      const parser = createParser({
        onEvent({ event = '', data }) {
          if (!keepAliveEventPattern.test(event)) pendingEvents.push(data);
        },
      });
      const decoder = new TextDecoder();
      for (let isOpen = true; isOpen;) {
        const bytes = await this.#readChunk(response);
        isOpen = Boolean(bytes);
        // Some servers omit the final blank line. The last event is then used if it is complete.
        parser.feed(bytes ? decoder.decode(bytes, { stream: true }) : '\n\n');
        if (pendingEvents.length) this.#unparsedBytes = 0;
        for (const data of pendingEvents.splice(0)) {
          const isComplete = isOpen || data === '[DONE]' || parseJson(data);
          if (data && isComplete) yield this.#redactApiKey(data);
        }
      }
    } catch (cause) {
      this.#signal.throwIfAborted();
      if (!response || cause instanceof AssistantError) throw cause;
      throw createIncompleteStreamError('the connection was lost', cause);
    } finally {
      this.#close();
    }
  }

  async #post(payload: object): Promise<Response> {
    const body = JSON.stringify(payload);
    this.options.onSend?.(this.#displayUrl, body);
    for (let attempt = 0; ; attempt++) {
      const headers = await this.#createHeaders();
      let response: Response;
      try {
        response = await this.#fetch(body, headers);
      } catch (cause) {
        this.#signal.throwIfAborted();
        if (attempt < maxRetries && globalThis.navigator?.onLine !== false) {
          await this.#waitBeforeRetry(500 * 2 ** attempt);
          continue;
        }
        throw new AssistantError(
          'endpoint-failed',
          `Could not reach ${this.#displayUrl} (${this.#redactApiKey(getErrorMessage(cause))}). Check that the server is running and allows this origin (CORS).`,
          { cause, subcode: 'unreachable' },
        );
      }
      if (response.ok && response.headers.get('content-type')?.includes('text/html')) {
        void response.body?.cancel();
        throw new AssistantError(
          'endpoint-failed',
          `${this.#displayUrl} returned text/html, not a model response. Check base-url.`,
        );
      }
      if (response.ok) return response;

      const context = { response, url: this.#displayUrl, attempt };
      const text = await this.#readText(response);
      const error = await raceWithSignal(createEndpointError(text, context), this.#signal);
      const { retryDelayMs } = error.details;
      if (retryDelayMs === undefined || attempt === maxRetries) throw error;
      await this.#waitBeforeRetry(retryDelayMs);
    }
  }

  async #createHeaders(): Promise<Headers> {
    const { apiKey } = this.settings;
    if (typeof apiKey === 'function') {
      this.#restartIdleTimer('apiKey()', 'endpoint-failed');
      this.#apiKey = (await raceWithSignal(Promise.resolve(apiKey()), this.#signal))?.trim();
    } else {
      this.#apiKey = apiKey?.trim();
    }
    this.#signal.throwIfAborted();
    try {
      const headers = new Headers(this.settings.headers);
      headers.set('content-type', 'application/json');
      if (this.#apiKey) headers.set('authorization', `Bearer ${this.#apiKey}`);
      return headers;
    } catch {
      // The cause is omitted, because its message quotes the value.
      throw new AssistantError(
        'bad-settings',
        'apiKey or headers has a character that is not valid in an HTTP header.',
      );
    }
  }

  #fetch(body: string, headers: Headers): Promise<Response> {
    const { fetch: fetchResponse = fetch } = this.settings;
    const signal = this.#signal;
    this.#restartIdleTimer();
    return raceWithSignal(
      fetchResponse(this.#url.href, { method: 'POST', headers, body, signal }),
      signal,
    );
  }

  async #waitBeforeRetry(delayMs: number) {
    clearTimeout(this.#idleTimer);
    this.options.onWait?.(delayMs);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const elapsed = new Promise((resolve) => (timer = setTimeout(resolve, Math.ceil(delayMs) + 1)));
    await raceWithSignal(elapsed, this.#signal).finally(() => clearTimeout(timer));
  }

  /** Resolves to `undefined` at the end of the body. Any bytes, even SSE comments, restart the idle timer. */
  async #readChunk({ body }: Response): Promise<Uint8Array | undefined> {
    this.#reader ??= body?.getReader();
    const bytes = (await this.#reader?.read())?.value;
    this.#signal.throwIfAborted();
    if (!bytes) {
      this.#reader = undefined;
      return undefined;
    }
    this.#restartIdleTimer();
    checkLength(limits.streamPieceChars, this.#unparsedBytes, "An event of the endpoint's stream");
    this.#unparsedBytes += bytes.length;
    return bytes;
  }

  async #readText(response: Response): Promise<string> {
    const parts: BlobPart[] = [];
    for (;;) {
      const bytes = await this.#readChunk(response);
      if (!bytes) break;
      parts.push(bytes as BlobPart);
    }
    return this.#redactApiKey(await new Blob(parts).text());
  }

  #restartIdleTimer(operation = `Reading from ${this.#displayUrl}`, code: ErrorCode = 'cut-short') {
    const { idleTimeoutMs = limits.idleMs } = this.settings;
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => {
      this.#abort(new AssistantError(code, `${operation} timed out after ${idleTimeoutMs} ms.`));
    }, idleTimeoutMs);
  }

  /** Some endpoints quote the key in their errors, which are shown and stored. */
  #redactApiKey(text: string): string {
    return this.#apiKey && this.#apiKey.length >= minRedactedKeyLength
      ? text.replaceAll(this.#apiKey, '[key]')
      : text;
  }

  #abort(reason: unknown) {
    this.#abortController.abort(reason);
    this.#close();
  }

  /** Cancelling also ends a read that would never return, from a `fetch` that ignores its signal. */
  #close() {
    clearTimeout(this.#idleTimer);
    this.options.signal.removeEventListener('abort', this.#handleAbort);
    this.#reader?.cancel().catch(() => {});
  }
}
