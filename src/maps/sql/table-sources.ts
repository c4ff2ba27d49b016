import type { GeoJSON, Geometry, Polygon } from 'geojson';
import type { ConfiguredLayer, ConfiguredMap } from '../catalog/configure-map.js';
import { getFeatures } from '../geometry/shapes.js';
import { truncateValue, findLayersByName, formatList, getLayerName } from '../catalog/names.js';
import { getMapState } from '../state/map-state.js';
import type { MapFeature } from '../types.js';
import { createSqlError } from './errors.js';
import { createEnvelope } from './geometry/envelope.js';
import { quoteIfNeeded } from './syntax/print.js';
import type { NamedTable } from './types.js';

function getView(map: ConfiguredMap): GeoJSON<Polygon> {
  const { bounds, center, zoom } = map.view();
  const properties = { center_longitude: center[0], center_latitude: center[1], zoom };
  return { type: 'Feature', geometry: createEnvelope(bounds), properties };
}

function getSelection(map: ConfiguredMap): GeoJSON<Geometry | null> {
  const { highlight } = getMapState(map).changes;
  const selected: MapFeature[] = [
    ...(map.selection?.() ?? []),
    ...(highlight?.selected ? highlight.features : []),
  ];
  return { type: 'FeatureCollection', features: selected };
}

/** Features that declare no fields may come from any layer, so they lose every hidden field. */
function toLayer({ name, getData, fields }: NamedTable, map: ConfiguredMap): ConfiguredLayer {
  const redact = (feature: MapFeature) => (fields ? feature : map.redact(feature));
  return {
    id: name,
    title: name,
    features: () => ({ features: getFeatures(getData()).map(redact) }),
    fields: fields && (() => fields),
  };
}

/** Finds the layer, or other source of features, that a statement means by a table name. */
export class TableSources {
  readonly #others: ConfiguredLayer[];

  constructor(
    map: ConfiguredMap,
    private readonly layers: readonly ConfiguredLayer[],
    tables: readonly NamedTable[],
  ) {
    this.#others = [
      ...tables,
      { name: 'map_view', getData: () => getView(map) },
      { name: 'map_selection', getData: () => getSelection(map) },
    ].map((table) => toLayer(table, map));
  }

  /** Throws, listing the tables, unless exactly one has `name`. */
  find(name: string): ConfiguredLayer {
    const all = [...this.layers, ...this.#others];
    const exact = this.#others.filter(({ id }) => id === name);
    const isLayerName = this.layers.some(({ id, title }) => id === name || title === name);
    const matches = exact.length && !isLayerName ? exact : findLayersByName(all, name);
    const layerMatches = matches.filter((match) => this.layers.includes(match));
    const [match, other] = layerMatches.length ? layerMatches : matches;
    if (match && !other) return match;
    const names = all.map((layer) => getLayerName(layer, all));
    const spellings = names.map(quoteIfNeeded);
    const cause = match ? 'Several tables are named' : 'No table';
    throw createSqlError(
      `${cause} "${truncateValue(name)}". Tables: ${formatList(spellings, 60)}.`,
    );
  }
}
