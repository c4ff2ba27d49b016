import { createView, type ElementView, type View } from './view.js';

const rtlLetter = /(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;
const nonProse = /`[^`]*`|<[^<>]*>|\]\([^)]*|https?:\S+|&\w+;|\\[a-z]+/g;
const digitGroup = String.raw`(?:\(\p{Nd}+\)|\p{Nd}+)`;
const numberPattern = new RegExp(
  String.raw`(?<![\p{L}\p{N}])([+−-]?${digitGroup}(?:[ \u00a0\u202f.,:/-]${digitGroup})*)`,
  'u',
);

/** Returns the first words of `view`. The sample is bounded, so the direction of a growing block is stable. */
function getTextSample(view: View): string {
  if (typeof view === 'string' || view.language !== undefined || view.syntax === 'tex') return '';
  if (view.source) return view.source.slice(0, view.syntax ? 2000 : 400);
  return view.children?.slice(0, 8).map(getTextSample).join(' ') ?? '';
}

/** Returns `undefined`, to inherit the page's direction, if neither script clearly predominates. */
function detectDirection(view: ElementView): 'ltr' | 'rtl' | undefined {
  const sample = getTextSample(view);
  if (!rtlLetter.test(sample)) return /\p{L}/u.test(sample) ? 'ltr' : undefined;
  const words = sample.replace(nonProse, ' ').match(/[\p{L}\p{M}]+/gu) ?? [];
  const isRtl = words.map((word) => rtlLetter.test(word));
  const rtlShare = isRtl.filter(Boolean).length / words.length;
  if (isRtl[0]) return rtlShare >= 1 / 3 ? 'rtl' : undefined;
  // A table's data can be in another script than the user's language.
  if (view.tag === 'div') return undefined;
  if (rtlShare > 1 / 2 && isRtl.at(-1)) return 'rtl';
  return view.source && rtlShare < 1 / 5 && !isRtl.at(-1) ? 'ltr' : undefined;
}

/** Sets `dir` from the block's words. `dir="auto"` would read only the first letter. */
export function applyDirection(view: ElementView): ElementView {
  const dir = detectDirection(view);
  return dir ? { ...view, attributes: { ...view.attributes, dir } } : view;
}

/** Whether right-to-left layout could reorder a number in `source`. After a Latin letter it cannot. */
export const canReorderNumbers = (source: string): boolean =>
  /^\P{L}*?(?:[+−-]\p{Nd}|\p{Nd}\)?[\s-]\(?\p{Nd})/u.test(source) || rtlLetter.test(source);

/** Isolates phone numbers, dates and signed numbers, so that their parts stay in order. */
export const isolateNumbers = (text: string): View[] =>
  text
    .split(numberPattern)
    .map((part, index) =>
      index % 2 && /[\s+−-]/.test(part) ? createView('bdo', { dir: 'ltr' }, [part]) : part,
    );
