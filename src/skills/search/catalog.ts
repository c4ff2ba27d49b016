import { limits } from '../../utils/limits.js';
import { tryWithEmbed, type CatalogEntry, type RankOptions } from './rank-options.js';

export type { CatalogEntry, RankOptions };

/** Formats one list item. The description is truncated to the skill format's 1,024 characters. */
export const formatCatalogEntry = ({ name, description }: CatalogEntry) =>
  `- ${name}: ${description.replace(/\s+/g, ' ').slice(0, 1024)}`;

/** Returns the leading entries that fit in `budgetChars`, and always at least one. */
export function takeWithinBudget<T extends CatalogEntry>(
  entries: readonly T[],
  budgetChars: number = limits.catalogueChars,
): T[] {
  const selected: T[] = [];
  let remainingChars = budgetChars;
  for (const entry of entries) {
    remainingChars -= formatCatalogEntry(entry).length + 1;
    if (remainingChars < 0 && selected.length) break;
    selected.push(entry);
  }
  return selected;
}

/** Resolves to all entries, ordered by descending relevance to `query`. */
export async function rankEntries<T extends CatalogEntry>(
  entries: readonly T[],
  query: string,
  options: RankOptions = {},
): Promise<T[]> {
  const { rankByRelevance } = await import('./ranking.js');
  return rankByRelevance(entries, query, options);
}

/**
 * Resolves to all entries in their original order if they fit the budget, else to the most relevant
 * ones.
 */
export async function selectCatalogEntries<T extends CatalogEntry>(
  entries: readonly T[],
  query: string,
  options: RankOptions,
): Promise<T[]> {
  const leading = takeWithinBudget(entries);
  if (leading.length === entries.length) return leading;
  return takeWithinBudget(await rankEntries(entries, query, options));
}

/** Resolves to the entry whose embedding is nearest to `query` by a clear margin, if any. */
export async function findConfidentMatch<T extends CatalogEntry>(
  entries: readonly T[],
  query: string,
  options: RankOptions,
): Promise<T | undefined> {
  return tryWithEmbed(options, async (embed) => {
    const { findNearestWithMargin } = await import('./similarity.js');
    return findNearestWithMargin(entries, query, embed, options.signal);
  });
}
