import type { Embed } from '../../models/settings.js';
import type { CatalogEntry } from './rank-options.js';

/**
 * Returns the cosine similarity of two vectors, or 0 if either is the zero vector.
 *
 * @throws `RangeError` if their lengths differ.
 */
export function cosineSimilarity(a: readonly number[], b: readonly number[]): number {
  if (a.length !== b.length)
    throw new RangeError(
      `Vectors must have the same length, but have ${a.length} and ${b.length}.`,
    );
  let dotProduct = 0;
  let squareA = 0;
  let squareB = 0;
  for (let index = 0; index < a.length; index++) {
    const x = a[index] ?? 0;
    const y = b[index] ?? 0;
    dotProduct += x * y;
    squareA += x * x;
    squareB += y * y;
  }
  return dotProduct && dotProduct / Math.sqrt(squareA * squareB);
}

export const splitIdentifier = (name: string) =>
  name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-_]+/g, ' ');

/** Memoizes the vectors that each embedding function returned, by text. */
const vectorCache = new WeakMap<Embed, Map<string, number[]>>();

/** Resolves to each entry's cosine similarity to `query`. Each entry is embedded only once. */
export async function computeSimilarities(
  entries: readonly CatalogEntry[],
  query: string,
  embed: Embed,
  signal?: AbortSignal,
) {
  const vectorsByText = vectorCache.get(embed) ?? new Map<string, number[]>();
  vectorCache.set(embed, vectorsByText);
  const texts = entries.map(({ name, description }) => `${splitIdentifier(name)}: ${description}`);
  const missingTexts = texts.filter((text) => !vectorsByText.has(text));
  const [queryVector = [], ...vectors] = await embed([query.slice(0, 2000), ...missingTexts], {
    signal,
  });
  vectors.forEach((vector, index) => vectorsByText.set(missingTexts[index] ?? '', vector));
  return texts.map((text) => cosineSimilarity(queryVector, vectorsByText.get(text) ?? []));
}

const minSimilarity = 0.3;

/**
 * A large catalog contains similar entries, so it requires a larger margin over the second best.
 */
const getMinMargin = (entryCount: number) => (entryCount > 10 ? 0.25 : 0.1);

export async function findNearestWithMargin<T extends CatalogEntry>(
  entries: readonly T[],
  query: string,
  embed: Embed,
  signal?: AbortSignal,
) {
  const scores = await computeSimilarities(entries, query, embed, signal);
  const [bestScore = 0, secondScore = 0] = scores.toSorted((a, b) => b - a);
  return bestScore >= minSimilarity && bestScore - secondScore >= getMinMargin(entries.length)
    ? entries[scores.indexOf(bestScore)]
    : undefined;
}
