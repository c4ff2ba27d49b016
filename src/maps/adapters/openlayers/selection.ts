import type { FeatureLike } from 'ol/Feature.js';
import type OlMap from 'ol/Map.js';
import type Select from 'ol/interaction/Select.js';
import type BaseLayer from 'ol/layer/Base.js';
import type VectorLayer from 'ol/layer/Vector.js';
import type { MapAdapter } from '../../types.js';
import { OpenLayersFeature } from './feature.js';
import { getLayerId, isBasemap, listExposedLayers } from './layers.js';
import { type MapProjections } from './projection.js';

/** The selection is the features of the app's Select interactions, or the last clicked feature if it has none. */
export function trackSelection(
  map: OlMap,
  projections: MapProjections,
): Pick<MapAdapter, 'selection' | 'clearSelection'> {
  type Hit = { feature: FeatureLike; layer?: VectorLayer };
  let clicked: Hit | undefined;
  const getSelects = () =>
    (map.getInteractions().getArray() as Select[]).filter(
      (interaction) => 'getHitTolerance' in interaction && 'getLayer' in interaction,
    );

  map.on('click', ({ pixel }) => {
    if (getSelects().length) return;
    const exposedLayers = listExposedLayers(map);
    // A WebGL layer throws if its hit detection is disabled.
    const layerFilter = (layer: BaseLayer) =>
      exposedLayers.includes(layer) && !isBasemap(layer) && 'getStyleFunction' in layer;
    clicked = map.forEachFeatureAtPixel(pixel, (feature, layer) => ({ feature, layer }) as Hit, {
      layerFilter,
    });
  });

  function getHits(exposedLayers: VectorLayer[]): Hit[] {
    const selects = getSelects();
    if (!selects.length) return clicked ? [clicked] : [];
    return selects.flatMap((select) =>
      select
        .getFeatures()
        .getArray()
        .map((feature) => ({
          feature,
          // A Select knows the layer only of a feature that was clicked.
          layer:
            (select.getLayer(feature) as VectorLayer | undefined) ??
            exposedLayers.find((layer) => layer.getSource()?.hasFeature?.(feature)),
        })),
    );
  }

  return {
    clearSelection: () => void (clicked = undefined),
    selection() {
      const exposedLayers = listExposedLayers(map) as VectorLayer[];
      return getHits(exposedLayers).flatMap(({ feature: hit, layer }) => {
        if (!layer || !exposedLayers.includes(layer)) return [];
        const projection = projections.getLayerProjection(layer);
        // A cluster is replaced by its members.
        const members: FeatureLike[] = Array.isArray(hit.get('features'))
          ? hit.get('features')
          : [hit];
        return members.map((member) => {
          const { type, id, properties, geometry } = new OpenLayersFeature(member, projection);
          return { type, id, properties, geometry, layerId: getLayerId(map, layer) };
        });
      });
    },
  };
}
