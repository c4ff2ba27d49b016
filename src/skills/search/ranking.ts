import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { tryWithEmbed, type CatalogEntry, type RankOptions } from './rank-options.js';
import { computeSimilarities, splitIdentifier } from './similarity.js';
import { tokenizeWords } from '../../utils/words.js';

const stopWords = new Set(
  'a about an and any are as at be by can could do for from have help how i in is it me my need of on or please some that the this to want what with would you your'.split(
    ' ',
  ),
);

/** Memoizes the search index of each immutable entry list. */
const indexCache = new WeakMap<readonly CatalogEntry[], MiniSearch>();

function computeKeywordScores(entries: readonly CatalogEntry[], query: string): number[] {
  let index = indexCache.get(entries);
  if (!index) {
    index = new MiniSearch({
      fields: ['text'],
      tokenize: (text) => tokenizeWords(splitIdentifier(text)),
      processTerm: (word) => (stopWords.has(word) ? null : stemmer(word)),
    });
    index.addAll(
      entries.map(({ name, description }, id) => ({ id, text: `${name} ${description}` })),
    );
    indexCache.set(entries, index);
  }
  const scores = entries.map(() => 0);
  const hits = index.search(query.slice(0, 2000), { prefix: (term) => term.length > 3 });
  for (const { id, score } of hits) scores[id] = score / (hits[0]?.score ?? 1);
  return scores;
}

/** The weight of the normalized keyword score, relative to the cosine similarity. */
const keywordWeight = 0.1;

export async function rankByRelevance<T extends CatalogEntry>(
  entries: readonly T[],
  query: string,
  options: RankOptions,
): Promise<T[]> {
  const similarities = await tryWithEmbed(options, (embed) =>
    computeSimilarities(entries, query, embed, options.signal),
  );
  const scores = computeKeywordScores(entries, query).map(
    (score, index) => score * keywordWeight + (similarities?.[index] ?? 0),
  );
  return entries
    .map((entry, index) => ({ entry, score: scores[index] ?? 0 }))
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}
