import type { Polygon } from 'geojson';
import type { Bounds } from '../../types.js';

/**
 * A box as a polygon. An edge of more than 180° would be read as crossing the antimeridian, so a
 * wide box gets intermediate vertices.
 */
export function createEnvelope(bounds: Bounds): Polygon {
  const [west, east] = bounds[2] - bounds[0] >= 360 ? [-180, 180] : [bounds[0], bounds[2]];
  const [south, north] = [Math.max(bounds[1], -90), Math.min(bounds[3], 90)];
  const stepCount = east - west >= 180 ? 360 : 1;
  const longitudes = Array.from({ length: stepCount + 1 }, (_, index) =>
    index === stepCount ? east : west + ((east - west) * index) / stepCount,
  );
  const bottom = longitudes.map((longitude) => [longitude, south]);
  const top = longitudes.map((longitude) => [longitude, north]).reverse();
  return { type: 'Polygon', coordinates: [[...bottom, ...top, [west, south]]] };
}
