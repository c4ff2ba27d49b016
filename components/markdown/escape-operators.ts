/** Escapes, code spans, link destinations, URLs and tags, whose content is not Markdown. */
export const opaquePattern = String.raw`\\[^]|(?<!\x60)(?<ticks>\x60+)(?!\x60)[^]*?(?<!\x60)\k<ticks>(?!\x60)|\]\([^\s)]*|(?:https?://|www\.)[!-)+-~]*(?:\*+(?=[\w.&/])[!-)+-~]*)*|</?[a-z][a-z\d]*(?: [^<>$\\]*=[^<>]*)?>`;
const asteriskScanner = new RegExp(
  String.raw`(?<run>\*+)|(?<dunder>\b__[a-z]+__(?=\.\w|\())|${opaquePattern}`,
  'g',
);

/** Excludes scripts from U+0E00 on, which have no spaces and so need emphasis inside a word. */
const operand = String.raw`[^\P{L}\u0e00-\u1dff\u2e80-\uffff]|\p{N}`;
const leftOperand = new RegExp(String.raw`${operand}|[)\]%°\ufdd1]`, 'u');
const rightOperand = new RegExp(String.raw`^(?:${operand}|[(√\ufdd0]|[-−.$€£]\d)`, 'u');
const wildcardSuffix = /^(?:[),;]|\.\w)/;

/** Escapes the operators and wildcards that CommonMark reads as emphasis: `2*3*4`, `COUNT(*)`. */
export function escapeOperators(source: string): string {
  if (!/\*|__/.test(source)) return source;
  const runs = [...source.matchAll(asteriskScanner)]
    .filter(({ groups }) => groups?.run ?? groups?.dunder)
    .map(({ 0: text, index }) => {
      const before = source[index - 1] ?? ' ';
      const after = source.slice(index + text.length, index + text.length + 2);
      const precedesOperand = rightOperand.test(after);
      const isAmbiguous =
        (text.length < 3 && precedesOperand && leftOperand.test(before)) ||
        (text === '*' && wildcardSuffix.test(after));
      const canClose = /\S/.test(before);
      const canOpen = /^\S/.test(after);
      const isCloser = canClose && !precedesOperand && !/[(["“]/.test(before);
      return { text, index, isAmbiguous, canOpen, canClose, isCloser, hasLaterCloser: false };
    });

  const isNextCloser = new Map<string, boolean>();
  for (const run of runs.toReversed()) {
    run.hasLaterCloser = !!isNextCloser.get(run.text);
    if (!run.isAmbiguous) isNextCloser.set(run.text, run.isCloser);
  }

  let escaped = '';
  let end = 0;
  // Open delimiters: bit 1 is `*`, bit 2 is `**`, and `***` is both.
  let openBits = 0;
  for (const { text, index, isAmbiguous, canOpen, canClose, hasLaterCloser } of runs) {
    const bits = Math.min(text.length, 3);
    const isOpen = !!(openBits & bits);
    const isProduct = text === '*' && /^\d\*\d$/.test(source.slice(index - 1, index + 2));
    const isOperator = isOpen ? hasLaterCloser || isProduct : text === '*' || !hasLaterCloser;
    if (text[0] === '_' || (isAmbiguous && isOperator)) {
      escaped += source.slice(end, index) + text.replace(/[*_]/g, '\\$&');
      end = index + text.length;
    } else if (isOpen && canClose) openBits &= ~bits;
    else if (canOpen) openBits |= bits;
  }
  return escaped + source.slice(end);
}
