import { groupBy } from '../../utils/group-by.js';
import { normalizeText } from '../../utils/words.js';

/** Letters that Unicode does not decompose into a base letter and an accent. */
const baseLetters: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};

/** Text in lower case and without accents. */
export const foldText = (text: string) =>
  /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : normalizeText(text).replace(/[ßæœøłđıς]/g, (letter) => baseLetters[letter]!);

const clockTimePattern = /^(\d{1,2}):([0-5]\d)(?::([0-5]\d))?(?: ?([ap])\.?m\.?)?$/;

/** Rewrites a time of day such as `9:05 pm` as `21:05:00`, which orders correctly as text. */
function normalizeClockTime(text: string): string {
  const [, hours, minutes, seconds = '00', meridiem] = clockTimePattern.exec(text) ?? [];
  if (!hours) return text;
  const hour = meridiem ? (Number(hours) % 12) + (meridiem === 'p' ? 12 : 0) : Number(hours);
  return `${String(hour).padStart(2, '0')}:${minutes}:${seconds}`;
}

/**
 * Two texts are equal in a query when their keys are. Case, accents, padding and the spelling of a
 * time of day are ignored.
 */
export const getTextKey = (text: string) =>
  normalizeClockTime(foldText(text).trim().replace(/\s+/g, ' '));

/** The distinct spellings among `texts`, by `getTextKey`. */
export const indexSpellings = (texts: readonly string[]) => groupBy(texts, getTextKey);
