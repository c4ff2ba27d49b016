import type { FilterSpecification, Map as MapLibreMap } from 'maplibre-gl';
import { toJson, toText } from '../../../utils/json.js';
import type { LayerFilter, MapFeature } from '../../types.js';
import { listFieldNames } from '../../where/syntax.js';

/** An expression that matches features with the same values in `fields` as one of `matches`. */
function buildValueMatch(fields: string[], matches: readonly MapFeature[]): unknown {
  const getKey = ({ properties }: MapFeature) =>
    fields
      .map((name) => `${properties?.[name] == null}${toText(properties?.[name] ?? '')}\x1f`)
      .join('');
  const key = fields.flatMap((name) => [['==', ['get', name], null], ['get', name], '\x1f']);
  return ['match', ['concat', '', ...key], [...new Set(matches.map(getKey))].sort(), true, false];
}

/**
 * The filter as a style expression. Expressions have neither LIKE nor SQL's NULL, so the features
 * are tested here, and the expression names those that passed.
 */
export function buildFilterExpression(
  filter: LayerFilter,
  features: readonly MapFeature[],
): unknown {
  const matches = features.filter(filter.matches);
  if (!matches.length) return ['boolean', false];
  const byValues = buildValueMatch(listFieldNames(filter.where), matches);
  if (!filter.area) return byValues;

  // A spatial filter needs a unique property or id. Without one, MapLibre measures the distances.
  const isKey = (read: (feature: MapFeature) => unknown) =>
    new Set(features.map(read)).size === features.length;
  const uniqueName = Object.keys(matches[0]?.properties ?? {}).find((name) =>
    isKey(({ properties }) => toJson(properties?.[name] ?? null)),
  );
  if (uniqueName) return buildValueMatch([uniqueName], matches);
  if (features.every(({ id }) => Number.isSafeInteger(id)) && isKey(({ id }) => id))
    return ['match', ['id'], matches.map(({ id }) => id), true, false];

  const { geometries, meters } = filter.area;
  const distanceTests = geometries.map((geometry) => ['<=', ['distance', geometry], meters]);
  return ['all', byValues, ['any', ...distanceTests]];
}

const legacyKeyExpressions = new Map([
  ['$type', ['geometry-type']],
  ['$id', ['id']],
]);

/** Converts a filter in the legacy syntax to an expression, because the two cannot be combined. */
function convertLegacyFilter(filter: unknown): unknown {
  if (!Array.isArray(filter)) return filter;
  const [operator, key, ...values] = filter;
  const convertParts = () => filter.slice(1).map(convertLegacyFilter);
  if (operator === 'all' || operator === 'any') return [operator, ...convertParts()];
  if (operator === 'none') return ['!', ['any', ...convertParts()]];
  if (typeof key !== 'string' || values.some(Array.isArray)) return filter;
  if (operator === '!in' || operator === '!has')
    return ['!', convertLegacyFilter([operator.slice(1), key, ...values])];

  if (operator === 'has') return key === '$id' ? ['!=', ['id'], null] : key === '$type' || filter;
  const isType = key === '$type';
  const input = legacyKeyExpressions.get(key) ?? ['get', key];
  const list = isType ? values.flatMap((type) => [type, `Multi${type}`]) : values;
  const isListed = ['in', input, ['literal', list]];
  if (operator === 'in' || operator === '==') return isListed;
  if (operator === '!=') return ['!', isListed];
  if (!['<', '<=', '>', '>='].includes(operator)) return filter;
  return ['all', ['==', ['typeof', input], typeof values[0]], [operator, input, values[0]]];
}

/** Combines an expression with the app's filter of each style layer, including filters that the app sets later. */
export function createFilterOverride(map: MapLibreMap, getLayerIds: () => string[]) {
  const overrides = new Map<string, { appFilter?: FilterSpecification; combinedJson?: string }>();
  let expression: unknown;
  let isRemoved = false;

  const isOverridden = (id: string) =>
    overrides.has(id) && overrides.get(id)!.combinedJson === toJson(map.getFilter(id));

  function overrideFilter(id: string) {
    const appFilter = isOverridden(id)
      ? overrides.get(id)!.appFilter
      : (map.getFilter(id) ?? undefined);
    const combined = ['all', convertLegacyFilter(appFilter ?? true), expression];
    overrides.set(id, { appFilter, combinedJson: toJson(combined) });
    map.setFilter(id, combined as FilterSpecification);
  }

  /** Runs after the app sets a style, adds a style layer or sets a filter. */
  function handleStyleData() {
    if (!expression) return;
    for (const id of getLayerIds()) if (!isOverridden(id)) overrideFilter(id);
  }
  map.on('styledata', handleStyleData);

  return {
    setExpression(newExpression: unknown) {
      if (isRemoved) return;
      expression = newExpression;
      getLayerIds().forEach(overrideFilter);
    },
    remove() {
      isRemoved = true;
      map.off('styledata', handleStyleData);
      for (const id of getLayerIds().filter(isOverridden))
        map.setFilter(id, overrides.get(id)!.appFilter);
    },
  };
}
