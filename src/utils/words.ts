/** Converts `text` to lower case and removes diacritics. */
export const normalizeText = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u064b-\u065f]/g, '')
    .normalize('NFC')
    .toLowerCase();

const unspacedRun = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+/gu;
let segmenter: Intl.Segmenter | undefined;

function segmentRun(run: string): string[] {
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  // Iterating the segments of one string takes quadratic time in some engines.
  return run
    .match(/.{1,1000}/gu)!
    .flatMap((chunk) => Array.from(segmenter!.segment(chunk), ({ segment }) => segment));
}

const tokenize = (text: string, splitRun: (run: string) => string[]): string[] =>
  normalizeText(text)
    .replace(unspacedRun, (run) => ` ${splitRun(run).join(' ')} `)
    .match(/[\p{L}\p{N}\p{M}]+[+#]*/gu) ?? [];

/** Splits `text` into normalized words. Unspaced scripts use `Intl.Segmenter`. */
export const tokenizeWords = (text: string): string[] => tokenize(text, segmentRun);

/** Converts `name` to a kebab-case id. Ids are stored, so this does not depend on the engine's word dictionary. */
export const createSlug = (name: string): string => tokenize(name, (run) => [...run]).join('-');

/** Normalizes `name` for a comparison that ignores case, diacritics and punctuation. */
export const normalizeName = (name: string) => tokenizeWords(name).join('');
