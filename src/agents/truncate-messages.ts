// Loaded by `buildMessages` when a history first exceeds its budget.
import type { ModelMessage } from '../models/chat-model.js';
import { truncateText } from '../utils/text.js';
import { countChars } from './message-size.js';

const minResultChars = 200;
/** The share of a truncated turn's budget, by role. */
const budgetShares = { user: 0.3, assistant: 0.6 };

/** Keeps the start and the end of `text`, which follow-up messages refer to most often. */
function truncateMiddle(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const truncated = `${text.slice(0, maxChars / 2)} […] ${text.slice(-maxChars / 2)}`;
  // Removes the halves of any surrogate pair that a cut has split.
  return truncated.replace(/\p{Cs}/gu, '');
}

/** Truncates tool results, oldest first, until `excessChars` characters are removed. */
export function truncateToolResults(messages: ModelMessage[], excessChars: number): ModelMessage[] {
  return messages.map((message) => {
    const { length } = message.content;
    if (excessChars <= 0 || message.role !== 'tool' || length < 2 * minResultChars) return message;
    const maxChars = Math.max(minResultChars, length - excessChars - minResultChars);
    const content = truncateText(message.content, maxChars);
    excessChars -= length - content.length;
    return { ...message, content };
  });
}

/** Fits `turn` within `budgetChars` by truncating its tool results, or else by keeping only its text. */
export function truncateTurn(turn: ModelMessage[], budgetChars: number): ModelMessage[] {
  if (budgetChars < 2 * minResultChars) return [];
  const truncated = truncateToolResults(turn, countChars(turn) - budgetChars);
  if (countChars(truncated) <= budgetChars) return truncated;

  return (['user', 'assistant'] as const).flatMap((role) => {
    const text = turn
      .filter((message) => message.role === role)
      .map(({ content }) => content)
      .join('\n')
      .trim();
    return text ? { role, content: truncateMiddle(text, budgetChars * budgetShares[role]) } : [];
  });
}
