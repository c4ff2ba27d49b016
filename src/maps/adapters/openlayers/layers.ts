import type { FeatureLike } from 'ol/Feature.js';
import type OlMap from 'ol/Map.js';
import type BaseLayer from 'ol/layer/Base.js';
import type LayerGroup from 'ol/layer/Group.js';
import type VectorLayer from 'ol/layer/Vector.js';
import type VectorTileLayer from 'ol/layer/VectorTile.js';
import type Cluster from 'ol/source/Cluster.js';
import type VectorSource from 'ol/source/Vector.js';
import { projectBounds } from '../../geometry/shapes.js';
import { filterItems, mapItems } from '../../scan.js';
import type { LayerFeatures, MapFeature, MapLayer } from '../../types.js';
import { getFirstPiece, mergeTileFeatures } from '../tiles.js';
import { OpenLayersFeature } from './feature.js';
import { applyStyleFilter } from './filter.js';
import { type MapProjections } from './projection.js';

function getVectorSource(layer: VectorLayer): VectorSource | null {
  const source = layer.getSource() as VectorSource | Cluster | null;
  return source && 'getDistance' in source ? source.getSource() : source;
}

/** Whether the source loads by extent. The default strategy, `all`, requests an infinite extent. */
function loadsByExtent(map: OlMap, source: VectorSource | null): boolean {
  const { strategy_: strategy } = (source ?? {}) as {
    strategy_?: (extent: number[], resolution: number, projection: unknown) => number[][];
  };
  const view = map.getView();
  const extents = strategy?.(
    view.calculateExtent([1, 1]),
    view.getResolution()!,
    view.getProjection(),
  );
  return extents?.[0]?.every(Number.isFinite) ?? false;
}

async function readFeatures(
  map: OlMap,
  layer: VectorLayer | VectorTileLayer,
  projections: MapProjections,
): Promise<LayerFeatures> {
  const layerProjection = projections.getLayerProjection(layer);
  const convertFeatures = (features: FeatureLike[]) =>
    mapItems(features, (feature) => new OpenLayersFeature(feature, layerProjection));
  if ('getFeaturesInExtent' in layer) {
    const { toLonLat } = projections.getUserProjection();
    const extent = projectBounds(map.getView().calculateExtent(map.getSize()), (position) =>
      layerProjection.fromLonLat(toLonLat(position)),
    );
    return mergeTileFeatures(await convertFeatures(layer.getFeaturesInExtent(extent)));
  }

  const source = getVectorSource(layer);
  const features = await convertFeatures(source?.getFeatures() ?? []);
  let note: string | undefined;
  if (loadsByExtent(map, source))
    note =
      'This layer loads as the map moves, so this covers only what has loaded, not the whole layer.';
  else if (source?.loading || (source?.getUrl() && !features.length))
    note = 'This layer has not finished loading, so this may not cover all of it.';
  return { features, note };
}

/** The leaf layers under `layer` that pass `test`, as do all of their ancestor groups. */
function collectLayers(layer: BaseLayer, test: (layer: BaseLayer) => boolean): BaseLayer[] {
  if (!test(layer)) return [];
  if (!('getLayers' in layer)) return [layer];
  const children = (layer as LayerGroup).getLayers().getArray();
  return children.flatMap((child) => collectLayers(child, test));
}

export const listExposedLayers = (map: OlMap) =>
  collectLayers(map.getLayerGroup(), (layer) => layer.get('assistant') !== false);

export const getLayerId = (map: OlMap, layer: VectorLayer) =>
  String(
    layer.get('id') ??
      layer.get('name') ??
      layer.get('title') ??
      `layer-${map.getAllLayers().indexOf(layer) + 1}`,
  );

/** By the conventions of ol-layerswitcher (`type`), ol-ext (`baseLayer`) and ol-mapbox-style. */
export const isBasemap = (layer: BaseLayer): boolean =>
  layer.get('type') === 'base' ||
  layer.get('baseLayer') === true ||
  ('getFeaturesInExtent' in layer && !!layer.get('mapbox-source') && !layer.get('title'));

/** WebGL layers and heat maps have no style function to wrap, and a cluster's count would be wrong. */
const canFilter = (layer: VectorLayer) =>
  layer.getStyleFunction?.() &&
  !('getBlur' in layer) &&
  getVectorSource(layer) === layer.getSource();

function createFilterMethods(
  map: OlMap,
  layer: VectorLayer,
  projections: MapProjections,
): Pick<MapLayer, 'shown' | 'getAppFilter' | 'filter'> {
  function filterByStyle(features: readonly MapFeature[], options: { ignoresAssistant: boolean }) {
    const resolution = map.getView().getResolution()!;
    return filterItems(features, (feature) =>
      (getFirstPiece(feature) as OpenLayersFeature).isStyledByLayer(layer, resolution, options),
    );
  }
  return {
    shown: (features) => filterByStyle(features, { ignoresAssistant: false }),
    getAppFilter: () => (features) => filterByStyle(features, { ignoresAssistant: true }),
    filter({ matches }) {
      const projection = projections.getLayerProjection(layer);
      return applyStyleFilter(layer, (feature) =>
        matches(new OpenLayersFeature(feature, projection)),
      );
    },
  };
}

const hasFeatures = (layer: VectorLayer) =>
  'getFeaturesInExtent' in layer || 'getFeatures' in (layer.getSource() ?? {});

/** Throws `bad-settings` if the map's user projection is unsupported. */
export function listOpenLayersLayers(map: OlMap, projections: MapProjections): MapLayer[] {
  projections.getUserProjection();
  const visibleLayers = collectLayers(map.getLayerGroup(), (layer) => layer.getVisible());
  return (listExposedLayers(map) as VectorLayer[]).filter(hasFeatures).map((layer) => {
    const id = getLayerId(map, layer);
    return {
      id,
      title: String(layer.get('title') ?? layer.get('name') ?? id),
      visible: visibleLayers.includes(layer),
      isBasemap: isBasemap(layer),
      features: () => readFeatures(map, layer, projections),
      ...(canFilter(layer) && createFilterMethods(map, layer, projections)),
    };
  });
}
