import { markdownLimits } from './limits.js';

interface Delimiter {
  text: string;
  index: number;
}

const delimiterPattern = /\\.|`+|\*+|_+|~~|!?\[|\]\(?|[()]/g;
/** An incomplete delimiter, escape, tag or entity at the end of the text. */
const trailingFragment = /(?:[*_~]{1,3}|\\|<\/?[a-z]{0,8}|&#?\w{0,8})$/;

/** Updates `stack` for an emphasis or strikethrough run, which can close several open delimiters. */
function applyEmphasisRun(stack: Delimiter[], { text, index }: Delimiter, source: string): void {
  const before = source[index - 1] ?? ' ';
  const after = source[index + text.length] ?? ' ';
  const isIntraword = /\w/.test(before) && /\w/.test(after);
  const matchesInnermost = () => stack.at(-1)?.text[0] === text[0];
  if (matchesInnermost() && /\S/.test(before) && !(isIntraword && text[0] === '_')) {
    let remainingLength = text.length;
    while (remainingLength > 0 && matchesInnermost()) remainingLength -= stack.pop()!.text.length;
  } else if (/\S/.test(after) && !isIntraword) {
    stack.push({ text, index });
  }
}

/** Returns the unclosed code span, link and emphasis delimiters of `source`, outermost first. */
function findOpenDelimiters(source: string): Delimiter[] {
  const stack: Delimiter[] = [];
  for (const { 0: text, index } of source.matchAll(delimiterPattern)) {
    const innermost = stack.at(-1)?.text ?? '';
    if (innermost[0] === '`') {
      if (text === innermost) stack.pop();
    } else if (innermost.endsWith('(')) {
      // In a link destination, the last `)` closes both `](` and `[`.
      if (text === '(') stack.push({ text, index });
      else if (text === ')') stack.length -= innermost === '(' ? 1 : 2;
    } else if (text[0] === '`' || text.endsWith('[')) {
      stack.push({ text, index });
    } else if (text[0] === ']' && innermost.endsWith('[')) {
      if (text === ']') stack.pop();
      else stack.push({ text, index });
    } else if (/^[*_~]/.test(text)) {
      applyEmphasisRun(stack, { text, index }, source);
    }
  }
  return stack;
}

/** Repairs streaming inline Markdown: closes open delimiters, and reduces an incomplete link to its text. */
export function repairInline(source: string): string {
  let delimiters = findOpenDelimiters(source);
  const isInCodeSpan = delimiters.at(-1)?.text[0] === '`';
  let text = isInCodeSpan ? source : source.replace(trailingFragment, '');
  if (text !== source) delimiters = findOpenDelimiters(text);
  for (const { text: delimiter, index } of delimiters.slice(-markdownLimits.nesting).reverse()) {
    if (delimiter.endsWith('(') || delimiter === '![') text = text.slice(0, index);
    else if (delimiter === '[') text = text.slice(0, index) + text.slice(index + 1);
    else if (text.trimEnd().length <= index + delimiter.length) text = text.slice(0, index);
    else text = text.trimEnd() + delimiter;
  }
  return text;
}

/** Repairs streaming blocks: omits a last line whose syntax is still ambiguous, which would flicker. */
export function repairBlocks(source: string): string {
  const lineStart = source.lastIndexOf('\n') + 1;
  const isLastLineAmbiguous = /^[\s>|:=*_`~#+-]{0,400}$|^\[[^\]]+\]:/.test(source.slice(lineStart));
  const text = isLastLineAmbiguous ? source.slice(0, lineStart) : source;
  // Appends the missing delimiter row, so that a lone first row renders as a table header.
  const rowStart = text.lastIndexOf('\n', text.length - 2) + 1;
  if (text[rowStart] !== '|') return text;
  const before = text.slice(0, rowStart);
  const previousLine = before.slice(before.lastIndexOf('\n', rowStart - 2) + 1);
  if (previousLine.includes('|') || (before.match(/```|~~~/g)?.length ?? 0) % 2) return text;
  const row = text.slice(rowStart).trimEnd();
  const columnCount = row.replace(/\\\|/g, '').replace(/\|$/, '').split('|').length - 1;
  return `${before}${row}\n${'|-'.repeat(columnCount)}|`;
}

const splitPatterns = [/[.!?]\s(?=\p{L})|[。！？](?=\p{L})/gu, /\s(?=\p{L})/gu, /\p{L}(?=\p{L})/gu];

/**
 * Returns an index at which long inline text can be split: outside all delimiters, and after a
 * sentence if possible. Returns `undefined` while a delimiter that opens early could still close.
 */
export function findInlineSplitIndex(source: string): number | undefined {
  const { spanChars } = markdownLimits;
  const findLastBreak = (end: number) => {
    const start = Math.max(0, end - 1000);
    for (const pattern of splitPatterns) {
      const match = [...source.slice(start, end).matchAll(pattern)].at(-1);
      if (match) return start + match.index + match[0].length;
    }
    return undefined;
  };
  const end = Math.min(source.length, spanChars) - 200;
  let splitIndex = findLastBreak(end);
  for (let attempt = 0; splitIndex && splitIndex > 1000 && attempt < 4; attempt++) {
    const [outermost] = findOpenDelimiters(source.slice(0, splitIndex));
    if (!outermost) return splitIndex;
    splitIndex = findLastBreak(outermost.index);
  }
  if (source.length <= spanChars) return undefined;
  const splitsSurrogatePair = /[\udc00-\udfff]/.test(source[end]!);
  return findLastBreak(end) ?? (splitsSurrogatePair ? end - 1 : end);
}
