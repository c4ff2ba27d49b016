import { matchHtmlBlock } from './html-syntax.js';
import { markdownLimits } from './limits.js';
import { formulaPattern, matchFormulaBlock } from './tex-syntax.js';

export * from './formula-placeholders.js';
export { convertInlineHtml } from './inline-html.js';

/** Matches a code span or formula in a table row, but not the text between prices in two cells. */
export const formulaOrCodeInRow = new RegExp(
  String.raw`\x60[^\x60]+\x60|(?!\$[\d\s][^$\\]*\s\|)(?:${formulaPattern})`,
  'g',
);

/** Bounds `findInterruptingBlock`, which marked calls for each paragraph. */
const maxCandidateLines = 16;

/** Matches a display formula or an HTML block at the start of `source`. */
export const matchBlock = (source: string) => matchFormulaBlock(source) ?? matchHtmlBlock(source);

/** Finds a block that marked does not let interrupt a paragraph: a display formula or an upper-case tag. */
export function findInterruptingBlock(source: string): number | undefined {
  const lineStarts = /\n(?=([ \t]*\n)| {0,3}(?:\$\$|\\[[b]|<[A-Z]))/g;
  const head = source.slice(0, markdownLimits.spanChars);
  for (let count = 0; count < maxCandidateLines; count++) {
    const match = lineStarts.exec(head);
    if (!match || match[1]) break;
    if (matchBlock(source.slice(match.index + 1))) return match.index;
  }
  return undefined;
}
