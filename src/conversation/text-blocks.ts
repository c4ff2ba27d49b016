import type { AssistantMessage, Block } from './types.js';

const getBlockText = (block: Block) =>
  block.type === 'text' ? String(block.data?.content ?? '') : '';

const createTextBlock = (id: string, content: string): Block => ({
  id,
  type: 'text',
  data: { content },
});

/** Sets the blocks of `reply`, and derives its `content` from them. */
export function replaceBlocks(reply: AssistantMessage, blocks: Block[]): AssistantMessage {
  return { ...reply, blocks, content: blocks.map(getBlockText).filter(Boolean).join('\n\n') };
}

/** Creates or updates the text block `id`, or removes it if `text` is empty. */
export function setBlockText(reply: AssistantMessage, id: string, text: string): AssistantMessage {
  const blocks = reply.blocks ?? [];
  const index = blocks.findLastIndex((block) => block.id === id);
  const existingBlock = blocks[index];
  if (text === (existingBlock ? getBlockText(existingBlock) : '')) return reply;
  if (!existingBlock) return replaceBlocks(reply, [...blocks, createTextBlock(id, text)]);
  return replaceBlocks(
    reply,
    text ? blocks.with(index, createTextBlock(id, text)) : blocks.toSpliced(index, 1),
  );
}

export function appendBlockText(
  reply: AssistantMessage,
  id: string,
  text: string,
): AssistantMessage {
  const blocks = reply.blocks ?? [];
  const lastBlock = blocks.at(-1);
  if (lastBlock?.id !== id) {
    const existingBlock = blocks.findLast((block) => block.id === id);
    return setBlockText(reply, id, (existingBlock ? getBlockText(existingBlock) : '') + text);
  }
  // Appends to `content`, because joining the blocks would copy the full text on every delta.
  const updatedBlock = createTextBlock(id, getBlockText(lastBlock) + text);
  return { ...reply, blocks: blocks.with(-1, updatedBlock), content: (reply.content ?? '') + text };
}
