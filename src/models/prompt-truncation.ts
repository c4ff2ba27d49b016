import { AssistantError } from '../utils/errors.js';
import { toJson } from '../utils/json.js';
import type { ModelRequest } from './chat-model.js';
import { charsPerToken, isWindowSize, minContextTokens, type PromptUsage } from './prompt-usage.js';

/** Tokenizers split text into words, digit groups and punctuation runs of at least one token each. */
const tokenPattern =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]{1,3}|[\p{L}\p{M}]{1,20}|\d{1,3}|[^\s\p{L}\d]+/gu;

const countMinTokens = (text: string) => text.match(tokenPattern)?.length ?? 0;

/** The endpoint silently dropped part of the prompt, so its answer cannot be used. */
export class TruncatedPromptError extends AssistantError {
  constructor(
    inputTokens: number,
    estimatedTokens: number,
    /** The estimated number of characters to remove for the prompt to fit. */
    readonly excessChars: number,
  ) {
    super(
      'context-overflow',
      `The endpoint truncated the prompt to ${inputTokens} of about ${estimatedTokens} tokens. Raise its context length (OLLAMA_CONTEXT_LENGTH for Ollama).`,
    );
  }
}

/** Throws if `usage` reports fewer tokens than `request` must have. Ollama truncates with no error. */
export function checkPromptUsage(
  { system, messages, tools = [] }: ModelRequest,
  { inputTokens, cachedTokens = 0, isExact }: PromptUsage,
): void {
  const texts = messages.map((message) =>
    'calls' in message
      ? message.content + toJson(message.calls?.map(({ args }) => args))
      : message.content,
  );
  // Chat templates render tool schemas in different ways, so only the descriptions are certain.
  const text = [system, ...texts, ...tools.map(({ description }) => description)].join('\n');
  if (text.length < minContextTokens) return;

  const minTokens = countMinTokens(text);
  const promptChars = text.length + toJson(tools.map(({ parameters }) => parameters)).length;
  const estimatedTokens = Math.ceil(
    Math.max(minTokens + (promptChars - text.length) / charsPerToken, promptChars / charsPerToken),
  );
  // Some gateways estimate usage from the length, or exclude cached tokens from it.
  const lowerBound = isExact
    ? minTokens
    : 0.9 * Math.min(minTokens, text.length / charsPerToken) - cachedTokens;
  // Truncation keeps the last message or half the window. A lower count is a placeholder.
  const minRetainedTokens = Math.min(countMinTokens(system + texts.at(-1)), minContextTokens) / 2;

  const isTruncated = isWindowSize(inputTokens)
    ? estimatedTokens > inputTokens
    : lowerBound > Math.max(inputTokens, minContextTokens) && inputTokens > minRetainedTokens;
  if (!isTruncated) return;
  // A quarter of the window stays free, for the answer and for the error of the estimate.
  const retainedFraction = (0.75 * Math.max(inputTokens, minContextTokens)) / estimatedTokens;
  throw new TruncatedPromptError(
    inputTokens,
    estimatedTokens,
    promptChars * (1 - retainedFraction),
  );
}
