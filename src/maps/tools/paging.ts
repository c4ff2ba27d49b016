import { limits } from '../../utils/limits.js';

const separatorChars = 2;

/** Less than the tool result limit, which also covers the heading and notes. */
export const pageChars = limits.toolResultChars * 0.6;

export const offsetProperty = { type: 'integer', minimum: 0, description: 'Only for a next page' };

/** The longest prefix of `items` within `maxChars`, and at least one item. */
export function takeWithinBudget(items: readonly string[], maxChars = pageChars): string[] {
  const page: string[] = [];
  let charCount = 0;
  for (const item of items) {
    charCount += item.length + separatorChars;
    if (charCount > maxChars && page.length) break;
    page.push(item);
  }
  return page;
}

/** Tells the model how to get the items after the first `end`, if there are any. */
export const describeNextPage = (end: number, total: number) =>
  end < total ? `${total - end} more: call again with offset ${end}.` : '';
