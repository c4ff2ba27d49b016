import type { ModelMessage } from '../models/chat-model.js';
import { toJson } from '../utils/json.js';

/** The approximate token cost of an image, in characters. */
const imageChars = 4000;

/** Returns the number of characters that `messages` take from a history budget. */
export function countChars(messages: readonly ModelMessage[]): number {
  let charCount = 0;
  for (const message of messages) {
    charCount += message.content.length;
    if (message.role === 'user') charCount += (message.images?.length ?? 0) * imageChars;
    if (message.role !== 'assistant') continue;
    for (const { name, args } of message.calls ?? [])
      charCount += name.length + toJson(args).length;
  }
  return charCount;
}
