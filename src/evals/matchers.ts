import { isRecord, toText } from '../utils/json.js';
import { tokenizeWords } from '../utils/words.js';
import { extractNumbers } from './numbers.js';

function parsePattern(text: string): RegExp | undefined {
  const [, source, flags] = /^\/(.+)\/([imsu]*)$/s.exec(text) ?? [];
  return source ? new RegExp(source, flags) : undefined;
}

/** Throws for a pattern that does not compile. */
export function validateMatcher(expected: unknown): void {
  if (typeof expected === 'string') parsePattern(expected);
  else if (typeof expected === 'object' && expected)
    Object.values(expected).forEach(validateMatcher);
}

const toPaddedWords = (text: string) => ` ${tokenizeWords(text).join(' ')} `;

function getAlternatives(expected: unknown): unknown[] | undefined {
  return isRecord(expected) && Array.isArray(expected['any-of']) ? expected['any-of'] : undefined;
}

function isNear(expected: unknown, value: number): boolean {
  if (!isRecord(expected)) return value === expected;
  const { about, within = Math.abs(Number(about)) * 0.05 } = expected;
  return Math.abs(value - Number(about)) <= Number(within) + 1e-9;
}

const isNumeric = (expected: unknown) =>
  typeof expected === 'number' || (isRecord(expected) && typeof expected.about === 'number');

/**
 * Whether an argument matches `expected`. Extra object keys, letter case and accents are ignored.
 */
export function matchesValue(expected: unknown, actual: unknown): boolean {
  const alternatives = getAlternatives(expected);
  if (alternatives) return alternatives.some((alternative) => matchesValue(alternative, actual));
  if (expected === null) return actual == null;
  if (isNumeric(expected)) return typeof actual === 'number' && isNear(expected, actual);
  if (typeof expected === 'string') {
    if (actual == null) return false;
    const normalizeText = (text: string) =>
      text
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .trim()
        .toLowerCase();
    return (
      parsePattern(expected)?.test(toText(actual)) ??
      (typeof actual === 'string' && normalizeText(actual) === normalizeText(expected))
    );
  }
  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, index) => matchesValue(item, actual[index]))
    );
  }
  if (!isRecord(expected)) return expected === actual;
  return (
    isRecord(actual) &&
    Object.keys(expected).every((key) => matchesValue(expected[key], actual[key]))
  );
}

/** Whether `answer` contains `expected`: whole words, a number in any format, or a pattern. */
export function answerContains(answer: string, expected: unknown): boolean {
  const alternatives = getAlternatives(expected);
  if (alternatives) return alternatives.some((alternative) => answerContains(answer, alternative));
  if (isNumeric(expected)) {
    return extractNumbers(answer).some(({ interpretations }) =>
      interpretations.some(({ value }) => isNear(expected, value)),
    );
  }
  const text = toText(expected);
  return (
    parsePattern(text)?.test(answer) ??
    (tokenizeWords(text).length
      ? toPaddedWords(answer).includes(toPaddedWords(text))
      : answer.includes(text))
  );
}
