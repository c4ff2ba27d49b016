import { constrainCalls, readCalls } from './calls.js';
import { callTag, getDialect, type Dialect } from './dialects.js';
import type { Engine, Generation, Turn } from './engine.js';
import { Grammar } from './grammar.js';
import type { Call, ChatRequest } from './request.js';

export interface Usage {
  promptTokens: number;
  cachedTokens: number;
  completionTokens: number;
}

export type ReplyEvent =
  | { type: 'text'; text: string }
  | { type: 'call'; call: Call }
  | { type: 'end'; reason: 'stop' | 'tool_calls' | 'length'; usage: Usage };

/** Detects a repeating suffix, from which greedy decoding never recovers. */
function isLooping(text: string): boolean {
  for (let period = 1; period <= 400; period++) {
    const span = Math.max(4 * period, 240);
    if (span > text.length) break;
    if (text.endsWith(text.slice(-span, -period))) return true;
  }
  return false;
}

/** Returns the length of the suffix of `text` that is a prefix of `callTag`. */
function getPartialTagLength(text: string): number {
  const tagIndex = text.lastIndexOf('<');
  return tagIndex >= 0 && callTag.startsWith(text.slice(tagIndex)) ? text.length - tagIndex : 0;
}

class ReplyGenerator {
  readonly usage: Usage = { promptTokens: 0, cachedTokens: 0, completionTokens: 0 };
  isTruncated = false;
  readonly #dialect: Dialect;

  constructor(
    private readonly request: ChatRequest,
    private readonly engine: Engine,
    private readonly signal: AbortSignal,
  ) {
    this.#dialect = getDialect(engine.name);
  }

  /** Returns how many calls were made. */
  async *generateEvents(): AsyncGenerator<ReplyEvent, number> {
    const { request } = this;
    const { tools, mustCall, replySchema } = request;
    if (mustCall || (tools.length && this.#dialect.mayCall(request))) {
      const turns = this.#dialect.buildTurns(request, tools);
      const allowsText = this.#dialect.supportsTextWithTools && !replySchema;
      const precedingText = mustCall ? '' : yield* this.#generateUntilCall(turns, allowsText);
      const calls =
        precedingText === undefined ? [] : await this.#generateCalls(turns, precedingText);
      for (const call of calls) yield { type: 'call', call };
      if (calls.length || this.isTruncated || (allowsText && precedingText !== ''))
        return calls.length;
    }
    yield* this.#generateAnswer();
    return 0;
  }

  /** Generates unconstrained text. Returns the text before a call, or `undefined` if no call starts. */
  async *#generateUntilCall(
    turns: Turn[],
    allowsText: boolean,
  ): AsyncGenerator<ReplyEvent, string | undefined> {
    let text = '';
    let sentLength = 0;
    for await (const delta of this.#generateText({ turns })) {
      text += delta;
      const callIndex = text.indexOf(callTag);
      const textEnd = callIndex < 0 ? text.length - getPartialTagLength(text) : callIndex;
      if (textEnd > sentLength && text.slice(0, textEnd).trim()) {
        if (!allowsText) return undefined;
        yield { type: 'text', text: text.slice(sentLength, textEnd) };
        sentLength = textEnd;
      }
      if (callIndex >= 0) return text.slice(0, sentLength);
    }
    if (allowsText && sentLength < text.length)
      yield { type: 'text', text: text.slice(sentLength) };
    return undefined;
  }

  async #generateCalls(turns: Turn[], precedingText: string): Promise<Call[]> {
    const { prefill, grammar } = constrainCalls(this.request, this.#dialect);
    let text = prefill;
    for await (const delta of this.#generateText({
      turns,
      prefill: precedingText + prefill,
      grammar,
    }))
      text += delta;
    return this.isTruncated ? [] : readCalls(text, this.request.tools, this.#dialect);
  }

  async *#generateAnswer(): AsyncGenerator<ReplyEvent> {
    const { replySchema } = this.request;
    let { system } = this.request;
    // The model cannot see the grammar, so the schema is added unless the prompt mentions JSON.
    const isAnyObject = JSON.stringify(replySchema) === '{"type":"object"}';
    if (replySchema && !isAnyObject && !/json/i.test(system))
      system = `${system}\n\nReply with JSON of this shape: ${JSON.stringify(replySchema)}`.trim();
    const grammarBuilder = new Grammar();
    const grammar =
      replySchema && grammarBuilder.serialize(grammarBuilder.addJsonRule(replySchema));
    const turns = this.#dialect.buildTurns({ ...this.request, system }, []);
    for await (const text of this.#generateText({ turns, grammar })) yield { type: 'text', text };
  }

  async *#generateText(
    prompt: Pick<Generation, 'turns' | 'prefill' | 'grammar'>,
  ): AsyncGenerator<string> {
    const { usage, signal } = this;
    const { temperature, maxTokens } = this.request;
    let text = '';
    for await (const event of this.engine.generate({ ...prompt, temperature, signal })) {
      signal.throwIfAborted();
      if (event.type === 'prompt') {
        usage.promptTokens = event.tokens;
        usage.cachedTokens = event.cachedTokens;
        continue;
      }
      this.isTruncated =
        event.type === 'full' || usage.completionTokens >= maxTokens || isLooping(text);
      if (this.isTruncated || event.type !== 'token') return;
      usage.completionTokens++;
      text += event.text;
      if (event.text) yield event.text;
    }
  }
}

/** Yields the reply's text deltas, then its complete calls, then an `end` event. */
export async function* generateReply(
  request: ChatRequest,
  engine: Engine,
  signal: AbortSignal,
): AsyncGenerator<ReplyEvent> {
  const generator = new ReplyGenerator(request, engine, signal);
  const calls = yield* generator.generateEvents();
  const completeReason = calls ? 'tool_calls' : 'stop';
  yield {
    type: 'end',
    reason: generator.isTruncated ? 'length' : completeReason,
    usage: generator.usage,
  };
}
