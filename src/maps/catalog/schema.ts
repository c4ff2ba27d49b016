import { scanRanges, yieldIfLarge } from '../scan.js';
import type { FieldSettings, LayerField, LayerSettings, MapFeature } from '../types.js';
import type { ConfiguredLayer } from './configure-map.js';
import { findHiddenNames } from './hidden-fields.js';
import { FieldProfile } from './infer.js';
import { inferDisplayField, isPersonalField } from './roles.js';
import { getFieldSettings } from './settings.js';

/** The typed fields of one layer. Hidden fields are absent from everything but `hiddenNames`. */
export interface LayerSchema {
  fields: LayerField[];
  displayField?: LayerField;
  searchFields: LayerField[];
  hiddenNames: string[];
  /** Values derived from the features, such as a field's distinct texts, by a key of the caller's. */
  derived: Map<string, unknown>;
}

export interface SchemaCache {
  schema: LayerSchema;
  settingsJson: string;
  revision: unknown;
  /** Detects edits in a layer with no `revision`. */
  snapshot: Snapshot;
  /** Some value is an array or object, whose edits the snapshot cannot detect. */
  hasObjects: boolean;
}

/** For each scanned range of features, every property name and value in order. */
type Snapshot = unknown[][];

async function matchesSnapshot(
  features: readonly MapFeature[],
  snapshot: Snapshot,
  signal?: AbortSignal,
): Promise<boolean> {
  let rangeIndex = 0;
  function matchesRange(start: number, end: number): boolean {
    const entries = snapshot[rangeIndex++] ?? [];
    let entryIndex = 0;
    for (let index = start; index < end; index++) {
      const { properties } = features[index]!;
      for (const name in properties)
        if (entries[entryIndex++] !== name || !Object.is(entries[entryIndex++], properties[name]))
          return false;
    }
    return entryIndex === entries.length;
  }
  let isMatch = true;
  await scanRanges(features.length, (start, end) => (isMatch &&= matchesRange(start, end)), signal);
  return isMatch && rangeIndex === snapshot.length;
}

function getMetadata({ alias, description, unit, timeZone }: FieldSettings) {
  const entries = Object.entries({ alias, description, unit, timeZone });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function createSchema(
  layer: ConfiguredLayer,
  fields: LayerField[],
  hiddenNames: string[],
): LayerSchema {
  const settings = layer.catalog?.settings ?? {};
  const findByName = (name?: string) =>
    fields.find((field) => field.name.toLowerCase() === name?.toLowerCase());
  // ArcGIS defaults `displayField` to the first field with "name" in its name, even OWNER_NAME.
  const declared = findByName(layer.displayField);
  const displayField =
    findByName(settings.displayField) ??
    (declared && !isPersonalField(declared) ? declared : inferDisplayField(fields));
  const searchFields = (settings.searchFields?.map(findByName) ?? [displayField]).flatMap(
    (field) => field ?? [],
  );
  return { fields, displayField, searchFields, hiddenNames, derived: new Map() };
}

async function inferSchema(
  layer: ConfiguredLayer,
  features: readonly MapFeature[],
  settings: LayerSettings,
  signal?: AbortSignal,
) {
  const profiles = new Map<string, FieldProfile>();
  const snapshot: Snapshot = [];
  const needsSnapshot = layer.revision === undefined;
  let hasObjects = false;
  function addProfile(name: string): FieldProfile {
    const fieldSettings = getFieldSettings(settings, name);
    const field = { name, ...getMetadata(fieldSettings) };
    const profile = new FieldProfile(field, fieldSettings, features.length);
    profiles.set(name, profile);
    return profile;
  }
  function readRange(start: number, end: number): void {
    const entries: unknown[] = [];
    for (let index = start; index < end; index++) {
      const { properties } = features[index]!;
      for (const name in properties) {
        const value: unknown = properties[name];
        (profiles.get(name) ?? addProfile(name)).add(value);
        if (!needsSnapshot) continue;
        entries.push(name, value);
        hasObjects ||= typeof value === 'object' && value !== null;
      }
    }
    snapshot.push(entries);
  }
  await scanRanges(features.length, readRange, signal);

  const hiddenNames = findHiddenNames(
    layer,
    Array.from(profiles.keys(), (name) => ({ name })),
  );
  for (const name of hiddenNames) profiles.delete(name);
  const fields: LayerField[] = [];
  for (const profile of profiles.values()) {
    await yieldIfLarge(features.length);
    fields.push(profile.inferField());
  }
  return { schema: createSchema(layer, fields, hiddenNames), snapshot, hasObjects };
}

/** The schema of a layer that declares no fields. It is cached until the values or settings change. */
export async function getInferredSchema(
  layer: ConfiguredLayer,
  features: readonly MapFeature[],
  signal?: AbortSignal,
): Promise<LayerSchema> {
  const { settings = {}, state = {} } = layer.catalog ?? {};
  const settingsJson = JSON.stringify([settings, layer.displayField]);
  const { revision } = layer;
  const cache = state.schemaCache as SchemaCache | undefined;
  const isCurrent =
    cache?.settingsJson === settingsJson &&
    cache.revision === revision &&
    (revision !== undefined || (await matchesSnapshot(features, cache.snapshot, signal)));
  if (isCurrent) return cache.hasObjects ? { ...cache.schema, derived: new Map() } : cache.schema;

  const inferred = await inferSchema(layer, features, settings, signal);
  state.schemaCache = { ...inferred, settingsJson, revision } satisfies SchemaCache;
  return inferred.schema;
}

/** The schema of a layer that declares `declaredFields`, with the app's settings applied. */
export function getDeclaredSchema(
  layer: ConfiguredLayer,
  declaredFields: readonly LayerField[],
): LayerSchema {
  const getSettings = ({ name, alias }: LayerField) =>
    getFieldSettings(layer.catalog?.settings ?? {}, name, alias);
  const hiddenNames = findHiddenNames(layer, declaredFields);
  const fields = declaredFields
    .filter(({ name }) => !hiddenNames.includes(name))
    .map((declared): LayerField => {
      const { type = declared.type, ...settings } = getSettings(declared);
      const field = { ...declared, ...getMetadata(settings), type };
      // A label that depends on a hidden subtype would reveal it.
      if (field.subtypes && hiddenNames.includes(field.subtypes.field))
        field.subtypes = field.codes = undefined;
      if (type !== declared.type && type !== 'string') field.format = {};
      return field;
    });
  return createSchema(layer, fields, hiddenNames);
}
