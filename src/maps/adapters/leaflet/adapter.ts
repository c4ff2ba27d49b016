import type { GridLayer, Layer, Map as LeafletMap, Marker, Polyline } from 'leaflet';
import type { MapAdapter } from '../../types.js';
import { getAnimationDurationMs, readAttribution, waitWhileBusy } from '../browser.js';
import { createCanvasOverlay } from '../canvas-overlay.js';
import { captureElements } from '../capture-elements.js';
import { countUngroupedShapes, createLeafletLayers } from './layers.js';
import { listenForClicks, trackSelection } from './selection.js';

const moveTimeoutMs = 5000;

function createDrawFunction(map: LeafletMap): MapAdapter['draw'] {
  const { canvas, paint, draw } = createCanvasOverlay(map.getContainer(), ([lng = 0, lat = 0]) => {
    const { x, y } = map.latLngToContainerPoint([lat, lng]);
    return [x, y];
  });
  // Above shapes and markers, below tooltips and popups.
  const pane = map.createPane('assistant');
  pane.style.zIndex = '620';
  pane.append(canvas);
  const repositionCanvas = () => {
    const { x, y } = map.containerPointToLayerPoint([0, 0]);
    Object.assign(canvas.style, { transform: `translate(${x}px, ${y}px)`, visibility: '' });
    paint();
  };
  map.on('move moveend viewreset resize', repositionCanvas);
  // Leaflet zooms with a CSS transition that fires no per-frame events, so the canvas is hidden meanwhile.
  map.on('zoomanim', () => {
    map.off('move', repositionCanvas).once('zoomend', () => map.on('move', repositionCanvas));
    canvas.style.visibility = 'hidden';
  });
  repositionCanvas();
  return draw;
}

function someLayer<Kind extends Layer>(
  map: LeafletMap,
  test: (layer: Partial<Kind>) => unknown,
): boolean {
  let hasMatch = false;
  map.eachLayer((layer: Layer) => (hasMatch ||= Boolean(test(layer as Kind))));
  return hasMatch;
}

/** Includes tiles that have loaded but are still fading in. */
const isLoadingTiles = (map: LeafletMap) =>
  someLayer<GridLayer>(map, (layer) => layer.isLoading?.()) ||
  Array.from(map.getContainer().querySelectorAll<HTMLElement>('.leaflet-tile-loaded')).some(
    ({ style }) => Number(style.opacity || 1) < 1,
  );

/** Leaflet does not repeat shapes, so one at -179 does not show at 181. */
const hasShapesPast180 = (map: LeafletMap) =>
  someLayer<Marker & Polyline>(map, (layer) => {
    const box = layer.getLatLngs && layer.getBounds?.();
    return (box?.isValid() ? box.getEast() : (layer.getLatLng?.().lng ?? 0)) > 180;
  });

export async function createLeafletAdapter(map: LeafletMap): Promise<MapAdapter> {
  await new Promise<void>((resolve) => map.whenReady(() => resolve()));
  const container = map.getContainer();
  const layers = createLeafletLayers(map);

  return {
    container,
    layers: layers.getLayers,
    countUnlayeredShapes: () => countUngroupedShapes(map),
    draw: createDrawFunction(map),
    credit: () => readAttribution(container, '.leaflet-control-attribution'),
    ...trackSelection(map, layers),
    async screenshot() {
      await waitWhileBusy(() => isLoadingTiles(map));
      return captureElements(container, Array.from(map.getPane('mapPane')!.children));
    },
    view() {
      const center = map.getCenter();
      const box = map.getBounds();
      const adjacentPixel = map.unproject(map.project(center).add([1, 0]));
      return {
        center: [center.lng, center.lat],
        zoom: map.getZoom(),
        bounds: [box.getWest(), box.getSouth(), box.getEast(), box.getNorth()],
        metersPerPixel: map.distance(center, adjacentPixel),
      };
    },
    async goTo(target) {
      const options = {
        animate: getAnimationDurationMs() > 0,
        duration: getAnimationDurationMs() / 1000,
      };
      if ('bounds' in target) {
        const [left, south, right, north] = target.bounds;
        const [west, east] = right > 180 && !hasShapesPast180(map) ? [-180, 180] : [left, right];
        map.flyToBounds(
          [
            [south, west],
            [north, east],
          ],
          options,
        );
      } else {
        const { center, zoom = map.getZoom() } = target;
        // Unlike `setView`, `flyTo` ignores the map's limits.
        const clampedZoom = Math.min(Math.max(zoom, map.getMinZoom()), map.getMaxZoom());
        const snap = map.options.zoomSnap;
        map.flyTo(
          center ? [center[1], center[0]] : map.getCenter(),
          snap ? Math.round(clampedZoom / snap) * snap : clampedZoom,
          options,
        );
      }
      if (!options.animate) return;
      // Registered after `flyTo`, which fires `moveend` for any movement that it interrupts.
      const moveEnd = new Promise((resolve) => map.once('moveend', resolve));
      // An animation that the user interrupts may never fire `moveend`.
      await Promise.race([moveEnd, new Promise((resolve) => setTimeout(resolve, moveTimeoutMs))]);
    },
    onClick: (listener) =>
      listenForClicks(map, (event) => {
        const { lng, lat } = map.mouseEventToLatLng(event).wrap();
        listener([lng, lat]);
      }),
  };
}
