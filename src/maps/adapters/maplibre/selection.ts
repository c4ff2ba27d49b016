import type { MapGeoJSONFeature, Map as MapLibreMap } from 'maplibre-gl';
import type { MapAdapter, MapLayer } from '../../types.js';

/**
 * MapLibre has no selection of its own. Apps mark one with the feature state `selected`, or react
 * to a click, so the selection is the marked features, or else the last clicked one.
 */
export function trackSelection(
  map: MapLibreMap,
  getLayers: () => MapLayer[],
): Pick<MapAdapter, 'selection' | 'clearSelection'> {
  let clicked: MapGeoJSONFeature[] = [];
  /** The id of each selectable layer, by the ids of its style layers. */
  const getLayerIds = () =>
    new Map(
      getLayers()
        .filter(({ isBasemap, visible }) => visible && !isBasemap)
        .flatMap(({ id, aliases = [] }) => aliases.map((styleId) => [styleId, id] as const)),
    );

  map.on('click', ({ point }) => {
    const layers = [...getLayerIds().keys()];
    clicked = layers.length ? map.queryRenderedFeatures(point, { layers }).slice(0, 1) : [];
  });

  function findMarked(styleIds: string[]): MapGeoJSONFeature[] {
    const layers = styleIds.filter((id) =>
      JSON.stringify(map.getLayer(id)?.serialize().paint ?? {}).includes('"feature-state"'),
    );
    const rendered = layers.length ? map.queryRenderedFeatures({ layers }) : [];
    const marked = rendered.filter(({ state }) => state.selected);
    return [...new Map(marked.map((piece) => [`${piece.source} ${piece.id}`, piece])).values()];
  }

  return {
    clearSelection: () => void (clicked = []),
    selection() {
      const layerIds = getLayerIds();
      const marked = findMarked([...layerIds.keys()]);
      return (marked.length ? marked : clicked).flatMap(({ id, properties, geometry, layer }) => {
        const layerId = layerIds.get(layer.id);
        return layerId ? { type: 'Feature', id, properties, geometry, layerId } : [];
      });
    },
  };
}
