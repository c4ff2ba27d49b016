import { markdownLimits } from './limits.js';

const texOperator = /\\[a-z]|[=^_<>+]/i;
const proseWord = /[a-z]{3}|[a-z]{2} [a-z]{2}| [a-z]{2} \d|[^\0-\u03ff\P{L}]/u;

/** A delimited formula. A `$` next to a word or digit is a currency sign or part of an identifier. */
export const formulaPattern = String.raw`\\\((?:(?!\\\()[^])+?\\\)|\\\[(?:(?!\\\[\D)[^])+?\\\]|(?<!\$)\$\$(?:\\[^]|[^\\$\x60])+\$\$(?!\$)|(?<![a-zA-Z\d$])\$(?:\\.|[^\\$\x60\n])+\$(?=th\b|[^a-zA-Z\d$\{]|$)`;

/** Removes the delimiters of `formula`. An environment keeps its `\begin` and `\end`. */
export const extractTex = (formula: string): string =>
  formula.replace(/^(?:\$\$?|\\[([])([^]*?)(?:\$\$?|\\[)\]])$/, '$1').trim();

export const isDisplayFormula = (formula: string): boolean => /^(?:\$\$|\\[[b])/.test(formula);

/** Distinguishes TeX from prices (`$5 or 10$`, `$$ to $$`) and escaped brackets (`\[1\]`). */
export function isFormula(candidate: string): boolean {
  const tex = extractTex(candidate);
  const hasOperator = texOperator.test(tex);
  if (candidate.startsWith('\\[')) return hasOperator || /^\\\[\s/.test(candidate);
  if (candidate[0] === '\\') return hasOperator || !/\p{L}{2} \p{L}{2}/u.test(tex);
  if (/\\[a-z]{2}/i.test(tex) && /^\$\$|^\$\S.*\S\$$|^\$ .* \$$/.test(candidate)) return true;
  if (/^[),.;:/]|[(/,-]$|\*\*/.test(tex) || !/[\p{L}\p{N}]/u.test(tex)) return false;
  if (/^\$\s|^\$[^$].*\s\$$/.test(candidate))
    return /^\$ \D.* \$$/.test(candidate) && /^\p{L}$|[=^_]/u.test(tex);
  return (hasOperator && !/^\$\d[\d.,]* [a-z]{2}/.test(candidate)) || !proseWord.test(tex);
}

/**
 * Matches a display formula at the start of `source`. Like a code fence, an unclosed one extends
 * to the end of `source`, so that its lines are not finalized as other blocks while it streams.
 */
export function matchFormulaBlock(source: string) {
  const [prefix, opener, environment] =
    /^ {0,3}(\$\$(?!\$)|\\\[|\\begin(\{\w+\*?\}))/.exec(source) ?? [];
  if (!prefix || !opener) return undefined;
  const closer = environment ? `\\end${environment}` : opener === '$$' ? opener : '\\]';
  const body = source.slice(prefix.length, markdownLimits.formulaChars);
  const closerIndex = body.indexOf(closer);
  const isClosed = closerIndex >= 0;
  if (!isClosed && source.length > markdownLimits.formulaChars) return undefined;
  const tex = isClosed ? body.slice(0, closerIndex) : body;
  const text = opener + tex + (isClosed ? closer : '');
  const isFenced = !!environment || /^ *(?:\n|$)/.test(tex);
  if (!isFenced && (tex.includes('\n\n') || !isFormula(opener + tex + closer))) return undefined;
  if (tex.includes('```') || (!texOperator.test(tex) && /\w{4} \w{4}/.test(tex))) return undefined;
  const end = prefix.length - opener.length + text.length;
  const lineEnd = /^ *(?:\n|$)/.exec(source.slice(end))?.[0];
  // A one-line formula that is followed by text belongs to its paragraph.
  if (lineEnd === undefined && !tex.includes('\n')) return undefined;
  const raw = source.slice(0, end) + (lineEnd ?? '');
  return { type: isClosed ? 'formula' : 'plain', raw, text };
}
