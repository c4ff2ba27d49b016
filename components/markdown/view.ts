export type Attributes = Record<string, string | false | undefined>;

/** A virtual DOM element. Its content is `children`, or `source`, which is parsed only when it changes. */
export interface ElementView {
  tag: string;
  /** The namespace URI of a MathML element. */
  namespace?: string;
  attributes?: Attributes;
  children?: View[];
  /** Inline Markdown, or code when `language` is set. */
  source?: string;
  language?: string;
  /** Set when `source` is a delimited formula or an HTML block. */
  syntax?: 'tex' | 'html';
  /** Whether `source` is still streaming. */
  isOpen?: boolean;
}

export type View = ElementView | string;

export const createView = (
  tag: string,
  attributes?: Attributes,
  children?: View[],
): ElementView => ({
  tag,
  attributes,
  children,
});

export const getViewText = (view: View): string =>
  typeof view === 'string' ? view : (view.children?.map(getViewText).join('') ?? '');

/** Returns a copy of `views` in which each text node is replaced by the result of `convertText`. */
export function mapTextViews(
  views: View[],
  convertText: (text: string, isCode: boolean) => View[],
  isCode = false,
): View[] {
  return views.flatMap((view) => {
    if (typeof view === 'string') return convertText(view, isCode).filter(Boolean);
    const children = mapTextViews(view.children ?? [], convertText, isCode || view.tag === 'code');
    return { ...view, children };
  });
}
