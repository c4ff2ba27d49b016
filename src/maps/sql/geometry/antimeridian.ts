// An edge that spans more than 180° of longitude takes the short way, as in PostGIS's geography.
// For planar operations, geometry is cut so that every longitude is from -180 to 180.
import type { Position } from 'geojson';
import {
  getFeatureBounds,
  boundsToPolygon,
  getExtent,
  getPolygons,
  mapPositions,
  getPaths,
  getWrapOffset,
  wrapPosition,
  type Shape,
} from '../../geometry/shapes.js';
import { overlay, toPlanar, toShapes, unionAll, type PlanarGeometry } from './jsts.js';

/** An edge from -180 to 180 is the side of a shape that spans the world. */
export const isJump = (from: number, to: number) =>
  Math.abs(to - from) > 180 && Math.abs(to - from) !== 360;

const shiftShape = (shape: Shape, degrees: number) =>
  degrees ? (mapPositions(shape, ([x = 0, y = 0]) => [x + degrees, y]) as Shape) : shape;

function unwrapPath(path: Position[], offset = 0): Position[] {
  return path.map(([x = 0, y = 0], index) => {
    const previous = path[index - 1]?.[0] ?? x;
    if (isJump(previous, x)) offset += getWrapOffset(x, previous);
    return [x + offset, y];
  });
}

/** A ring that goes around the world encloses the nearer pole. */
function unwrapRing(ring: Position[], offset = 0): Position[] {
  const path = unwrapPath(ring, offset);
  const [first, last] = [path[0], path.at(-1)];
  if (!first || !last || Math.abs(first[0]! - last[0]!) < 359) return path;
  const pole = path.reduce((sum, position) => sum + position[1]!, 0) < 0 ? -90 : 90;
  return [...path, [last[0]!, pole], [first[0]!, pole], first];
}

function unwrapPolygon([shell = [], ...holes]: Position[][]): Position[][] {
  const outline = unwrapRing(shell);
  const [west = 0, , east = 0] = getExtent([outline]) ?? [];
  const getOffset = (hole: Position[]) => getWrapOffset(hole[0]?.[0] ?? 0, (west + east) / 2);
  return [outline, ...holes.map((hole) => unwrapRing(hole, getOffset(hole)))];
}

/** The same shape with no jump in longitude within a part. */
export function unwrapShape(shape: Shape): Shape {
  switch (shape.type) {
    case 'Point':
      return { ...shape, coordinates: wrapPosition(shape.coordinates) };
    case 'MultiPoint':
      return { ...shape, coordinates: shape.coordinates.map(wrapPosition) };
    case 'LineString':
      return { ...shape, coordinates: unwrapPath(shape.coordinates) };
    case 'MultiLineString':
      return { ...shape, coordinates: shape.coordinates.map((line) => unwrapPath(line)) };
    case 'Polygon':
      return { ...shape, coordinates: unwrapPolygon(shape.coordinates) };
    case 'MultiPolygon':
      return { ...shape, coordinates: shape.coordinates.map(unwrapPolygon) };
  }
}

/** The points, lines or polygons of a shape. */
export function splitShape(shape: Shape): Shape[] {
  if (shape.type.endsWith('Polygon'))
    return getPolygons(shape).map((coordinates) => ({ type: 'Polygon', coordinates }));
  return getPaths(shape).map((path) =>
    shape.type.endsWith('Point')
      ? { type: 'Point', coordinates: path[0]! }
      : { type: 'LineString', coordinates: path },
  );
}

/** Single parts, moved by whole turns so that those on either side of the antimeridian are adjacent. */
export function gatherShapes(shapes: Shape[]): Shape[] {
  const parts = shapes.map(unwrapShape).flatMap(splitShape);
  const [, , east = 0] = getFeatureBounds(parts.map((geometry) => ({ geometry }))) ?? [];
  if (east <= 180) return parts;
  return parts.map((part) =>
    shiftShape(part, getWrapOffset(getPaths(part)[0]?.[0]?.[0] ?? 0, east)),
  );
}

/** Cuts a valid geometry with no jumps, and moves each piece into the range from -180 to 180. */
export function cutAtAntimeridian(geometry: PlanarGeometry): PlanarGeometry {
  const shapes = toShapes(geometry);
  const [west = 0, , east = 0] = getExtent(shapes.flatMap(getPaths)) ?? [];
  if (west >= -180 && east <= 180) return geometry;
  const kind = shapes[0]!.type.replace('Multi', '');
  const pieces: Shape[] = [];
  for (let offset = 360 * Math.floor((west + 180) / 360); offset - 180 <= east; offset += 360) {
    const world = toPlanar([boundsToPolygon([offset - 180, -91, offset + 180, 91])]);
    for (const piece of toShapes(overlay('INTERSECTION', geometry, world)))
      if (piece.type.endsWith(kind)) pieces.push(shiftShape(piece, -offset));
  }
  return unionAll(pieces.flatMap(splitShape).map((piece) => toPlanar([piece])));
}
