import type { Layer, Map as LeafletMap, Point, Popup } from 'leaflet';
import type { MapAdapter } from '../../types.js';
import type { createLeafletLayers } from './layers.js';

/** A shape on a canvas has no element, and only Leaflet's private hit test. */
type Clickable = { getElement?(): Element | undefined; _containsPoint?(point: Point): boolean };

const dragThresholdPixels = 5;

/** Listens for clicks on the map and its shapes. Returns a function that removes the listener. */
export function listenForClicks(map: LeafletMap, listener: (event: MouseEvent) => void) {
  const container = map.getContainer();
  // Markers stop the propagation of clicks, so the listeners use the capture phase.
  let pointerDown: MouseEvent | undefined;
  const controller = new AbortController();
  const options = { capture: true, signal: controller.signal };
  container.addEventListener('pointerdown', (event) => (pointerDown = event), options);
  container.addEventListener(
    'click',
    (event) => {
      const isDrag =
        pointerDown &&
        Math.hypot(event.clientX - pointerDown.clientX, event.clientY - pointerDown.clientY) >
          dragThresholdPixels;
      if (isDrag || (event.target as Element).closest('.leaflet-control, .leaflet-popup')) return;
      listener(event);
    },
    options,
  );
  return () => controller.abort();
}

const getPopupOwner = (popup?: Popup) => (popup as { _source?: Layer } | undefined)?._source;

/** The selection is the shape that was last clicked or opened its popup, until that popup closes. */
export function trackSelection(
  map: LeafletMap,
  { getShapes, findFeature }: ReturnType<typeof createLeafletLayers>,
): Pick<MapAdapter, 'selection' | 'clearSelection'> {
  const { _popup: initialPopup } = map as { _popup?: Popup };
  let selected = initialPopup?.isOpen() ? getPopupOwner(initialPopup) : undefined;
  map.on('popupopen', ({ popup }) => (selected = getPopupOwner(popup) ?? selected));
  map.on('popupclose', ({ popup }) => {
    if (getPopupOwner(popup) === selected) selected = undefined;
  });
  const stopListening = listenForClicks(map, (event) => {
    const point = map.mouseEventToLayerPoint(event);
    selected = getShapes().findLast((shape) => {
      const clickable = shape as Clickable;
      if (!map.hasLayer(shape)) return false;
      return (
        clickable.getElement?.()?.contains(event.target as Node) ??
        clickable._containsPoint?.(point)
      );
    });
  });
  map.once('unload', stopListening);
  return {
    selection: () => [findFeature(selected) ?? []].flat(),
    clearSelection: () => void (selected = undefined),
  };
}
