/** One possible value of a number in a text. */
export interface NumberInterpretation {
  value: number;
  decimals: number;
}

export interface NumberMatch {
  text: string;
  interpretations: NumberInterpretation[];
  /** The text after the number, which may contain its unit. */
  followingText: string;
}

// Not "one" and "uno", which are mostly pronouns, nor Spanish "once", which is an English word.
const numberWords = [
  'two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty',
  'dos tres cuatro cinco seis siete ocho nueve diez - doce trece catorce quince dieciséis diecisiete dieciocho diecinueve veinte',
].flatMap((words) => words.split(' ').map((word, index) => [word, index + 2] as const));
const valuesByWord = new Map(numberWords.filter(([word]) => word !== '-'));

/** The length of the text on each side of a number that is searched for its sign and unit. */
const contextChars = 12;

const digitsSource = String.raw`\d{1,3}(?:[\u00a0\u202f]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)*`;
const numberPattern = new RegExp(
  `${digitsSource}|(?<!\\p{L})(?:${[...valuesByWord.keys()].join('|')})(?!\\p{L})`,
  'giu',
);

/** A minus sign at the end of a text. A hyphen after a word or number, as in `5-10`, is not one. */
const minusSignPattern =
  /(?:(?<![\p{L}\p{N}%°)\]-])[-−–]|(?<![\p{L}]|\d )(?:minus|negative) )\p{Sc}?$/iu;

/** `1.250` has two interpretations: with an English and with a Spanish decimal separator. */
function interpretNumber(text: string): NumberInterpretation[] {
  const wordValue = valuesByWord.get(text.toLowerCase());
  if (wordValue) return [{ value: wordValue, decimals: 0 }];
  const formats = [
    /^(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$/,
    /^(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/,
  ];
  return formats.flatMap((format) => {
    const [, integerPart, fraction = ''] = format.exec(text.replace(/\s/g, '')) ?? [];
    if (!integerPart) return [];
    return {
      value: Number(`${integerPart.replace(/\D/g, '')}.${fraction}0`),
      decimals: fraction.length,
    };
  });
}

/** Extracts the numbers in `prose`, with their signs. Ordered list markers are skipped. */
export function extractNumbers(prose: string): NumberMatch[] {
  const text = prose.replace(/^[ \t>#*]*\d{1,3}[.)][ \t]/gm, '');
  return [...text.matchAll(numberPattern)].flatMap(({ 0: matchedText, index }) => {
    const end = index + matchedText.length;
    const followingText = text.slice(end, end + contextChars);
    const hasMinusSign = minusSignPattern.test(
      text.slice(Math.max(0, index - contextChars), index),
    );
    // Text with no interpretation consists of several numbers, as in `7.42,43.73` or a date.
    const parts = interpretNumber(matchedText).length
      ? [matchedText]
      : matchedText.split(matchedText.includes(',') ? ',' : '.');
    return parts.map((part, partIndex) => {
      const isNegative = hasMinusSign && partIndex === 0;
      const interpretations = interpretNumber(part).map(({ value, decimals }) => ({
        value: isNegative ? -value : value,
        decimals,
      }));
      return { text: isNegative ? `-${part}` : part, interpretations, followingText };
    });
  });
}
