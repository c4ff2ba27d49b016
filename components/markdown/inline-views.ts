import type { Links, MarkedToken, Token, Tokens } from 'marked';
import { createImageView, createLinkView, parseLinkUrl } from './links.js';
import { canReorderNumbers, isolateNumbers } from './direction.js';
import { decodeEntities } from './entities.js';
import { lexInline, urlTerminator } from './lexer.js';
import { markdownLimits } from './limits.js';
import { escapeOperators } from './escape-operators.js';
import { extendedSyntaxModule } from './extended-syntax-module.js';
import { findInlineSplitIndex, repairInline } from './incomplete-markdown.js';
import { createView, getViewText, mapTextViews, type View } from './view.js';

export interface InlineContext {
  links: Links;
  allowedImageOrigins: readonly string[];
  tooDeepLabel: string;
}

interface InlineState extends InlineContext {
  isInLink?: boolean;
  /** The formulas that the placeholders in the text refer to. */
  formulas: string[];

  /** The text being parsed, if it is still streaming. */
  streamingText?: string;
}

const plainTextPattern = /^[^\\`*_~[<&\n@$]*$/;
const bareUrl = /:\/\/|www\./i;

/** Parses the content of a paragraph, heading or cell. `isOpen` is true while `source` is streaming. */
export function createInlineViews(source: string, isOpen: boolean, context: InlineContext): View[] {
  const isolatesNumbers = canReorderNumbers(source);
  if (!isolatesNumbers && plainTextPattern.test(source) && !bareUrl.test(source)) return [source];
  const syntax = extendedSyntaxModule.getLoaded();
  const views: View[] = [];
  // Parsed in segments, because marked takes quadratic time on some delimiter runs.
  for (let rest = source; rest;) {
    const splitIndex =
      rest.length > markdownLimits.spanChars ? findInlineSplitIndex(rest)! : rest.length;
    const rawSegment = rest.slice(0, splitIndex);
    const { text, formulas } = syntax?.extractFormulas(rawSegment) ?? {
      text: rawSegment,
      formulas: [],
    };
    const segment = escapeOperators(text);
    rest = rest.slice(splitIndex);
    const streamingText = isOpen && !rest ? segment : undefined;
    const tokens = lexInline(streamingText ? repairInline(segment) : segment, context.links);
    if (!tokens) return [createView('span', { class: 'notice' }, [context.tooDeepLabel]), source];
    let segmentViews = convertTokens(tokens, { ...context, streamingText, formulas });
    if (syntax) segmentViews = syntax.expandFormulas(segmentViews, formulas);
    if (isolatesNumbers)
      segmentViews = mapTextViews(segmentViews, (part, isCode) =>
        isCode ? [part] : isolateNumbers(part),
      );
    for (const view of segmentViews) appendView(views, view);
  }
  return views;
}

const restoreFormulas = (text: string, { formulas }: InlineState) =>
  extendedSyntaxModule.getLoaded()?.restoreFormulas(text, formulas) ?? text;

/** Appends `view`, merging adjacent text and dropping empty text. */
function appendView(views: View[], view: View): void {
  const last = views.length - 1;
  if (typeof view === 'string' && typeof views[last] === 'string') views[last] += view;
  else if (view) views.push(view);
}

function convertTokens(tokens: Token[], state: InlineState): View[] {
  const convert = (token: MarkedToken) => convertToken(token, state);
  const markedTokens = tokens as MarkedToken[];
  const views =
    extendedSyntaxModule.getLoaded()?.convertInlineHtml(markedTokens, convert, state) ??
    markedTokens.map(convert);
  const merged: View[] = [];
  for (const view of views) appendView(merged, view);
  return merged;
}

function convertToken(token: MarkedToken, state: InlineState): View {
  switch (token.type) {
    case 'text':
      return decodeEntities(token.raw);
    case 'escape':
      return token.text;
    case 'br':
      return createView('br');
    case 'codespan':
      return createView('code', undefined, [token.text]);
    case 'strong':
    case 'em':
    case 'del':
      return createView(token.type, undefined, convertTokens(token.tokens, state));
    case 'link':
    case 'image': {
      if (token.type === 'link' && token.raw[0] !== '[')
        return isIncompleteUrl(token.raw, state) ? token.text : createAutolinkView(token);
      const url = decodeEntities(token.href);
      const title = token.title ? restoreFormulas(decodeEntities(token.title), state) : undefined;
      const isImage = token.type === 'image';
      const children = convertTokens(token.tokens, { ...state, isInLink: true });
      if (!isImage) return createLinkView(url, children, title);
      const alt = restoreFormulas(children.map(getViewText).join(''), state);
      return createImageView(
        { url, alt, title, isInLink: !!state.isInLink },
        state.allowedImageOrigins,
      );
    }
    default:
      return token.raw;
  }
}

/** `<prefix:name>` parses as an autolink. If its protocol is not allowed, it stays text, with its brackets. */
function createAutolinkView({ href, text, raw }: Tokens.Link): View {
  return parseLinkUrl(href) ? createLinkView(href, [text]) : raw;
}

/** In streaming text, a bare URL is complete only once a terminator follows it. */
function isIncompleteUrl(url: string, { streamingText }: InlineState): boolean {
  if (!streamingText || url[0] === '<') return false;
  return !urlTerminator.test(streamingText.slice(Math.max(0, streamingText.lastIndexOf(url))));
}
