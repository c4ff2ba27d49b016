import type { MarkedToken, Token, Tokens } from 'marked';
import {
  createCodeSegmentView,
  createItemView,
  createRowView,
  type BlockPrefix,
  type BlockContext,
} from './block-views.js';
import { isFence, lexBlocks } from './lexer.js';
import { findInlineSplitIndex } from './incomplete-markdown.js';

/** The finalized prefix of a block, and in `rest` the Markdown that parses as its remainder. */
export interface SplitResult extends BlockPrefix {
  rest: string;
}

const minSplitChars = 3000;

/** Splits `block`, the first block of `source`, so that its prefix is not parsed again. */
export function splitBlock(
  block: Token,
  source: string,
  context: BlockContext,
): SplitResult | undefined {
  const token = block as MarkedToken;
  if (token.type === 'list') return splitList(token, source, context);
  if (token.type === 'table') return splitTable(token, source);
  if (token.raw.length < minSplitChars) return undefined;
  if (isFence(token)) return splitFence(token, source);
  const splitIndex = token.type === 'paragraph' && findInlineSplitIndex(token.raw);
  if (!splitIndex) return undefined;
  const text = source.slice(0, splitIndex).replace(/^[ \t]+/gm, '');
  return { type: 'paragraph', parts: [{ tag: 'p', source: text }], rest: source.slice(splitIndex) };
}

function splitList(
  list: Tokens.List,
  source: string,
  context: BlockContext,
): SplitResult | undefined {
  const completed = list.items.slice(0, -1);
  const text = completed.map(({ raw }) => raw).join('');
  if (!text || !source.startsWith(text)) return undefined;
  const parts = completed.map((item) => createItemView(item, context));
  const { loose, start } = list;
  return { type: 'list', parts, loose, start, rest: source.slice(text.length) };
}

function splitTable(table: Tokens.Table, source: string): SplitResult | undefined {
  const completed = table.rows.slice(0, -1);
  if (!completed.length) return undefined;
  const lines = source.split('\n');
  lines.splice(2, completed.length);
  return { type: 'table', parts: completed.map(createRowView), rest: lines.join('\n') };
}

// In order of preference. Segments are highlighted separately, so a split should avoid strings and comments.
const codeSplitPatterns = [/\n\n(?=\w)/g, /\n\n/g, /\n/g, /[^\ud800-\udbff](?=[^\s`~])/g];

function splitFence(fence: Tokens.Code, source: string): SplitResult | undefined {
  const fenceLine = source.slice(0, source.indexOf('\n') + 1);
  const start = fenceLine.length + 1000;
  const middle = fenceLine && fence.raw.slice(start, -200);
  for (const pattern of codeSplitPatterns) {
    const match = [...middle.matchAll(pattern)].at(-1);
    if (!match) continue;
    const splitIndex = start + match.index + match[0].length;
    const endsLine = source[splitIndex - 1] === '\n';
    const text = source.slice(0, splitIndex) + (endsLine ? '' : '\n') + /`+|~+/.exec(fenceLine)![0];
    const segment = createCodeSegmentView(lexBlocks(text)[0] as Tokens.Code, endsLine);
    return { type: 'code', parts: [segment], rest: fenceLine + source.slice(splitIndex) };
  }
  return undefined;
}
