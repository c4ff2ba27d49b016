import { parse } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import { createView, type View } from './view.js';

export { styles } from './highlight.styles.js';

const coloredTokenTypes = new Set(['keyword', 'string', 'comment', 'class', 'property', 'entity']);
/** Longer code is not highlighted. Top-level code is split into shorter segments, so only nested code exceeds this. */
const maxCodeChars = 20_000;

/** Splits `code` into highlighted spans whose text equals `code`. An unknown `language` gives plain text. */
export function highlightCode(code: string, language: string): View[] {
  const languageId = lang(language);
  const config = languages.find(({ id }) => id === languageId)?.config;
  if (!config || code.length > maxCodeChars) return [code];
  const views: View[] = [];
  let emittedEnd = 0;
  let position = 0;
  for (const { tokens } of parse(code, config).lines) {
    for (const { type, value } of tokens) {
      if (!code.startsWith(value, position)) return [code];
      if (coloredTokenTypes.has(type) && value.trim()) {
        if (position > emittedEnd) views.push(code.slice(emittedEnd, position));
        views.push(createView('span', { class: type }, [value]));
        emittedEnd = position + value.length;
      }
      position += value.length;
    }
    position++;
  }
  return emittedEnd < code.length ? [...views, code.slice(emittedEnd)] : views;
}
