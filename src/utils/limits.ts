import { AssistantError } from './errors.js';

/** The size and time limits. Each is well above normal use; docs/limits.md describes them. */
export const limits = {
  messageChars: 200_000,
  imageChars: 14_000_000,
  skillFileChars: 1_000_000,
  toolResultChars: 20_000,
  answerChars: 2_000_000,
  streamPieceChars: 4_000_000,
  callsPerReply: 128,
  steps: 25,
  idleMs: 120_000,
  skillLoadMs: 20_000,
  storageMs: 10_000,
  retryAfterMs: 60_000,
  contextTokens: 64_000,
  catalogueChars: 8_000,
  importChars: 200_000_000,
} as const;

/** Throws with code `too-large` if `length` exceeds `limit`. `subject` names the input in the error. */
export function checkLength(limit: number, length: number, subject: string): void {
  if (length <= limit) return;
  const formatNumber = (value: number) => value.toLocaleString('en');
  throw new AssistantError(
    'too-large',
    `${subject} is too long: ${formatNumber(length)} characters, and the limit is ${formatNumber(limit)}.`,
  );
}

export function checkToolCallCount(count: number): void {
  if (count <= limits.callsPerReply) return;
  throw new AssistantError(
    'too-large',
    `The number of tool calls in one reply exceeds the limit of ${limits.callsPerReply}. None ran.`,
  );
}
