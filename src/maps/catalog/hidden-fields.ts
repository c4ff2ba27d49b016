import { distance } from 'fastest-levenshtein';
import { normalizeName } from '../../utils/words.js';
import type { LayerField } from '../types.js';
import type { ConfiguredLayer } from './configure-map.js';
import { getFieldSettings, matchesKey } from './settings.js';

type NamedField = Pick<LayerField, 'name' | 'alias'>;

const shapefileNameLength = 10;

/** Whether `name` is `key` with other separators, with a typing error, or truncated by a Shapefile. */
function isSimilarName(key: string, name: string): boolean {
  const [first, second] = [normalizeName(key), normalizeName(name)];
  if (name.length === shapefileNameLength && second && first.startsWith(second)) return true;
  return distance(first, second) <= Math.min(2, Math.floor(first.length / 4));
}

/**
 * The names of the `fields` that the `layers` setting hides. A hidden name that matches no field is
 * reported, and hides the similar fields that have no settings of their own.
 */
export function findHiddenNames(layer: ConfiguredLayer, fields: readonly NamedField[]): string[] {
  const { settings = {}, unmatchedFields, reportSetting } = layer.catalog ?? {};
  const keys = Object.keys(settings.fields ?? {});
  const hasKey = ({ name, alias }: NamedField, key: string) => matchesKey(key, [name, alias]);
  const hidden = fields.filter(({ name, alias }) => getFieldSettings(settings, name, alias).hidden);
  for (const key of keys) {
    if (!fields.length || fields.some((field) => hasKey(field, key))) continue;
    if (unmatchedFields?.includes(key)) continue;
    const isCandidate = (field: NamedField) =>
      isSimilarName(key, field.name) && !keys.some((other) => hasKey(field, other));
    const similar = settings.fields![key]!.hidden ? fields.filter(isCandidate) : [];
    hidden.push(...similar);
    const effect = similar.map(({ name }) => ` The similar field "${name}" is hidden.`).join('');
    reportSetting?.(`The layer "${layer.title}" has no field "${key}".${effect}`);
  }
  return [...new Set(hidden.map(({ name }) => name))];
}
