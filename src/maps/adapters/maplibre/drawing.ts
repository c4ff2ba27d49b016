import type { AddLayerObject, Map as MapLibreMap } from 'maplibre-gl';
import type { MapAdapter } from '../../types.js';
import { createMarks, pointRadius } from '../marks.js';

export const drawingPrefix = 'assistant-drawing-';

const createStyleLayers = (source: string): AddLayerObject[] => [
  {
    id: `${source}-fill`,
    source,
    type: 'fill',
    filter: ['==', '$type', 'Polygon'],
    paint: { 'fill-color': ['get', 'color'], 'fill-opacity': ['get', 'fillOpacity'] },
  },
  {
    id: `${source}-line`,
    source,
    type: 'line',
    layout: { 'line-cap': 'round', 'line-join': 'round' },
    paint: { 'line-color': ['get', 'color'], 'line-width': ['get', 'width'] },
  },
  {
    id: `${source}-circle`,
    source,
    type: 'circle',
    filter: ['==', '$type', 'Point'],
    paint: {
      'circle-color': ['get', 'color'],
      'circle-radius': pointRadius,
      'circle-stroke-color': '#fff',
      'circle-stroke-width': 2,
    },
  },
];

/** False while a new style loads and after the map is removed. The public `isStyleLoaded` also waits for tiles. */
export const isStyleEditable = (map: MapLibreMap) => Boolean(map.style?._loaded);

export function createDrawFunction(map: MapLibreMap): MapAdapter['draw'] {
  let drawingCount = 0;
  return (data, style) => {
    const source = `${drawingPrefix}${++drawingCount}`;
    const layers = createStyleLayers(source);
    const features = createMarks(data, style).map(({ shape, ...properties }) => ({
      type: 'Feature' as const,
      geometry: shape,
      properties,
    }));
    let isErased = false;
    const addDrawing = () => {
      if (isErased || !isStyleEditable(map)) return;
      if (!map.getSource(source))
        map.addSource(source, { type: 'geojson', data: { type: 'FeatureCollection', features } });
      for (const layer of layers) if (!map.getLayer(layer.id)) map.addLayer(layer);
    };
    // `setStyle` removes the drawing. It is restored after the app's listeners run, so it stays above their layers.
    const restoreDrawing = () => queueMicrotask(addDrawing);
    addDrawing();
    map.on('style.load', restoreDrawing);
    return () => {
      isErased = true;
      map.off('style.load', restoreDrawing);
      if (!isStyleEditable(map)) return;
      for (const { id } of layers) if (map.getLayer(id)) map.removeLayer(id);
      if (map.getSource(source)) map.removeSource(source);
    };
  };
}
