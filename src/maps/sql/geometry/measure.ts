// Lengths and areas on WGS 84. As in PostGIS's geography, an edge is measured as a geodesic.
import geographiclib from 'geographiclib-geodesic';
import type { Position } from 'geojson';
import { getDistanceMeters } from '../../geometry/distance.js';
import { radiansPerDegree } from '../../geometry/ellipsoid.js';
import { getPolygons, getPaths, type Shape } from '../../geometry/shapes.js';
import { densifyPath } from './segments.js';

const { WGS84 } = geographiclib.Geodesic;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** A side from -180 to 180 follows its parallel. As a geodesic it would have no length. */
const expandWorldEdges = (ring: Position[]): Position[] =>
  ring.flatMap((end, index) => {
    const start = ring[index - 1] ?? end;
    return Math.abs(end[0]! - start[0]!) === 360 ? densifyPath([start, end], 1) : [end];
  });

function getRingArea(ring: Position[]): number {
  const polygon = WGS84.Polygon(false);
  for (const [longitude, latitude] of expandWorldEdges(ring))
    polygon.AddPoint(latitude!, longitude!);
  return Math.abs(polygon.Compute(false, true).area!);
}

/** In square meters. The polygons must be valid. */
export const getArea = (shapes: Shape[]) =>
  sum(
    shapes
      .flatMap(getPolygons)
      .map(([shell = [], ...holes]) => getRingArea(shell) - sum(holes.map(getRingArea))),
  );

/** In radians, clockwise from north. NaN for equal positions. */
export function getAzimuth(from: Position, to: Position): number {
  const { s12, azi1 } = WGS84.Inverse(from[1]!, from[0]!, to[1]!, to[0]!);
  return s12 ? ((azi1! + 360) % 360) * radiansPerDegree : NaN;
}

function getPathLength(path: Position[], isSkipped?: (a: Position, b: Position) => boolean) {
  let meters = 0;
  for (let index = 1; index < path.length; index++) {
    const [start, end] = [path[index - 1]!, path[index]!];
    if (!isSkipped?.(start, end)) meters += getDistanceMeters(start, end);
  }
  return meters;
}

/** Of the lines, in meters. */
export const getLength = (shapes: Shape[]) =>
  sum(
    shapes
      .filter(({ type }) => type.endsWith('LineString'))
      .flatMap(getPaths)
      .map((path) => getPathLength(path)),
  );

/** Of the polygons, in meters. The seam of a polygon that is cut at the antimeridian is no border. */
export function getPerimeter(shapes: Shape[]): number {
  const rings = shapes.flatMap(getPolygons).flat();
  const hasLongitude = (x: number) => rings.some((ring) => ring.some(([own]) => own === x));
  const isSeam = (a: Position, b: Position) => Math.abs(a[0]!) === 180 && a[0] === b[0];
  const isSkipped = hasLongitude(-180) && hasLongitude(180) ? isSeam : undefined;
  return sum(rings.map((ring) => getPathLength(expandWorldEdges(ring), isSkipped)));
}
