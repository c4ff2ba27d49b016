import { distance } from 'fastest-levenshtein';
import pluralize from 'pluralize';
import { toText } from '../../utils/json.js';
import { normalizeName, tokenizeWords } from '../../utils/words.js';
import { createArgumentError } from '../errors.js';
import { scanRanges } from '../scan.js';
import type { LayerField, MapAdapter, MapLayer } from '../types.js';

/** Formats `value` as a single line of at most `maxChars`, ending in an ellipsis if it is truncated. */
export function truncateValue(value: unknown, maxChars = 60): string {
  // The first slice bounds the cost of the replacement on very long values.
  const text = toText(value)
    .slice(0, 4 * maxChars)
    .replace(/\s+/g, ' ');
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Joins the first `maxItems` with commas, and states how many are omitted. */
export function formatList(items: readonly string[], maxItems = 30): string {
  const listedItems = items.slice(0, maxItems).map((item) => truncateValue(item));
  const suffix = items.length > maxItems ? ` and ${items.length - maxItems} more` : '';
  return (listedItems.join(', ') || 'none') + suffix;
}

/** Stemming would equate "park" and "parking". Short words are unchanged, because they may be codes such as "MS". */
export const tokenizeSingularWords = (text: string) =>
  tokenizeWords(text).map((word) => (word.length > 3 ? pluralize.singular(word) : word));

const toSingularName = (text: string) => tokenizeSingularWords(text).join('');

/** The items named `name`: exact matches, or else ignoring case and accents, or else also ignoring plurals. */
export function findByName<Item>(
  items: readonly Item[],
  name: string,
  getNames: (item: Item) => (string | undefined)[],
): Item[] {
  for (const normalize of [String, normalizeName, toSingularName]) {
    const key = normalize(name);
    if (!key) continue;
    const matches = items.filter((item) =>
      getNames(item).some((itemName) => itemName && normalize(itemName) === key),
    );
    if (matches.length) return matches;
  }
  return [];
}

/** The `maxCount` texts with the smallest edit distance to `query`. Texts that contain it come first. */
export function findSimilarTexts(texts: readonly string[], query: string, maxCount = 8): string[] {
  const normalize = (text: string) => text.slice(0, 100).toLowerCase();
  const queryKey = normalize(query);
  const getCost = (key: string) =>
    (key.includes(queryKey) ? 0 : 1) +
    distance(key, queryKey) / Math.max(key.length, queryKey.length);
  return texts
    .map((text) => ({ text, cost: getCost(normalize(text)) }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, maxCount)
    .map(({ text }) => text);
}

/** As `findSimilarTexts`, in short tasks. */
export async function scanSimilarTexts(texts: readonly string[], query: string, maxCount?: number) {
  let similar: string[] = [];
  await scanRanges(texts.length, (start, end) => {
    similar = findSimilarTexts([...similar, ...texts.slice(start, end)], query, maxCount);
  });
  return similar;
}

/** The layer's name for the model: its title if that is unique, because ArcGIS generates long random ids. */
export const getLayerName = (layer: MapLayer, layers: readonly MapLayer[]) =>
  layers.some((other) => other !== layer && [other.title, other.id].includes(layer.title))
    ? layer.id
    : layer.title;

export function findLayersByName(layers: readonly MapLayer[], name: string): MapLayer[] {
  const byId = layers.filter(({ id }) => id === name);
  return byId.length
    ? byId
    : findByName(layers, name, ({ id, title, aliases = [] }) => [id, title, ...aliases]);
}

/** The layer named `name`, or the only layer if `name` is omitted. Rejects with `bad-arguments` otherwise. */
export async function requireLayer(map: MapAdapter, name: string | undefined): Promise<MapLayer> {
  const layers = await map.layers();
  let matches = name ? findLayersByName(layers, name) : layers;
  if (name && !matches.length)
    matches = findLayersByName(layers, name.replace(/^(the |layer )+| layer$/gi, ''));
  if (matches.length === 1) return matches[0]!;

  let cause = 'Give layerId.';
  if (name)
    cause = `${matches.length ? 'Several layers are' : 'No layer'} "${truncateValue(name)}".`;
  const layerNames = layers.map((layer) => getLayerName(layer, layers));
  throw createArgumentError(`${cause} Layers: ${formatList(layerNames)}.`);
}

export const findFieldByName = (fields: readonly LayerField[], name: string) =>
  fields.find((field) => field.name === name) ??
  fields.find((field) => field.name.toLowerCase() === name.toLowerCase()) ??
  findByName(fields, name, (field) => [field.name, field.alias])[0];

/** The field with the name or alias `name`. Throws `bad-arguments`, listing the fields, if there is none. */
export function requireField(fields: readonly LayerField[], name: string): LayerField {
  const field = findFieldByName(fields, name);
  if (field) return field;
  const names = fields.map((other) => other.name);
  const choices = names.length > 30 ? findSimilarTexts(names, name, Infinity) : names;
  throw createArgumentError(`No field "${truncateValue(name)}". Fields: ${formatList(choices)}.`);
}
