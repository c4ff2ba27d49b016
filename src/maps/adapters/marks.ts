import type { GeoJSON, Geometry } from 'geojson';
import { getFeatures, getValidShapes, type Shape } from '../geometry/shapes.js';
import type { DrawStyle } from '../types.js';

/** One shape of a drawing, with its style. */
export interface Mark extends Required<DrawStyle> {
  shape: Shape;
}

export const pointRadius = 7;

/** ArcGIS does not draw a multipoint that lies on both sides of the antimeridian. */
const splitMultiPoint = (shape: Shape): Shape[] =>
  shape.type === 'MultiPoint'
    ? shape.coordinates.map((coordinates) => ({ type: 'Point', coordinates }))
    : [shape];

/** Converts a drawing to single shapes, each with its resolved style. */
export function createMarks(
  data: GeoJSON<Geometry | null>,
  { color = '#0b63ce', fillOpacity = 0.2, width = 3 }: DrawStyle = {},
): Mark[] {
  return getFeatures(data).flatMap(({ geometry, properties }) =>
    getValidShapes(geometry)
      .flatMap(splitMultiPoint)
      .map((shape) => ({
        shape,
        color: typeof properties?.color === 'string' ? properties.color : color,
        fillOpacity,
        width: shape.type.endsWith('Polygon') ? width / 2 : width,
      })),
  );
}
