import { foldText } from '../../catalog/text.js';
import { compileLikePattern } from '../../where/evaluate.js';
import { defineScalar, type FunctionDefinition } from './definition.js';

/** SQLite calls `like(pattern, text, escape)` for the operator. */
function defineLike(): FunctionDefinition {
  const tests = new Map<string, (text: string) => boolean>();
  return defineScalar('like', ['text', 'text', 'text?'], (pattern, text, escape) => {
    const key = escape === undefined ? pattern : `${escape}\0${pattern}`;
    let test = tests.get(key);
    if (!test) {
      const isExact = compileLikePattern(pattern, escape);
      const isFolded = compileLikePattern(foldText(pattern), escape && foldText(escape));
      test = (value) => isFolded(foldText(value)) || (/[^ -~]/.test(value) && isExact(value));
      if (tests.size < 1000) tests.set(key, test);
    }
    return test(text);
  });
}

export const createTextFunctions = (): FunctionDefinition[] => [
  defineLike(),
  // SQLite's own convert only ASCII letters.
  defineScalar('lower', ['text'], (text) => text.toLowerCase()),
  defineScalar('upper', ['text'], (text) => text.toUpperCase()),
  ...['char_length', 'character_length'].map((name) =>
    defineScalar(name, ['text'], (text) => [...text].length),
  ),
  // An array is JSON text, as `array_agg` returns it.
  defineScalar('array_to_string', ['text', 'text'], (json, separator) => {
    const items = (JSON.parse(json) as unknown[]).filter((item) => item !== null);
    return items.length ? items.join(separator) : null;
  }),
  defineScalar('initcap', ['text'], (text) =>
    text.toLowerCase().replace(/(?<![\p{L}\p{M}\p{N}])\p{L}/gu, (letter) => letter.toUpperCase()),
  ),
  defineScalar('left', ['text', 'number'], (text, count) => [...text].slice(0, count).join('')),
  defineScalar('right', ['text', 'number'], (text, count) =>
    count ? [...text].slice(-count).join('') : '',
  ),
  defineScalar(
    'split_part',
    ['text', 'text', 'number'],
    (text, separator, position) =>
      text.split(separator).at(position > 0 ? position - 1 : position) ?? '',
  ),
];
