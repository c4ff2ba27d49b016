import type { AssistantMessage, Block } from '../../src/conversation/types.js';

/** Outputs only letters, digits and `_`, so that a slot name is valid in a selector and `-` can be the separator. */
const escapeNameSegment = (text: string) =>
  String(text).replace(/[^a-z\d]/gi, (character) => `_${character.charCodeAt(0)}_`);

export const getMessageSlotName = ({ id }: AssistantMessage) => `message-${escapeNameSegment(id)}`;

export const getBlockSlotName = ({ id }: AssistantMessage, block: Block, index: number) =>
  `block-${escapeNameSegment(id)}-${escapeNameSegment(block.type)}-${block.id ? `id-${escapeNameSegment(block.id)}` : index}`;
