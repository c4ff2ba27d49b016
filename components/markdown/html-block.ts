import { markLastSourceOpen } from './block-stream.js';
import {
  createCellView,
  createBlockViews,
  createNoticeView,
  createTableFrameView,
  type BlockLabels,
} from './block-views.js';
import { decodeEntities } from './entities.js';
import { codePattern } from './html-syntax.js';
import { lexBlocks, NestingError } from './lexer.js';
import { markdownLimits } from './limits.js';
import { readAttributes, sanitizeMarkup } from './sanitize.js';
import { createView, type ElementView, type View } from './view.js';

export { styles } from './html-block.styles.js';

/** The tags that DOMPurify parses. The text between them, with any other tags, is Markdown. */
const structuralTags =
  'table caption colgroup col thead tbody tfoot tr th td details summary div center figure figcaption blockquote ul ol li dl dt dd p h1 h2 h3 h4 h5 h6 hr'.split(
    ' ',
  );
const allowedAttributes = ['align', 'colspan', 'rowspan', 'scope', 'start', 'reversed', 'open'];
const scanner = new RegExp(
  String.raw`${codePattern}|<pre(?:\s[^<>]*)?>(?<code>[^]*?)(?:</pre>|(?![^]))|(?<tag></?(?:${structuralTags.join('|')})(?:\s[^<>]*|/)?>)`,
  'gim',
);

function convertPreToFence(html: string): string {
  const language = /^\s*<code[^<>]*language-([\w+#-]+)/i.exec(html)?.[1] ?? '';
  const code = decodeEntities(html.replace(/^\s*<code[^<>]*>|<\/code>\s*$/gi, ''));
  const fence = (code.match(/`{3,}/g)?.sort().at(-1) ?? '``') + '`';
  return `\n${fence}${language}\n${code.replace(/^\n|\n$/g, '')}\n${fence}\n`;
}

/** Replaces the text between structural tags with its index in `texts`. */
function extractTexts(source: string): { markup: string; texts: string[] } {
  const texts: string[] = [];
  let markup = '';
  let end = 0;
  const addText = (text: string) => {
    if (!text.trim()) return;
    markup += `${texts.length} `;
    texts.push(text);
  };
  for (const { 0: match, index, groups: { tag, code } = {} } of source.matchAll(scanner)) {
    if (tag === undefined && code === undefined) continue;
    addText(source.slice(end, index));
    end = index + match.length;
    // Parsing a `style` attribute violates a strict CSP, even in an inert document.
    if (tag) markup += tag.replace(/style/gi, 'data-style');
    else addText(convertPreToFence(code!));
  }
  addText(source.slice(end));
  return { markup, texts };
}

/** Removes the indentation of the surrounding HTML, which Markdown would read as a code block. */
function dedent(text: string): string {
  const indent = (text.match(/\n[ \t]*(?=\S)/g) ?? []).reduce(
    (min, { length }) => Math.min(min, length - 1),
    text.length,
  );
  return text.replace(new RegExp(`\\n[ \\t]{0,${indent}}`, 'g'), '\n').trim();
}

class HtmlConverter {
  constructor(
    private readonly texts: string[],
    private readonly labels: BlockLabels,
  ) {}

  convertChildren(parent: Node, depth: number): ElementView[] {
    if (depth > markdownLimits.nesting) throw new NestingError();
    return [...parent.childNodes].flatMap((node) =>
      node instanceof Element
        ? this.convertElement(node, depth)
        : (node.textContent?.match(/\d+/g) ?? []).flatMap((index) =>
            this.convertText(this.texts[Number(index)] ?? '', parent),
          ),
    );
  }

  private convertText(text: string, parent: Node): ElementView[] {
    const markdown = dedent(text);
    const isInline = /^(?:P|H\d|SUMMARY|CAPTION|T[DH]|LI|D[TD])$/.test(parent.nodeName);
    if (isInline && !/\n\s*\n|^(?:```|~~~)|\n\s*(?:[-*]|\d+\.) /m.test(markdown))
      return [{ tag: 'span', source: markdown.replace(/\s*\n\s*/g, ' ') }];
    // Link definitions were collected with the enclosing block.
    return createBlockViews(lexBlocks(markdown), { labels: this.labels, onDefinition: () => {} });
  }

  private convertElement(node: Element, depth: number): ElementView {
    const tag = node.localName;
    const { align = '', ...attributes } = readAttributes(node);
    const alignment = /^(?:center|right)$/.exec(tag === 'center' ? tag : align.toLowerCase())?.[0];
    const children = this.convertChildren(node, depth + 1);
    if (tag === 'table')
      return createTableFrameView([createView(tag, undefined, children)], this.labels);
    const text = children.map(({ source }) => source).join('');
    const className = /^t[dh]$/.test(tag)
      ? createCellView(tag, text, alignment).attributes?.class
      : alignment;
    return createView(
      tag === 'center' ? 'div' : tag,
      { ...attributes, class: className },
      children,
    );
  }
}

/** Converts an HTML block to views. If it cannot be parsed, `source` is returned as text. */
export function convertHtmlBlock(source: string, isOpen: boolean, labels: BlockLabels): View[] {
  const { markup, texts } = extractTexts(
    isOpen ? source.replace(/<(?:\/?[a-z][^<>\n]*|\/)?$/i, '') : source,
  );
  const fallback = createView('div', { class: 'plain' }, [source]);
  try {
    const fragment = sanitizeMarkup(markup, {
      ALLOWED_TAGS: structuralTags,
      ALLOWED_ATTR: allowedAttributes,
    });
    // An unbalanced quote in a tag makes the parser read the following text as an attribute.
    if ((fragment.textContent.match(/\d+ /g)?.length ?? 0) !== texts.length) return [fallback];
    const views = new HtmlConverter(texts, labels).convertChildren(fragment, 0);
    if (isOpen && !/>\s*$/.test(source)) markLastSourceOpen(views);
    return texts.length || isOpen ? views : [fallback];
  } catch (error) {
    return error instanceof NestingError
      ? [createNoticeView(labels.tooDeep), fallback]
      : [fallback];
  }
}
