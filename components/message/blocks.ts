import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import type { AssistantMessage, Block } from '../../src/conversation/types.js';
import { getBlockSlotName } from '../internal/slot-names.js';
import { loadModule } from '../internal/load-module.js';
import '../message-text/message-text.js';
import '../suggested-prompts/suggested-prompts.js';

export interface BlockOptions {
  streamingDisabled?: boolean;
  allowedImageOrigins?: string[];
}

interface VisibleBlock {
  block: Block;
  slotName: string;
  /** The Markdown of a text block. Empty for other types. */
  text: string;
}

const contentSlotName = 'message-content';
const noOrigins: string[] = [];

/** Imports the element of each block type that loads on demand. */
const elementLoaders: ReadonlyMap<string, () => Promise<unknown>> = new Map(
  Object.entries({
    chart: () => import('../chart/chart.js'),
    'feature-list': () => import('../feature-list/feature-list.js'),
    'query-result': () => import('../query-result/query-result.js'),
    'skill-proposal': () => import('../skill-proposal/skill-proposal.js'),
  }),
);

/** Returns the blocks of `message`, preceded by its `content` if it has no text block. */
export function getVisibleBlocks(message: AssistantMessage): VisibleBlock[] {
  const blocks = (message.blocks ?? []).map((block, index) => ({
    block,
    slotName: getBlockSlotName(message, block, index),
    text: block.type === 'text' ? String(block.data?.content ?? '') : '',
  }));
  const { content } = message;
  if (!content || blocks.some(({ block }) => block.type === 'text')) return blocks;
  return [{ block: { type: 'text' }, slotName: contentSlotName, text: content }, ...blocks];
}

/** Returns the Markdown of all text blocks of `message`. */
export function getMessageMarkdown(message: AssistantMessage): string {
  return getVisibleBlocks(message)
    .map(({ text }) => text)
    .filter(Boolean)
    .join('\n\n');
}

function isBlockStreaming({ isStreaming, runs, blocks }: AssistantMessage, block: Block): boolean {
  if (!isStreaming) return false;
  // A reply that the app streams has no runs, so its last block is the streaming one.
  if (!runs) return !blocks?.includes(block) || block === blocks.at(-1);
  return runs.some(
    ({ steps }) => steps.at(-1)?.id === block.id && steps.at(-1)?.complete === false,
  );
}

function renderBuiltInBlock(block: Block, message: AssistantMessage) {
  switch (block.type) {
    case 'suggested-prompts':
      return html`<arcgis-assistant-suggested-prompts
        exportparts="suggested-prompt"
        .prompts=${block.data?.prompts}
      ></arcgis-assistant-suggested-prompts>`;
    case 'chart':
      return html`<arcgis-assistant-chart
        exportparts="chart"
        .block=${block}
        .message=${message}
      ></arcgis-assistant-chart>`;
    case 'feature-list':
      return html`<arcgis-assistant-feature-list
        exportparts="feature-list"
        .block=${block}
        .message=${message}
      ></arcgis-assistant-feature-list>`;
    case 'query-result':
      return html`<arcgis-assistant-query-result
        exportparts="query-result, chart"
        .message=${message}
        .block=${block}
      ></arcgis-assistant-query-result>`;
    case 'skill-proposal':
      return html`<arcgis-assistant-skill-proposal
        exportparts="skill-proposal"
        .block=${block}
        .message=${message}
      ></arcgis-assistant-skill-proposal>`;
    default:
      return nothing;
  }
}

function renderTextBlock(
  { block, text }: VisibleBlock,
  message: AssistantMessage,
  options: BlockOptions,
) {
  const isStreaming = isBlockStreaming(message, block);
  if (isStreaming && options.streamingDisabled) return nothing;
  return html`<arcgis-assistant-message-text
    exportparts="link, code-block, table"
    .content=${text}
    .streaming=${isStreaming}
    .allowedImageOrigins=${options.allowedImageOrigins ?? noOrigins}
  ></arcgis-assistant-message-text>`;
}

/**
 * Renders one slot per block of `message`, with the built-in element as its fallback content.
 * `onLoadError` is called if that element's module fails to load.
 */
export function renderBlocks(
  message: AssistantMessage,
  options: BlockOptions,
  onLoadError: (error: Error) => void = reportError,
) {
  const renderFallbackContent = (visibleBlock: VisibleBlock) => {
    const { block } = visibleBlock;
    if (block.type === 'text') return renderTextBlock(visibleBlock, message, options);
    const importElement = elementLoaders.get(block.type);
    // `guard` requests the module once per slot, not once per streamed delta.
    const request = importElement && guard([], () => loadModule(importElement, onLoadError));
    return [request, renderBuiltInBlock(block, message)];
  };
  // `keyed` by position, since `repeat` adds 1 kB to a first answer and a turn only appends blocks.
  const blocks = getVisibleBlocks(message);
  const slots = blocks.map((block) =>
    keyed(
      block.slotName,
      html`<slot name=${block.slotName}>${renderFallbackContent(block)}</slot>`,
    ),
  );
  // The `content` slot has its own position, so adding it does not shift the other slots.
  const contentSlot = blocks[0]?.slotName === contentSlotName ? slots.shift() : nothing;
  return [contentSlot, slots];
}
