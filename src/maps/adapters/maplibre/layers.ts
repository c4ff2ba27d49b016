import type {
  FilterSpecification,
  GeoJSONSource,
  LayerSpecification,
  Map as MapLibreMap,
  MapSourceDataEvent,
} from 'maplibre-gl';
import { isRecord, toJson } from '../../../utils/json.js';
import { withLoadTimeout } from '../../errors.js';
import { getFeatures } from '../../geometry/shapes.js';
import type { LayerFeatures, LayerFilter, MapFeature, MapLayer } from '../../types.js';
import { mergeTileFeatures } from '../tiles.js';
import { drawingPrefix, isStyleEditable } from './drawing.js';
import { buildFilterExpression, createFilterOverride } from './filter.js';
import { applyStyleFilters, type StyleLayerSource } from './visibility.js';

type StyleLayer = StyleLayerSource & Pick<LayerSpecification, 'metadata'>;

async function readGeoJson(source: GeoJSONSource): Promise<LayerFeatures> {
  const data = await withLoadTimeout(source.getData(), `The data of "${source.id}" did not load.`);
  return { features: getFeatures(data) };
}

/** The style layers of each data set. */
function groupStyleLayers(map: MapLibreMap): Map<string, StyleLayer[]> {
  const groups = new Map<string, StyleLayer[]>();
  for (const id of isStyleEditable(map) ? map.getLayersOrder() : []) {
    const { source, sourceLayer, metadata } = map.getLayer(id) ?? {};
    if (!source || source.startsWith(drawingPrefix)) continue;
    if (!['geojson', 'vector'].includes(map.getSource(source)?.type ?? '')) continue;
    if (isRecord(metadata) && metadata.assistant === false) continue;
    const key = sourceLayer ? `${source}/${sourceLayer}` : source;
    groups.set(key, [...(groups.get(key) ?? []), { id, source, sourceLayer, metadata }]);
  }
  return groups;
}

/** A basemap draws many themes (water, roads, buildings, labels) from one vector source. */
const minBasemapSourceLayers = 4;

/** The assistant's filter on a layer, and the expression that was last applied for it. */
type ActiveFilters = Map<string, { filter: LayerFilter; expression: unknown }>;

/** The app's filter of each visible style layer, or `undefined` if one shows every feature. */
function getAppFilters(map: MapLibreMap, styleIds: string[], assistantExpression: unknown) {
  const filters = styleIds.map((id) => {
    const filter = map.getFilter(id) ?? true;
    const [operator, appFilter, addedExpression] = Array.isArray(filter)
      ? (filter as unknown[])
      : [];
    const isJoined =
      operator === 'all' &&
      addedExpression &&
      toJson(addedExpression) === toJson(assistantExpression);
    return (isJoined ? appFilter : filter) as FilterSpecification;
  });
  return filters.length && !filters.includes(true) ? filters : undefined;
}

/** One data set is one layer, however many style layers (fill, outline, labels) draw it. */
function toMapLayer(
  map: MapLibreMap,
  id: string,
  styleLayers: StyleLayer[],
  filters: ActiveFilters,
  isBasemapSource: boolean,
): MapLayer {
  const { source, sourceLayer } = styleLayers[0]!;
  const ids = styleLayers.map((styleLayer) => styleLayer.id);
  const title = styleLayers
    .map(({ metadata }) => isRecord(metadata) && metadata.title)
    .find((candidate) => typeof candidate === 'string');
  // A filter outlives a style, so the source and its layers are looked up each time.
  const readFeatures = async () =>
    sourceLayer
      ? mergeTileFeatures(map.querySourceFeatures(source, { sourceLayer }))
      : readGeoJson(map.getSource(source) as GeoJSONSource);
  const listStyleIds = () =>
    groupStyleLayers(map)
      .get(id)
      ?.map((styleLayer) => styleLayer.id) ?? [];

  const visibleIds = ids.filter(
    (styleId) => map.getLayoutProperty(styleId, 'visibility') !== 'none',
  );
  const readAppFilters = () => getAppFilters(map, visibleIds, filters.get(id)?.expression);
  const getAppFilter = () => {
    const appFilters = readAppFilters();
    return (
      appFilters &&
      ((features: readonly MapFeature[]) =>
        applyStyleFilters(map, styleLayers[0]!, appFilters, features))
    );
  };

  const layer: MapLayer = {
    id,
    title: title ?? sourceLayer ?? source,
    aliases: ids,
    visible: visibleIds.length > 0,
    isBasemap: isBasemapSource && !title,
    features: readFeatures,
  };
  // Clustering precedes filtering, so clusters would still count hidden features.
  if (map.getSource(source)?.serialize().cluster) return layer;
  return {
    ...layer,
    getAppFilter,
    get appFilter() {
      const appFilters = readAppFilters();
      return appFilters && toJson(appFilters[1] ? ['any', ...appFilters] : appFilters[0]);
    },
    shown: (features) =>
      (getAppFilter()?.(features) ?? features).filter(
        (feature) => filters.get(id)?.filter.matches(feature) ?? true,
      ),
    async filter(filter) {
      const active = {
        filter,
        expression: buildFilterExpression(filter, (await readFeatures()).features),
      };
      const override = createFilterOverride(map, listStyleIds);
      const updateExpression = async () => {
        active.expression = buildFilterExpression(filter, (await readFeatures()).features);
        override.setExpression(active.expression);
      };
      // New data and tiles may contain values that the expression does not list.
      const handleSourceData = ({
        sourceId,
        isSourceLoaded,
        sourceDataType,
      }: MapSourceDataEvent) => {
        const isNew = sourceLayer ? isSourceLoaded : sourceDataType === 'content';
        if (sourceId === source && isNew) updateExpression().catch(() => {});
      };
      override.setExpression(active.expression);
      filters.set(id, active);
      map.on('sourcedata', handleSourceData);
      return () => {
        filters.delete(id);
        map.off('sourcedata', handleSourceData);
        override.remove();
      };
    },
  };
}

export function createLayerLister(map: MapLibreMap): () => MapLayer[] {
  const filters: ActiveFilters = new Map();
  return () => {
    const groups = groupStyleLayers(map);
    const sources = Array.from(groups.values(), ([first]) => first!.source);
    return Array.from(groups, ([id, group]) => {
      const sourceLayerCount = sources.filter((source) => source === group[0]!.source).length;
      return toMapLayer(map, id, group, filters, sourceLayerCount >= minBasemapSourceLayers);
    });
  };
}
