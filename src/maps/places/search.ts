import { tokenizeWords } from '../../utils/words.js';
import { scanSimilarTexts } from '../catalog/names.js';
import { getValidShapes } from '../geometry/shapes.js';
import { Table } from '../query/table.js';
import { filterItems, scanItems, sortItems } from '../scan.js';
import type { LayerField, MapFeature, MapLayer } from '../types.js';
import { ignoreCase } from '../where/parse.js';
import { createMembership } from '../where/syntax.js';

export interface NamedFeatures {
  name: string;
  table: Table;
  /** All of the layer's features with that name, such as the segments of a street. */
  features: readonly MapFeature[];
  /** The name equals the search text, ignoring case, accents and a leading "the". */
  exact: boolean;
}

interface SearchedField {
  table: Table;
  field: LayerField;
  names: string[];
}

interface RankedName extends Omit<SearchedField, 'names'> {
  name: string;
  exact: boolean;
  cost: number;
}

const maxSimilarNames = 5;
/** Ranks a name that starts with another word as if it were this many words longer. */
const prefixMismatchCost = 3;

const tokenizeName = (text: string) => {
  const words = tokenizeWords(text);
  return words.length > 1 && words[0] === 'the' ? words.slice(1) : words;
};

async function listCandidateNames(
  table: Table,
  field: LayerField,
  text: string,
): Promise<string[]> {
  const names = await table.listTexts(field);
  if (names) return names;
  const words = text
    .replace(/^the /i, '')
    .trim()
    .split(/[\s-]+/);
  const pattern = `%${words.join('%')}%`;
  const where = ignoreCase({ type: 'like', left: { type: 'field', name: field.name }, pattern });
  return table.listMatchingTexts(field, where);
}

/** Skips a layer that fails, so that the others are still searched. */
async function readSearchFields(
  layers: readonly MapLayer[],
  text: string,
  signal?: AbortSignal,
): Promise<SearchedField[]> {
  const results = await Promise.allSettled(
    layers.map(async (layer) => {
      const table = await Table.open(layer, signal);
      return Promise.all(
        table.searchFields.map(async (field) => ({
          table,
          field,
          names: await listCandidateNames(table, field, text),
        })),
      );
    }),
  );
  signal?.throwIfAborted();
  return results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
}

/** The names that contain every word of `text`: exact matches first, then by ascending length. */
async function rankNames(searchedFields: SearchedField[], text: string, signal?: AbortSignal) {
  const queryWords = tokenizeName(text);
  if (!queryWords.length) return [];
  const candidates: RankedName[] = [];
  for (const { table, field, names } of searchedFields)
    await scanItems(
      names,
      (name) => {
        const words = tokenizeName(name);
        if (!queryWords.every((word) => words.includes(word))) return;
        const exact = words.join() === queryWords.join();
        const cost = words.length + (words[0] === queryWords[0] ? 0 : prefixMismatchCost);
        candidates.push({ table, field, name, exact, cost });
      },
      signal,
    );
  return sortItems(
    candidates,
    (a, b) => Number(b.exact) - Number(a.exact) || a.cost - b.cost,
    signal,
  );
}

/** Among exact matches, a district outranks a bus stop of the same name. */
function getPriority({ exact, features }: NamedFeatures): number {
  if (!exact) return 0;
  return features[0]?.geometry?.type.endsWith('Polygon') ? 2 : 1;
}

/**
 * Searches the layers' search fields for `text`. `matches` has the best first, and includes every exact
 * match even beyond `maxNames`. If no name matches, `similarNames` has suggestions from visible layers.
 */
export async function searchPlaces(
  layers: readonly MapLayer[],
  text: string,
  signal?: AbortSignal,
  maxNames = 5,
): Promise<{ matches: NamedFeatures[]; similarNames: string[] }> {
  const searchedFields = await readSearchFields(layers, text, signal);
  const candidates = (await rankNames(searchedFields, text, signal)).filter(
    ({ exact }, index) => exact || index < maxNames,
  );
  if (!candidates.length) {
    const visibleFields = searchedFields.filter(({ table }) => table.layer.visible !== false);
    const namesByField = await Promise.all(
      visibleFields.map(({ names }) => scanSimilarTexts(names, text, maxSimilarNames)),
    );
    const similarNames = await scanSimilarTexts(
      [...new Set(namesByField.flat())],
      text,
      maxSimilarNames,
    );
    return { matches: [], similarNames };
  }

  const results = await Promise.all(
    candidates.map(async ({ table, field, name, exact }) => {
      const where = createMembership({ type: 'field', name: field.name }, [name]);
      const { features } = await table.find({ where });
      return {
        table,
        name,
        exact,
        features: await filterItems(
          features,
          ({ geometry }) => getValidShapes(geometry).length > 0,
          signal,
        ),
      };
    }),
  );
  const matches = results.filter(({ features }) => features.length);
  return { matches: matches.sort((a, b) => getPriority(b) - getPriority(a)), similarNames: [] };
}
