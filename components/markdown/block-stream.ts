import type { Links, Token } from 'marked';
import {
  createTopLevelViews,
  createNoticeView,
  type BlockPrefix,
  type BlockContext,
  type BlockLabels,
} from './block-views.js';
import { applyDirection } from './direction.js';
import { isFence, lexBlocks } from './lexer.js';
import { markdownLimits } from './limits.js';
import { splitBlock } from './split-block.js';
import { repairBlocks } from './incomplete-markdown.js';
import { createView, type ElementView, type View } from './view.js';

/** Blocks per wrapper element. The browser skips layout of an unchanged wrapper in one step. */
const groupSize = 24;
/** An unterminated line longer than this is parsed at a checkpoint, because its block type is known. */
const maxPendingLineChars = 1000;

const normalizeLineEndings = (text: string) => text.replace(/\r\n|\r(?!$)/g, '\n');

/** The types of block that end the previous block without a blank line. */
const interruptingTypes = new Set(
  'heading hr html formula list table blockquote def too-deep'.split(' '),
);

/** Estimates the number of DOM elements that `view` renders. */
function estimateElementCount(view: View): number {
  if (typeof view === 'string') return 0;
  const delimiters = view.language === undefined ? view.source?.match(/[*_~`[<\n]+/g) : undefined;
  return 1 + (delimiters?.length ?? 0) / 2 + estimateTotalCount(view.children);
}

function estimateTotalCount(views: View[] = []): number {
  let count = 0;
  for (const view of views) count += estimateElementCount(view);
  return count;
}

/**
 * Parses Markdown incrementally: the cost of each call is proportional to the appended text.
 *
 * Blocks are finalized at checkpoints, whose offsets depend only on the text, not on its chunking.
 * Every chunking of a text therefore gives the same views as the whole text.
 */
export class BlockStream {
  /** Whether a limit was exceeded, after which the remaining text is not formatted. */
  isPlain = false;
  /** The text up to the last checkpoint. */
  private checkpointedText = '';
  /** The suffix of `checkpointedText` that is not finalized. */
  private pendingText = '';
  private blockPrefix?: BlockPrefix;
  private readonly groups: ElementView[] = [];
  private finalizedViews: ElementView[] = [];
  private readonly links: Links = Object.create(null);
  private elementCount = 0;
  private readonly context: BlockContext;

  constructor(
    private readonly labels: BlockLabels,
    private readonly checkpointChars = 768,
  ) {
    const onDefinition: BlockContext['onDefinition'] = (link) => {
      this.links[link.tag] ??= link;
      this.elementCount += markdownLimits.blocks / markdownLimits.definitions;
    };
    this.context = { labels, onDefinition };
  }

  /** The offset from which the next call to `parse` reads its text. */
  get checkpointOffset(): number {
    return this.checkpointedText.length;
  }

  /** Whether `text` extends the checkpointed text. If not, it requires a new `BlockStream`. */
  canContinue(text: string): boolean {
    return text.startsWith(this.checkpointedText);
  }

  /** Returns the views and link definitions of `text`. Finalized views keep their identity across calls. */
  parse(text: string, isStreaming: boolean): { views: View[]; links: Links } {
    let position = this.checkpointedText.length;
    while (true) {
      // The interval grows in a block that cannot be split, which keeps the total cost linear.
      const next = position + Math.max(this.checkpointChars, this.pendingText.length >> 1);
      if (next > text.length) break;
      this.pendingText = normalizeLineEndings(this.pendingText + text.slice(position, next));
      position = next;
      this.runCheckpoint(position);
    }
    this.checkpointedText = text.slice(0, position);

    const tail = (this.pendingText + text.slice(position)).replace(/\r\n?/g, '\n');
    let { links } = this;
    const onDefinition: BlockContext['onDefinition'] = (link) => {
      if (links === this.links) links = Object.assign(Object.create(null) as Links, links);
      links[link.tag] ??= link;
    };
    const tokens = this.tokenize(isStreaming ? repairBlocks(tail) : tail);
    const tailViews = createTopLevelViews(
      tokens,
      { labels: this.labels, onDefinition },
      this.blockPrefix,
    );
    if (isStreaming && !tail.endsWith('\n\n'))
      markLastSourceOpen(tailViews, this.blockPrefix?.parts.at(-1));

    const rest = [...this.finalizedViews, ...tailViews];
    return { views: [...this.groups, ...takeGroups(rest, 1)], links };
  }

  private tokenize(source: string): Token[] {
    return this.isPlain ? [{ type: 'plain', raw: source }] : lexBlocks(source);
  }

  private runCheckpoint(position: number): void {
    const { pendingText: pending } = this;
    const lineStart = pending.lastIndexOf('\n') + 1;
    const source =
      pending.length - lineStart > maxPendingLineChars ? pending : pending.slice(0, lineStart);
    if (!source) return;
    const tokens = this.tokenize(source);
    const exceedsLimit =
      position > markdownLimits.chars ||
      this.elementCount > markdownLimits.blocks ||
      isOversized(source);
    if (this.isPlain || exceedsLimit) {
      this.finalizeTokens(tokens, source.length);
      if (!this.isPlain) this.appendViews([createNoticeView(this.labels.tooLong)]);
      this.isPlain = true;
      return;
    }
    const { index, offset } = findLastStableBoundary(tokens, source);
    if (index) this.finalizeTokens(tokens.slice(0, index), offset);
    const [openBlock, ...followingTokens] = tokens.slice(index);
    if (openBlock && followingTokens.every(({ type }) => type === 'space'))
      this.splitOpenBlock(openBlock);
  }

  private finalizeTokens(tokens: Token[], length: number): void {
    this.elementCount -= estimateTotalCount(this.blockPrefix?.parts);
    this.appendViews(createTopLevelViews(tokens, this.context, this.blockPrefix));
    this.blockPrefix = undefined;
    this.pendingText = this.pendingText.slice(length);
  }

  private splitOpenBlock(openBlock: Token): void {
    const split = splitBlock(openBlock, this.pendingText, this.context);
    if (!split) return;
    const { rest, parts, ...metadata } = split;
    const previousPrefix = this.blockPrefix?.type === metadata.type ? this.blockPrefix : undefined;
    this.pendingText = rest;
    this.blockPrefix = previousPrefix ?? { ...metadata, parts: [] };
    this.blockPrefix.loose ||= metadata.loose;
    if (metadata.type === 'paragraph') {
      // A separate element prevents a layout of the whole paragraph for each appended word.
      const attributes = previousPrefix && { class: 'continued' };
      this.appendViews(parts.map((part) => applyDirection({ ...part, attributes })));
      return;
    }
    for (const part of parts) {
      this.blockPrefix.parts.push(part);
      this.elementCount += estimateElementCount(part);
    }
  }

  private appendViews(views: ElementView[]): void {
    this.elementCount += estimateTotalCount(views);
    this.finalizedViews = this.finalizedViews.concat(views);
    this.groups.push(...takeGroups(this.finalizedViews, groupSize));
  }
}

const isOversized = (source: string) =>
  source.length > markdownLimits.blockChars ||
  source.split('\n').length > markdownLimits.blockLines;

/** Moves blocks from `views` into wrapper views, while at least `minCount` remain. */
function takeGroups(views: ElementView[], minCount: number): ElementView[] {
  const groups: ElementView[] = [];
  while (views.length >= minCount)
    groups.push(createView('div', undefined, views.splice(0, groupSize)));
  return groups;
}

/** Returns the token index and offset of the last block that later text cannot merge with its predecessor. */
function findLastStableBoundary(
  tokens: Token[],
  source: string,
): { index: number; offset: number } {
  let offset = source.length;
  for (let index = tokens.length - 1; index > 0; index--) {
    const token = tokens[index]!;
    offset -= token.raw.length;
    if (token.type === 'space' || source[offset - 1] !== '\n') continue;
    const followsBlankLine = /\n[ \t]*\n$/.test(source.slice(Math.max(0, offset - 80), offset));
    const interruptsParagraph = isFence(token) || interruptingTypes.has(token.type);
    if ((followsBlankLine || interruptsParagraph) && source.startsWith(token.raw, offset))
      return { index, offset };
  }
  return { index: 0, offset: 0 };
}

/** Sets `isOpen` on the last view that has a `source`. Returns true once it finds one or reaches `lastFinalized`. */
export function markLastSourceOpen(views: View[], lastFinalized?: View): boolean {
  for (let index = views.length - 1; index >= 0; index--) {
    const view = views[index]!;
    if (view === lastFinalized) return true;
    if (typeof view === 'string') continue;
    if (view.source) {
      view.isOpen = true;
      return true;
    }
    if (markLastSourceOpen(view.children ?? [], lastFinalized)) return true;
  }
  return false;
}
