import { parseJson } from '../utils/json.js';
import { tokenizeWords } from '../utils/words.js';
import { extractNumbers, type NumberMatch } from './numbers.js';

/**
 * Collects the strings and numbers in `value`. An array also yields its length, which an answer may
 * state.
 */
function collectLeafValues(value: unknown): (string | number)[] {
  if (typeof value === 'number') return [value];
  if (Array.isArray(value)) return [value.length, ...value.flatMap(collectLeafValues)];
  if (typeof value === 'object' && value)
    return Object.entries(value).flat().flatMap(collectLeafValues);
  if (typeof value !== 'string') return [];
  const parsed = /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
  return parsed === undefined ? [value] : collectLeafValues(parsed);
}

function getUnitScale(followingText: string): number {
  if (/^\s*(km|kil[oó]met)/i.test(followingText)) return 1000;
  return /^\s*(m\b|met[er])/i.test(followingText) ? 0.001 : 1;
}

/**
 * A source number may be rounded, or converted between meters and kilometers. An unsigned number
 * may be the magnitude of a negative one ("fell by 5"), but a negative number requires a negative
 * source.
 */
function isSupported(
  { interpretations, followingText }: NumberMatch,
  sourceNumbers: number[],
): boolean {
  const scale = getUnitScale(followingText);
  return interpretations.some(({ value, decimals }) =>
    sourceNumbers.some((source) =>
      [source, source / scale].some(
        (exact) =>
          Math.abs((value < 0 ? exact : Math.abs(exact)) - value) <= 0.5 * 10 ** -decimals + 1e-9,
      ),
    ),
  );
}

const capitalizedWordPattern = /(?<![\p{L}\p{N}])\p{Lu}[\p{L}\p{M}]+/gu;
const sentenceStartPattern = /(^|[.!?:…|]["'”’)*_]*\s)[\s"'“‘(¿¡*_>[\p{So}\ufe0f-]*$/u;
const listMarkerPattern = /^[ \t>]*([-*+•]|\d+[.)])[ \t]+/;
/** What follows the subject of a claim: "Starbucks is near", "Starbucks (80 m)". */
const predicatePattern = /^ (\(\d|(is|was|has|lies|stands|está|queda|tiene)(?!\p{L}))/u;
const nonNamePattern =
  /^(It|He|She|Th(is|at|ere)|Here|Wh(at|ich|ere|o|en|y)|How|Each|N?either|None|One|(Every|No|Some|Any)(thing|one|body)|Below|Above|Es[aeo]|Est[aeo]|Él|Ella|Aquí|Allí|Ahora|Ya|Nada|Todo|Se|También|Dónde|Qué|Cuál|Ningun[ao]|Un[ao])$/u;

/**
 * Extracts capitalized words. The first word of a sentence counts only if it is bold, is alone in a
 * list item or table cell, or is the subject of a claim. Headings and labels (`Distance:`) are
 * skipped.
 */
function extractProperNames(answer: string): string[] {
  return answer.split('\n').flatMap((rawLine, lineIndex, lines) => {
    if (/^\s*#/.test(rawLine) || /^[\s|:-]*\|[\s|:-]*$/.test(lines[lineIndex + 1] ?? '')) return [];
    const line = rawLine.replace(listMarkerPattern, '').replace(/^[*_]*\p{L}+[*_]*:/u, ':');
    return [...line.matchAll(capitalizedWordPattern)].flatMap(({ 0: word, index }) => {
      const before = line.slice(Math.max(0, index - 20), index);
      const after = line.slice(index + word.length, index + word.length + 20);
      const isStandalone =
        (before.endsWith('**') && after.startsWith('**')) ||
        (/\|\s*$/.test(before) && /^\s*\|/.test(after)) ||
        (!before && listMarkerPattern.test(rawLine) && /^\s*($|[,(–—-])/.test(after));
      const isSubject = predicatePattern.test(after) && !nonNamePattern.test(word);
      const isName = isStandalone || isSubject || !sentenceStartPattern.test(before);
      return isName && !/^(OK|ID|AI|IA|Yes|No)$/.test(word) ? word : [];
    });
  });
}

/** Returns the numbers and proper names in `answer` that occur in none of `sources`. */
export function findUngroundedTerms(answer: string, sources: unknown[]): string[] {
  const leaves = sources.flatMap(collectLeafValues);
  const numbers = leaves.flatMap((leaf) =>
    typeof leaf === 'number'
      ? leaf
      : extractNumbers(leaf).flatMap(({ interpretations }) =>
          interpretations.map(({ value }) => value),
        ),
  );
  const words = new Set(leaves.flatMap((leaf) => tokenizeWords(String(leaf))));
  const ungroundedNumbers = extractNumbers(answer).filter(
    (number) => !isSupported(number, numbers),
  );
  const ungroundedNames = extractProperNames(answer).filter(
    (name) => !tokenizeWords(name).every((word) => words.has(word)),
  );
  return [...new Set([...ungroundedNumbers.map(({ text }) => text), ...ungroundedNames])];
}
