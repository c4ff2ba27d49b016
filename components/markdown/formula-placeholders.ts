import { opaquePattern } from './escape-operators.js';
import { extractTex, formulaPattern, isDisplayFormula, isFormula } from './tex-syntax.js';
import { mapTextViews, type ElementView, type View } from './view.js';

/** Matches a placeholder, and captures the index of its formula. Its delimiters are Unicode noncharacters. */
const formulaPlaceholder = /\ufdd0(\d+)\ufdd1/g;

const formulaScanner = new RegExp(
  String.raw`(?<formula>${formulaPattern}|\ufdd0)|${opaquePattern}`,
  'g',
);

export const createFormulaView = (formula: string): ElementView => ({
  tag: 'span',
  attributes: {
    class: isDisplayFormula(formula) ? 'formula display' : 'formula',
    'data-tex': extractTex(formula),
  },
  source: formula,
  syntax: 'tex',
});

/** Replaces each formula in `source` with a `formulaPlaceholder`, so that Markdown cannot alter it. */
export function extractFormulas(source: string): { text: string; formulas: string[] } {
  const formulas: string[] = [];
  let text = '';
  let end = 0;
  if (!/[$\\\ufdd0]/.test(source)) return { text: source, formulas };
  for (let match = formulaScanner.exec(source); match; match = formulaScanner.exec(source)) {
    const formula = match.groups?.formula;
    if (!formula) continue;
    if (formula !== '\ufdd0' && !isFormula(formula)) {
      formulaScanner.lastIndex = match.index + 2;
      continue;
    }
    text += `${source.slice(end, match.index)}\ufdd0${formulas.length}\ufdd1`;
    formulas.push(formula);
    end = formulaScanner.lastIndex;
  }
  return { text: text + source.slice(end), formulas };
}

/** Replaces each placeholder in `text` with the source of its formula. */
export const restoreFormulas = (text: string, formulas: string[]): string =>
  text.replace(formulaPlaceholder, (_, index: number) => formulas[index] ?? '');

/** Replaces each placeholder under `views` with a formula view, or inside code with its source. */
export function expandFormulas(views: View[], formulas: string[]): View[] {
  if (!formulas.length) return views;
  return mapTextViews(views, (text, isCode) => {
    if (isCode) return [restoreFormulas(text, formulas)];
    // `split` puts the captured formula indexes at odd positions.
    return text
      .split(formulaPlaceholder)
      .map((part, index) => (index % 2 ? createFormulaView(formulas[Number(part)] ?? '') : part));
  });
}
