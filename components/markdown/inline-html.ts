import type { MarkedToken } from 'marked';
import { decodeEntities } from './entities.js';
import { markdownLimits } from './limits.js';
import { createImageView, createLinkView } from './links.js';
import { createView, type View } from './view.js';

/** Inline HTML tags that models write in Markdown. They are rendered without their attributes. */
const pairedTags = new Set(
  'a b strong i em u s del ins mark small sub sup kbd code span ul ol li summary'.split(' '),
);
const lineBreakingTags = new Set(['br', 'ul', 'ol', 'li', 'details', 'summary']);

const readAttribute = (tag: string, name: string) =>
  decodeEntities(new RegExp(`\\s${name}\\s*=\\s*(["'])(.*?)\\1`, 'i').exec(tag)?.[2] ?? '');

function createTagView(name: string, startTag: string, children: View[]): View {
  if (name !== 'a') return createView(name === 'summary' ? 'strong' : name, undefined, children);
  const url = readAttribute(startTag, 'href');
  return url ? createLinkView(url, children) : createView('span', {}, children);
}

/** Converts the supported HTML tags among `tokens` to views, and all other tokens with `convertToken`. */
export function convertInlineHtml(
  tokens: MarkedToken[],
  convertToken: (token: MarkedToken) => View,
  context: { isInLink?: boolean; allowedImageOrigins: readonly string[] },
): View[] {
  const views: View[] = [];
  const openTags: { name: string; raw: string; viewIndex: number }[] = [];
  let isAtLineStart = false;
  for (const token of tokens) {
    const match = token.type === 'html' && /^<(\/?)([a-z]+)[\s/>]/.exec(token.raw.toLowerCase());
    const [, slash, name = ''] = match || [];
    if (name === 'br') {
      views.push(createView('br'));
    } else if (name === 'img' && readAttribute(token.raw, 'src')) {
      const url = readAttribute(token.raw, 'src');
      const alt = readAttribute(token.raw, 'alt');
      const isInLink = !!context.isInLink || openTags.some((tag) => tag.name === 'a');
      views.push(createImageView({ url, alt, isInLink }, context.allowedImageOrigins));
    } else if (name === 'details' || (token.type === 'br' && isAtLineStart)) {
      // Inline `<details>` tags and redundant line breaks are dropped. The content stays visible.
    } else if (slash && name === openTags.at(-1)?.name) {
      const { raw, viewIndex } = openTags.pop()!;
      views.push(createTagView(name, raw, views.splice(viewIndex).slice(1)));
    } else if (!slash && pairedTags.has(name) && openTags.length < markdownLimits.nesting) {
      // Rendered as text unless a matching end tag follows.
      openTags.push({ name, raw: token.raw, viewIndex: views.length });
      views.push(token.raw);
    } else {
      views.push(convertToken(token));
    }
    isAtLineStart = lineBreakingTags.has(name);
  }
  return views;
}
