import type OlMap from 'ol/Map.js';
import type MapBrowserEvent from 'ol/MapBrowserEvent.js';
import { getChordMeters } from '../../geometry/ellipsoid.js';
import { projectBounds, wrapPosition } from '../../geometry/shapes.js';
import type { MapAdapter } from '../../types.js';
import { getAnimationDurationMs, readAttribution, waitWhileBusy } from '../browser.js';
import { createCanvasOverlay } from '../canvas-overlay.js';
import { captureElements } from '../capture-elements.js';
import { listOpenLayersLayers } from './layers.js';
import { MapProjections } from './projection.js';
import { trackSelection } from './selection.js';

export async function createOpenLayersAdapter(map: OlMap): Promise<MapAdapter> {
  while (!map.getView().getCenter() || !map.getSize())
    await new Promise((resolve) => map.once('postrender', resolve));
  const container = map.getViewport()!;
  const projections = new MapProjections(map);
  let { fromLonLat, toLonLat } = projections.getUserProjection();

  const { canvas, paint, draw } = createCanvasOverlay(
    container,
    (position) => map.getPixelFromCoordinate(fromLonLat(position)) ?? [],
    () => toLonLat(map.getView().getCenter() ?? [])[0],
  );
  map.getOverlayContainer()!.before(canvas);
  map.on('postrender', paint);
  map.on('change:view', () => ({ fromLonLat, toLonLat } = projections.getUserProjection()));

  return {
    container,
    draw,
    layers: () => listOpenLayersLayers(map, projections),
    ...trackSelection(map, projections),
    credit: () => readAttribution(container, '.ol-attribution li'),
    async screenshot() {
      let isComplete = false;
      map.once('rendercomplete', () => (isComplete = true));
      map.renderSync();
      await waitWhileBusy(() => !isComplete);
      return captureElements(container, [...container.querySelectorAll('.ol-layers'), canvas]);
    },
    view() {
      const view = map.getView();
      const center = view.getCenter()!;
      const extent = view.calculateExtent(map.getSize());
      const [left = 0, , right = 0] = view.calculateExtent([1, 1]);
      // The extent of one pixel grows by this factor when the view is rotated.
      const rotationFactor =
        Math.abs(Math.cos(view.getRotation())) + Math.abs(Math.sin(view.getRotation()));
      const adjacentPixel = [center[0]! + (right - left) / rotationFactor, center[1]!];
      return {
        center: toLonLat(center),
        zoom: view.getZoom() ?? 0,
        bounds: projectBounds(extent, toLonLat),
        metersPerPixel: getChordMeters(toLonLat(center), toLonLat(adjacentPixel)),
      };
    },
    async goTo(target) {
      const view = map.getView();
      const duration = getAnimationDurationMs();
      view.cancelAnimations();
      await new Promise((callback) => {
        if ('bounds' in target) {
          const extent = projectBounds(target.bounds, fromLonLat);
          return view.fit(extent, { duration, callback, size: map.getSize() });
        }
        const zoom = view.getConstrainedZoom(target.zoom ?? view.getZoom());
        view.animate(
          { center: target.center && fromLonLat(target.center), zoom, duration },
          callback,
        );
      });
    },
    onClick(listener) {
      const handleClick = ({ coordinate }: MapBrowserEvent) =>
        listener(wrapPosition(toLonLat(coordinate)));
      map.on('click', handleClick);
      return () => map.un('click', handleClick);
    },
  };
}
