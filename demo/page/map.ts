import type { FeatureCollection } from 'geojson';
import { Map, NavigationControl, ScaleControl, type SourceSpecification } from 'maplibre-gl';
import { getDataUrl } from './data-url.js';
import { createMapLayers } from './map-layers.js';
import { dark, light } from './palettes.js';
import { isDark, onThemeChange } from './theme.js';

const attribution =
  '© <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noopener">OpenStreetMap</a> contributors, ODbL';

const waterNames: FeatureCollection = {
  type: 'FeatureCollection',
  features: Object.entries({
    'Río de la Plata': [-56.195, -34.923],
    'Bahía de Montevideo': [-56.215, -34.89],
  }).map(([name, coordinates]) => ({
    type: 'Feature',
    properties: { name },
    geometry: { type: 'Point', coordinates },
  })),
};

const createThemedLayers = () => createMapLayers(isDark() ? dark : light);

/** Creates a map from local files. It requests no tiles, fonts or icons from another origin. */
export async function createMap(container: HTMLElement): Promise<Map> {
  // MapLibre caches each rendered glyph, so the font must load first.
  await document.fonts.load('500 12px "Inter Variable"');

  const sources: Record<string, SourceSpecification> = {
    'water-names': { type: 'geojson', data: waterNames },
  };
  for (const name of ['water', 'backdrop', 'streets', 'amenities', 'landmarks'])
    sources[name] = { type: 'geojson', data: getDataUrl(name) };

  const map = new Map({
    container,
    style: { version: 8, sources, layers: createThemedLayers() },
    bounds: [-56.221, -34.924, -56.16, -34.886],
    maxBounds: [-56.25, -34.97, -56.11, -34.86],
    maxZoom: 18.5,
    attributionControl: { compact: false, customAttribution: attribution },
    // North stays up, because an exported map has no north arrow.
    dragRotate: false,
    touchPitch: false,
  });
  // What the assistant brings into view stays clear of the toolbar.
  map.setPadding({ top: 48 });
  map.touchZoomRotate.disableRotation();
  map.keyboard.disableRotation();
  map.addControl(new NavigationControl({ showCompass: false }), 'bottom-right');
  map.addControl(new ScaleControl(), 'bottom-left');

  // Colours change in place: setting a new style would remove the assistant's drawings.
  const styled = map.once('style.load');
  onThemeChange(async () => {
    await styled;
    for (const { id, paint = {} } of createThemedLayers())
      for (const [name, value] of Object.entries(paint)) map.setPaintProperty(id, name, value);
  });
  return map;
}
