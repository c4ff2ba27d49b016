import type { FilterSpecification, Map as MapLibreMap } from 'maplibre-gl';
import { toJson } from '../../../utils/json.js';
import type { MapFeature } from '../../types.js';

export interface StyleLayerSource {
  id: string;
  source: string;
  sourceLayer?: string;
}

/** Not public API. Where it is missing, only the loaded tiles are tested. */
interface FilterCompiler {
  setFilter?(filter: FilterSpecification): void;
  _featureFilter?: {
    needGeometry: boolean;
    filter(globals: { zoom: number }, feature: object): boolean;
  };
}

const getTileType = ({ geometry }: MapFeature) =>
  ['Point', 'LineString', 'Polygon'].findIndex((type) => getTypeName(geometry).endsWith(type)) + 1;

const getTypeName = (geometry: MapFeature['geometry']): string =>
  geometry?.type === 'GeometryCollection'
    ? getTypeName(geometry.geometries[0] ?? null)
    : (geometry?.type ?? '');

/** Compiles `filter` with MapLibre's own evaluator, on a throwaway object derived from the layer. */
function compileFilter(map: MapLibreMap, layerId: string, filter: FilterSpecification) {
  const compiler = Object.create(map.getLayer(layerId) ?? null) as FilterCompiler;
  compiler.setFilter?.(filter);
  const compiled = Object.hasOwn(compiler, '_featureFilter') && compiler._featureFilter;
  if (!compiled || compiled.needGeometry) return undefined;
  const globals = { zoom: Math.floor(map.getZoom()) };
  return (feature: MapFeature, id: unknown) =>
    compiled.filter(globals, {
      id,
      properties: feature.properties ?? {},
      get type() {
        return getTileType(feature);
      },
    });
}

/** Identifies a feature by the properties in `names`, which must be primitives to survive tile encoding. */
const getPropertiesKey = ({ properties }: MapFeature, names: string[]) =>
  toJson(names.map((name) => properties?.[name] ?? null));

/** Runs `filters` on the loaded tiles. A feature in no loaded tile passes. */
function filterLoadedTiles(
  map: MapLibreMap,
  { source, sourceLayer }: StyleLayerSource,
  filters: FilterSpecification[],
  features: readonly MapFeature[],
) {
  const [primitiveNames, nestedNames] = [new Set<string>(), new Set<string>()];
  for (const { properties } of features)
    for (const name in properties)
      (properties[name] instanceof Object ? nestedNames : primitiveNames).add(name);
  const names = [...primitiveNames].filter((name) => !nestedNames.has(name));
  const listLoadedKeys = (filter?: FilterSpecification) =>
    map
      .querySourceFeatures(source, { sourceLayer, filter })
      .map((piece) => getPropertiesKey(piece, names));
  const hidden = new Set(listLoadedKeys());
  for (const values of filters.flatMap(listLoadedKeys)) hidden.delete(values);
  return features.filter((feature) => !hidden.has(getPropertiesKey(feature, names)));
}

/** Those of `features` that pass at least one of the style's `filters`. */
export function applyStyleFilters(
  map: MapLibreMap,
  layer: StyleLayerSource,
  filters: FilterSpecification[],
  features: readonly MapFeature[],
): readonly MapFeature[] {
  const { generateId, promoteId } = map.getSource(layer.source)?.serialize() ?? {};
  const tests = filters.flatMap((filter) => compileFilter(map, layer.id, filter) ?? []);
  // Generated ids exist only in tiles.
  const needsTiles = generateId && /\["id"\]|"\$id"/.test(JSON.stringify(filters));
  if (needsTiles || tests.length < filters.length)
    return filterLoadedTiles(map, layer, filters, features);
  return features.filter((feature) => {
    const id: unknown =
      typeof promoteId === 'string' ? feature.properties?.[promoteId] : feature.id;
    return tests.some((test) => test(feature, id));
  });
}
