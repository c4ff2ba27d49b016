import temml from 'temml';
import { readAttributes, sanitizeMarkup } from './sanitize.js';
import { extractTex, isDisplayFormula } from './tex-syntax.js';
import type { View } from './view.js';

export { styles } from './formula.styles.js';

/** The largest space or rule, in em and in pt. */
const maxSize: [number, number] = [20, 200];

function convertNode(node: Node): View {
  if (!(node instanceof Element)) return node.textContent ?? '';
  const { 'data-style': style, ...attributes } = readAttributes(node);
  return {
    tag: node.localName,
    namespace: node.namespaceURI ?? undefined,
    attributes: { ...attributes, style: !/url|image|\\/i.test(style ?? '') && style },
    children: [...node.childNodes].map(convertNode),
  };
}

/** Typesets `formula`, which includes its delimiters. Invalid TeX is returned unchanged. */
export function typesetFormula(formula: string): View[] {
  // Models write `%` for a percent sign. TeX would discard the rest of the line as a comment.
  const tex = extractTex(formula).replace(/\\[^]|%(?!\n)/g, (match) =>
    match === '%' ? '\\%' : match,
  );
  try {
    const displayMode = isDisplayFormula(formula);
    const mathml = temml.renderToString(tex, { displayMode, maxSize, throwOnError: true });
    // Parsing a `style` attribute violates a strict CSP, even in an inert document.
    const fragment = sanitizeMarkup(mathml.replaceAll(' style="', ' data-style="'), {
      USE_PROFILES: { mathMl: true },
      ADD_TAGS: ['span', 'none'],
      ADD_ATTR: ['class', 'data-style', 'form', 'linebreak'],
      ADD_URI_SAFE_ATTR: ['data-style'],
      FORBID_ATTR: ['href', 'id', 'style'],
    });
    return fragment.textContent.trim() ? [...fragment.childNodes].map(convertNode) : [formula];
  } catch {
    return [formula];
  }
}
