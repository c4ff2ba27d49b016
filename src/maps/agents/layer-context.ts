import type { ConfiguredLayer } from '../catalog/configure-map.js';
import { tokenizeSingularWords, truncateValue } from '../catalog/names.js';
import { canSample, isIdField, isPersonalField, splitFieldName } from '../catalog/roles.js';
import { foldText } from '../catalog/text.js';
import { getStoredValue, listCodes } from '../catalog/values.js';
import { describeField, formatCondition, formatCount } from '../query/format.js';
import { Table } from '../query/table.js';
import type { LayerField, MapFeature } from '../types.js';
import { quoteSql } from '../where/to-sql.js';

export interface LayerContextOptions {
  request: string;
  smallModel?: boolean;
  signal?: AbortSignal;
}

const maxFields = 20;
const maxExamples = 5;
const sampleSize = 2000;
const geometrySampleSize = 100;

/** The words of `texts` in the singular, with names such as `treeHeight` split. */
const listWords = (texts: (string | undefined)[]) =>
  tokenizeSingularWords(texts.join(' ').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));

/**
 * Stably sorts `items` by descending relevance to `request`. Each word is weighted by its inverse
 * frequency among the items, so common words such as "data" have little effect.
 */
export function rankByRelevance<Item>(
  items: readonly Item[],
  request: string,
  getTexts: (item: Item) => (string | undefined)[],
): Item[] {
  const requested = new Set(listWords([request]));
  const matches = items.map((item) => new Set(listWords(getTexts(item))));
  const scores = items.map(() => 0);
  for (const word of requested) {
    const frequency = matches.filter((words) => words.has(word)).length;
    for (const [index, words] of matches.entries())
      if (words.has(word) && frequency < items.length) scores[index]! += 1 / frequency;
  }
  return [...items.keys()].sort((a, b) => scores[b]! - scores[a]!).map((index) => items[index]!);
}

/** The values of a categorical field, by descending frequency. Empty for any other field. */
function listCategories(field: LayerField, sample: readonly MapFeature[]): string[] {
  const labels = listCodes(field).map(({ name }) => name);
  if (labels.length) return [...new Set(labels)];
  if (field.type !== 'string') return [];
  const values = sample
    .map(({ properties }) => getStoredValue(properties, field.name))
    .filter((value): value is string => typeof value === 'string' && value !== '');
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  if (counts.size > values.length / 3 || values.length < sample.length / 2) return [];
  return [...counts].sort((a, b) => b[1] - a[1]).map(([value]) => value);
}

function describeGeometry({ layer, inMemory: whole }: Table): string | undefined {
  if (layer.geometryType) return layer.geometryType === 'none' ? 'table' : layer.geometryType;
  const features = whole?.features ?? [];
  const step = Math.ceil(features.length / geometrySampleSize);
  const types = new Set<string>();
  for (let index = 0; index < features.length; index += step) {
    const { geometry } = features[index]!;
    const part = geometry?.type === 'GeometryCollection' ? geometry.geometries[0] : geometry;
    if (part) types.add(part.type.replace(/^Multi|String$/g, '').toLowerCase());
  }
  return [...types].join(' and ') || (features.length ? 'table' : undefined);
}

function describeFilters(table: Table, hasAppFilter: boolean): (string | undefined)[] {
  const { appFilter, catalog } = table.layer;
  const privateNames = [
    ...table.hiddenNames,
    ...table.fields.filter(isPersonalField).map(({ name }) => name),
  ];
  const isPrivate = privateNames.some((name) => foldText(appFilter ?? '').includes(foldText(name)));
  const { where, area } = catalog?.state.filter ?? {};
  const terms = [where && truncateValue(formatCondition(table, where), 200), area && 'an area'];
  let appFilterText: string | undefined;
  if (appFilter && !isPrivate) appFilterText = `the app's filter: ${truncateValue(appFilter, 200)}`;
  else if (appFilter || hasAppFilter) appFilterText = 'filtered by the app';
  return [appFilterText, (where || area) && `your filter: ${terms.filter(Boolean).join(' and ')}`];
}

async function summarizeLayer(table: Table, signal?: AbortSignal): Promise<string> {
  const { layer, inMemory: whole } = table;
  // A failed count must not prevent the rest of the description.
  const [count, appFilter] = (
    await Promise.allSettled([
      whole?.features.length ?? layer.count?.(signal),
      layer.getAppFilter?.(),
    ])
  ).map((result) => (result.status === 'fulfilled' ? result.value : undefined));
  return [
    layer.visible === false && 'hidden',
    describeGeometry(table),
    typeof count === 'number' && formatCount(count, whole?.note ? 'loaded feature' : 'feature'),
    ...describeFilters(table, Boolean(appFilter)),
    layer.description && truncateValue(layer.description, 300),
  ]
    .filter(Boolean)
    .join('; ');
}

const toPhrase = (text: string) => ` ${tokenizeSingularWords(text).join(' ')} `;

/** Conditions on `field` that the request seems to ask for. */
function findMentions(field: LayerField, categories: string[], options: LayerContextOptions) {
  const name = truncateValue(field.name);
  const request = toPhrase(options.request);
  const mentions = categories
    .filter((value) => /\p{L}{3}/u.test(value) && value !== 'yes')
    .filter((value) => request.includes(toPhrase(value)))
    .map((value) => `where ${name} = ${quoteSql(truncateValue(value))}`);
  if (!options.smallModel) return mentions;
  // "one-way" mentions the field `oneway`. Only a small model needs this hint.
  const words = tokenizeSingularWords(options.request);
  const names = words.flatMap((word, index) => [word, word + (words[index + 1] ?? '')]);
  if (names.includes(tokenizeSingularWords(field.name).join('')))
    mentions.push(categories.includes('yes') ? `where ${name} = 'yes'` : `and its field ${name}`);
  return mentions;
}

function formatField(field: LayerField, categories: string[]): string {
  const mayShowValues =
    listCodes(field).length > 0 ||
    (canSample(field, categories) && !splitFieldName(field.name).includes('name'));
  const examples = (mayShowValues ? categories : [])
    .slice(0, maxExamples + 1)
    .map((value, index) => (index < maxExamples ? `'${truncateValue(value, 24)}'` : '…'));
  // Text is the default type, and a coded field is queried by its labels.
  const details = describeField(field).slice(field.type === 'string' || examples.length ? 1 : 0);
  const parts = [...details, ...examples];
  return truncateValue(field.name) + (parts.length ? ` (${parts.join(', ')})` : '');
}

/** One layer's line of the runtime context, and the conditions on it that the request mentions. */
export async function describeLayer(layer: ConfiguredLayer, options: LayerContextOptions) {
  const table = await Table.open(layer, options.signal);
  const { displayField: nameField } = table;
  const candidates = table.fields.filter((field) => !isIdField(field) || field === nameField);
  const ranked =
    candidates.length > maxFields
      ? rankByRelevance(candidates, options.request, ({ name, alias, description }) => [
          name,
          alias,
          description,
        ])
      : candidates;
  const fields = ranked.slice(0, maxFields);
  if (nameField && !fields.includes(nameField)) fields.push(nameField);

  // Only in-memory layers are sampled, to avoid a service request on every turn.
  const sample = table.inMemory?.features.slice(0, sampleSize) ?? [];
  const mentions: string[] = [];
  const parts = fields.map((field) => {
    if (field === nameField) return formatField(field, []);
    const isPrivate = layer.visible === false || isPersonalField(field);
    const categories = isPrivate ? [] : listCategories(field, sample);
    mentions.push(...findMentions(field, categories, options));
    return formatField(field, categories);
  });
  if (candidates.length > fields.length)
    parts.push(`and ${candidates.length - fields.length} more (listLayerFields lists all)`);
  const summary = await summarizeLayer(table, options.signal);
  return { text: `${summary && ` (${summary})`}: ${parts.join(', ')}`, mentions };
}
