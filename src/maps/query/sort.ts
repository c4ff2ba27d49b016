import { getTextKey } from '../catalog/text.js';
import { createReader, isBlank } from '../catalog/values.js';
import { mapItems, scanItems, sortItems } from '../scan.js';
import type { LayerField, MapFeature } from '../types.js';

/** Up to this `limit`, a partial sort takes only short tasks. */
const maxPartialSortLimit = 1000;

/** Pads each run of digits, so that "Gate 9" sorts before "Gate 10". */
const getSortKey = (text: string) =>
  getTextKey(text).replace(/\d+/g, (digits) => digits.padStart(16, '0'));

/** Sorts by typed values, with missing ones last. The result contains at least the first `limit` features. */
export async function sortFeatures(
  features: readonly MapFeature[],
  order: { field: LayerField; descending: boolean }[],
  limit = Infinity,
  signal?: AbortSignal,
): Promise<MapFeature[]> {
  const columns = await Promise.all(
    order.map(async ({ field, descending }) => {
      const read = createReader(field);
      const keys = await mapItems(
        features,
        ({ properties }) => {
          const value = read(properties);
          if (isBlank(value)) return null;
          return typeof value === 'string' ? getSortKey(value) : value;
        },
        signal,
      );
      return { sign: descending ? -1 : 1, keys };
    }),
  );
  const compare = (a: number, b: number) => {
    for (const { sign, keys } of columns) {
      const first = keys[a];
      const second = keys[b];
      if (first === second) continue;
      if (first === null) return 1;
      if (second === null) return -1;
      return first! < second! ? -sign : sign;
    }
    return a - b;
  };
  // Partial sort: the candidates are cut to `limit` whenever they reach twice that number.
  let candidates: number[] = [];
  let cutoffIndex: number | undefined;
  await scanItems(
    features,
    (_, index) => {
      if (cutoffIndex !== undefined && compare(index, cutoffIndex) > 0) return;
      candidates.push(index);
      if (limit > maxPartialSortLimit || candidates.length < 2 * limit) return;
      candidates = candidates.sort(compare).slice(0, limit);
      cutoffIndex = candidates.at(-1);
    },
    signal,
  );
  return mapItems(
    await sortItems(candidates, compare, signal),
    (index) => features[index]!,
    signal,
  );
}
