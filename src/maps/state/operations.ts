import type { GeoJSON, Geometry } from 'geojson';
import { onUndo, type RunConfig } from '../../tools/run-config.js';
import { getFeatureBounds, getFeatures } from '../geometry/shapes.js';
import type {
  Bounds,
  DrawOptions,
  DrawStyle,
  HighlightOptions,
  MapAdapter,
  MapTarget,
} from '../types.js';
import { getMapState } from './map-state.js';
import { mapOf, mapOfRun } from './resolve-map.js';

/** The smallest framed extent: a few streets around a single point. */
const minFrameDegrees = 0.003;
const maxMercatorLatitude = 85;

/** Moves `map` to `target`, and registers an Undo that restores the current viewpoint. */
export async function moveMap(
  map: MapAdapter,
  target: MapTarget,
  config?: RunConfig,
): Promise<void> {
  config?.signal?.throwIfAborted();
  const { center, zoom } = map.view();
  onUndo(() => {
    getMapState(map).changes.clearHighlight();
    return map.goTo({ center, zoom });
  }, config);
  await map.goTo(target);
}

/** A target that shows the bounds with a 10% margin, and spans at least `minFrameDegrees`. */
export function frameBounds([west, south, east, north]: Bounds): MapTarget {
  const getMargin = (span: number) => Math.max(span * 0.1, (minFrameDegrees - span) / 2);
  const marginX = getMargin(east - west);
  const marginY = getMargin(north - south);
  // The margin alone never extends the view across the antimeridian.
  const maxLongitude = west < -180 || east > 180 ? Infinity : 180;
  return {
    bounds: [
      Math.max(west - marginX, -maxLongitude),
      Math.max(Math.min(south, maxMercatorLatitude) - marginY, -maxMercatorLatitude),
      Math.min(east + marginX, maxLongitude),
      Math.min(Math.max(north, -maxMercatorLatitude) + marginY, maxMercatorLatitude),
    ],
  };
}

export async function drawOnMap(
  data: GeoJSON<Geometry | null>,
  config: RunConfig | undefined,
  { id, stay, ...style }: DrawOptions = {},
): Promise<void> {
  const map = await mapOfRun(config);
  await getMapState(map).changes.addDrawing(() => map.draw(data, style), id, config);
  const bounds = getFeatureBounds(getFeatures(data));
  if (bounds && !stay) await moveMap(map, frameBounds(bounds), config);
}

export const highlightStyle: DrawStyle = { color: '#e8590c', width: 6, fillOpacity: 0.25 };

export async function highlightOnMap(
  referenceElement: unknown,
  data?: GeoJSON<Geometry | null> | null,
  { reveal = false, selected = false, onClear }: HighlightOptions = {},
): Promise<void> {
  const map = await mapOf(referenceElement);
  const { changes } = getMapState(map);
  changes.highlight?.erase();
  changes.highlight = undefined;
  if (!data) return;
  const features = getFeatures(data);
  changes.highlight = { features, erase: map.draw(data, highlightStyle), selected, onClear };
  const bounds = reveal && getFeatureBounds(features);
  if (bounds) await map.goTo(frameBounds(bounds));
}
