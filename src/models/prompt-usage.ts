import { toJson } from '../utils/json.js';
import type { ModelRequest } from './chat-model.js';

/** What an endpoint reported about the prompt that it evaluated. */
export interface PromptUsage {
  inputTokens: number;
  cachedTokens?: number;
  /** True for Ollama, whose count is neither an estimate nor net of cached tokens. */
  isExact?: boolean;
}

/** The smallest default context window of any Ollama release. */
export const minContextTokens = 2048;
export const charsPerToken = 4;

/** Token-level truncation leaves a full context window of 2^n tokens, or half a window plus 2. */
export const isWindowSize = (tokenCount: number) =>
  tokenCount >= minContextTokens &&
  [tokenCount, tokenCount - 2].some((count) => Number.isInteger(Math.log2(count)));

/** A necessary condition for `checkPromptUsage` to throw, which avoids loading it for most requests. */
export function mayBeTruncated(
  request: ModelRequest,
  { inputTokens, isExact }: PromptUsage,
): boolean {
  const maxExpectedTokens = toJson(request).length / (isExact ? 1 : charsPerToken);
  return isWindowSize(inputTokens) || maxExpectedTokens > Math.max(inputTokens, minContextTokens);
}
