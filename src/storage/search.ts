import type { Conversation } from '../conversation/types.js';
import { normalizeText } from '../utils/words.js';

/** Scripts that are written without spaces between words. */
const unspacedScript =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

const segmentWords = (text: string) =>
  new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text);

export function parseSearchTerms(query: string): string[] {
  const tokens = normalizeText(query).match(/[\p{L}\p{N}\p{M}]+[+#]*/gu) ?? [];
  return tokens.flatMap((token) =>
    unspacedScript.test(token) ? Array.from(segmentWords(token), ({ segment }) => segment) : token,
  );
}

/** In an unspaced script a term must start a word, so that 京都 is not found in 東京都. */
function containsTerm(text: string, term: string): boolean {
  let index = text.indexOf(term);
  if (index < 0 || !unspacedScript.test(term)) return index >= 0;
  const segments = segmentWords(text);
  while (index >= 0 && segments.containing(index)?.index !== index)
    index = text.indexOf(term, index + 1);
  return index >= 0;
}

/** Whether each term occurs in the title, or in a message or attachment name on any branch. */
export function matchesSearchTerms(
  terms: readonly string[],
  title: string,
  conversation?: Conversation,
): boolean {
  const { messages = [], forks = {} } = conversation ?? {};
  const texts = [messages, ...Object.values(forks).flatMap(({ tails }) => tails)]
    .flat()
    .flatMap((message) => [
      message.content,
      ...((message.role === 'user' && message.attachments) || []).map(({ name }) => name),
    ])
    .concat(title)
    .map((text) => normalizeText(String(text ?? '')));
  return terms.every((term) => texts.some((text) => containsTerm(text, term)));
}
