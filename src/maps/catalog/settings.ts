import { AssistantError } from '../../utils/errors.js';
import { isRecord } from '../../utils/json.js';
import { normalizeText } from '../../utils/words.js';
import type { FieldSettings, LayerSettings, LayersSetting, MapLayer } from '../types.js';

type Validators = Record<string, (value: unknown) => boolean>;

const isString = (value: unknown) => typeof value === 'string';
const isOneOf =
  (...choices: unknown[]) =>
  (value: unknown) =>
    choices.includes(value);

function isTimeZone(timeZone: unknown): boolean {
  try {
    return isString(timeZone) && Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const layerValidators: Validators = {
  description: isString,
  displayField: isString,
  searchFields: (value) => Array.isArray(value) && value.every(isString),
  fields: isRecord,
};

const fieldValidators: Validators = {
  alias: isString,
  description: isString,
  unit: isString,
  type: isOneOf('string', 'number', 'boolean', 'date'),
  hidden: isOneOf(true, false),
  timeZone: isTimeZone,
  decimalSeparator: isOneOf('.', ','),
  dateOrder: isOneOf('day-first', 'month-first'),
};

function assertValid(settings: unknown, validators: Validators, path: string): void {
  const createError = (cause: string) => new AssistantError('bad-settings', `${path}${cause}.`);
  if (!isRecord(settings)) throw createError(' must be an object');
  for (const [key, value] of Object.entries(settings)) {
    if (!Object.hasOwn(validators, key))
      throw createError(` has no option "${key}". Options: ${Object.keys(validators).join(', ')}`);
    if (value !== undefined && !validators[key]!(value))
      throw createError(`.${key} has the invalid value ${JSON.stringify(value)}`);
  }
}

/** Throws on an unknown option, because a misspelled `hidden` would expose the field. */
export function validateLayersSetting(layers: unknown): LayersSetting {
  if (layers == null) return {};
  if (!isRecord(layers))
    throw new AssistantError(
      'bad-settings',
      'layers must be an object, keyed by layer id or title.',
    );
  for (const [key, settings] of Object.entries(layers)) {
    assertValid(settings, layerValidators, `layers.${key}`);
    // The model can read this error, so the path omits the name of a field that may be hidden.
    for (const [index, field] of Object.values((settings as LayerSettings).fields ?? {}).entries())
      assertValid(field, fieldValidators, `layers.${key}.fields[${index}]`);
  }
  return layers as LayersSetting;
}

const normalizeKey = (key: string) => normalizeText(key).trim();

/** Whether the settings key `key` is one of `names`, in any letter case. */
export const matchesKey = (key: string, names: (string | undefined)[]) =>
  names.some((name) => name !== undefined && normalizeKey(String(name)) === normalizeKey(key));

export const matchesLayer = (key: string, { id, title, aliases = [] }: MapLayer) =>
  matchesKey(key, [id, title, ...aliases]);

function mergeFieldSettings(entries: FieldSettings[]): FieldSettings {
  const defined = entries.flatMap(Object.entries).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(defined), hidden: entries.some(({ hidden }) => hidden) };
}

/** The settings of the field with any of `names`, in any letter case. */
export function getFieldSettings(
  { fields = {} }: LayerSettings,
  ...names: (string | undefined)[]
): FieldSettings {
  const matches = Object.entries(fields).filter(([key]) => matchesKey(key, names));
  return mergeFieldSettings(matches.map(([, settings]) => settings));
}

/** Merges `entries` in order. A field that any of them hides stays hidden. */
export function mergeLayerSettings(entries: LayerSettings[]): LayerSettings {
  if (entries.length < 2) return entries[0] ?? {};
  const names = entries.flatMap(({ fields = {} }) => Object.keys(fields));
  const fields = names.map((name) => [
    name,
    mergeFieldSettings(entries.map((settings) => getFieldSettings(settings, name))),
  ]);
  return Object.assign({}, ...entries, { fields: Object.fromEntries(fields) });
}

/** The settings whose key is the layer's id, title or alias, in any letter case. */
export function getLayerSettings(layers: LayersSetting, layer: MapLayer): LayerSettings {
  const matches = Object.entries(layers).filter(([key]) => matchesLayer(key, layer));
  return mergeLayerSettings(matches.map(([, settings]) => settings));
}
