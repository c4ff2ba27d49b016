import type FeatureLayer from '@arcgis/core/layers/FeatureLayer.js';
import type MapImageLayer from '@arcgis/core/layers/MapImageLayer.js';
import type Sublayer from '@arcgis/core/layers/support/Sublayer.js';
import type MapView from '@arcgis/core/views/MapView.js';

/** A layer, a table, or a sublayer of a map image layer. */
export type DataSource = FeatureLayer | Sublayer;

type TreeNode = { visible?: boolean; listMode?: string; parent?: unknown };

export const isVisible = ({ visible, parent }: TreeNode): boolean =>
  visible !== false && (!parent || isVisible(parent));

/** Whether the `listMode` of the node and of all its ancestors includes it in the layer list. */
const isListed = ({ listMode, parent }: TreeNode, isGroup = false): boolean =>
  listMode !== 'hide' &&
  !(isGroup && listMode === 'hide-children') &&
  (!parent || isListed(parent, true));

export const getSourceId = (source: DataSource): string =>
  source.type === 'sublayer' ? `${source.layer?.id}/${source.id}` : source.id;

export const listMapImageLayers = (view: MapView) =>
  (view.map?.allLayers.toArray() ?? []).filter(
    (layer): layer is MapImageLayer => layer.type === 'map-image' && isListed(layer),
  );

/** Group, raster and annotation sublayers have no features to query. */
function listSublayers(layer: MapImageLayer): Sublayer[] {
  if (!layer.loaded || !layer.capabilities.operations.supportsQuery || !isListed(layer, true))
    return [];
  return [...layer.allSublayers, ...(layer.subtables ?? [])].filter(
    ({ sublayers, sourceJSON }) =>
      !sublayers?.length && /^(Feature Layer|Table)$/.test(sourceJSON?.type ?? 'Feature Layer'),
  );
}

/** Everything on the map that can be queried and that the app lists: tables, then layers bottom first. */
export function listSources({ map }: MapView): DataSource[] {
  return [...(map?.allTables ?? []), ...(map?.allLayers ?? [])]
    .flatMap((layer): DataSource[] => {
      if (layer.type === 'map-image') return listSublayers(layer as MapImageLayer);
      return 'queryFeatures' in layer && 'queryObjectIds' in layer ? [layer as FeatureLayer] : [];
    })
    .filter((source) => isListed(source));
}

/** A sublayer lacks statistics, extents and time zones, so it is queried through a feature layer. */
export async function createQueryLayer(sublayer: Sublayer): Promise<FeatureLayer> {
  const layer = (await sublayer.createFeatureLayer())!;
  const { apiKey } = sublayer.layer as MapImageLayer;
  if (apiKey) layer.apiKey = apiKey;
  return layer.load();
}
