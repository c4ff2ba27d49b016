/** An entry of OpenRouter's `reasoning_details` or LiteLLM's `thinking_blocks`. */
interface ReasoningBlock {
  type?: string;
  index?: number;
  signature?: string | null;
  text?: string;
  thinking?: string;
  summary?: string;
  /** Encrypted or redacted reasoning, which is never fragmented. */
  data?: string;
}

/** Joins streamed fragments by type and index: a signature is valid only for a block's full text. */
export function mergeReasoningBlocks(fragments: ReasoningBlock[]): ReasoningBlock[] {
  const blocks: ReasoningBlock[] = [];
  const unsignedBlocks = new Map<string, ReasoningBlock>();
  for (const fragment of fragments) {
    const key = `${fragment.type} ${fragment.index}`;
    const block = unsignedBlocks.get(key);
    const entries = Object.entries(fragment).filter(([, value]) => !block || value !== null);
    const merged: ReasoningBlock = { ...block, ...Object.fromEntries(entries) };
    for (const field of ['text', 'thinking', 'summary'] as const) {
      // LiteLLM repeats the full text in the fragment that has the signature.
      const isRepeated = fragment.signature && fragment[field] === block?.[field];
      if (block?.[field] && !isRepeated) merged[field] = block[field] + (fragment[field] ?? '');
    }
    if (block) Object.assign(block, merged);
    else blocks.push(merged);
    if (fragment.signature || fragment.data) unsignedBlocks.delete(key);
    else unsignedBlocks.set(key, block ?? merged);
  }
  return blocks;
}
