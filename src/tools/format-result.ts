import { getErrorMessage } from '../utils/errors.js';
import { limits } from '../utils/limits.js';
import { toJson } from '../utils/json.js';
import { truncateText } from '../utils/text.js';

/** Bounds the traversal, because an object such as a live map has exponentially many reference paths. */
const maxValuesVisited = 1_000_000;

/** Serializes a tool result to bounded text for the model. Never throws, because the tool has already run. */
export function formatToolResult(result: unknown): string {
  if (typeof result === 'string') return truncateText(result, limits.toolResultChars);
  let visitedCount = 0;
  const replaceValue = (_key: string, value: unknown) => {
    visitedCount++;
    if (visitedCount > maxValuesVisited) return undefined;
    if (value instanceof Map || value instanceof Set) return [...value];
    return value instanceof Error ? { error: value.message } : value;
  };
  try {
    const text = truncateText(toJson(result, replaceValue) ?? '', limits.toolResultChars);
    return visitedCount > maxValuesVisited ? `${text}\n[The whole result is larger still.]` : text;
  } catch (error) {
    return `The tool ran, but its result cannot be written as text: ${getErrorMessage(error)}`;
  }
}
