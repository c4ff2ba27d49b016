import type { Map as MapLibreMap, MapMouseEvent } from 'maplibre-gl';
import { getLatitudeScale, metersPerDegree } from '../../geometry/mercator.js';
import type { Bounds, MapAdapter } from '../../types.js';
import {
  createScreenshotContext,
  getAnimationDurationMs,
  readAttribution,
  screenshotTimeoutMs,
} from '../browser.js';
import { createDrawFunction } from './drawing.js';
import { createLayerLister } from './layers.js';
import { trackSelection } from './selection.js';

const worldPixels = 512;

export async function createMapLibreAdapter(map: MapLibreMap): Promise<MapAdapter> {
  // Apps add their layers on `load`. Whether that has passed is not public, but `idle` follows it.
  if (!(map as { _loaded?: boolean })._loaded && !map.loaded())
    await Promise.race([map.once('load'), map.once('idle')]);
  const container = map.getContainer();
  const layers = createLayerLister(map);

  return {
    container,
    layers,
    ...trackSelection(map, layers),
    draw: createDrawFunction(map),
    credit: () => readAttribution(container, '.maplibregl-ctrl-attrib-inner'),
    view() {
      const { lng, lat } = map.getCenter();
      const zoom = map.getZoom();
      return {
        center: [lng, lat],
        zoom,
        bounds: map.getBounds().toArray().flat() as Bounds,
        metersPerPixel: (360 * metersPerDegree * getLatitudeScale(lat)) / (worldPixels * 2 ** zoom),
      };
    },
    async goTo(target) {
      const duration = getAnimationDurationMs();
      if ('bounds' in target) map.fitBounds(target.bounds, { duration, linear: true });
      else {
        const { center = map.getCenter(), zoom = map.getZoom() } = target;
        map.easeTo({ center, zoom, duration });
      }
      if (map.isMoving()) await map.once('moveend');
    },
    async screenshot() {
      const context = createScreenshotContext(container);
      const { clientWidth, clientHeight } = container;
      await new Promise<void>((resolve) => {
        const deadline = performance.now() + screenshotTimeoutMs;
        // WebGL keeps a frame only until the task that drew it ends.
        const copyFrame = () => {
          if (!map.loaded() && performance.now() < deadline) return map.triggerRepaint();
          map.off('render', copyFrame);
          context.drawImage(map.getCanvas(), 0, 0, clientWidth, clientHeight);
          resolve();
        };
        map.on('render', copyFrame);
        map.triggerRepaint();
      });
      return context.canvas;
    },
    onClick(listener) {
      const handleClick = ({ lngLat }: MapMouseEvent) => listener(lngLat.wrap().toArray());
      map.on('click', handleClick);
      return () => void map.off('click', handleClick);
    },
  };
}
