/** Text that exceeds one of these limits is still rendered in full, with less formatting. */
export const markdownLimits = {
  /** Nesting depth of block quotes and lists, and of emphasis and links. */
  nesting: 32,
  tableColumns: 100,
  /** Length of one answer. */
  chars: 500_000,
  definitions: 5_000,
  /** Blocks, cells, links and emphases in one answer. */
  blocks: 50_000,
  /** Length of one link, code span or emphasis. */
  spanChars: 8_000,
  /** Length of one display formula. */
  formulaChars: 4_000,
  /** Length of one block quote, list item, table row, HTML block or indented code block. */
  blockChars: 200_000,
  blockLines: 5_000,
} as const;
