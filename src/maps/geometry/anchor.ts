import type { Geometry, Position } from 'geojson';
import type { LonLat } from '../types.js';
import { interpolate } from './planar.js';
import { getExtent, getPolygons, getValidShapes, getPaths, wrapPosition } from './shapes.js';

/** The interior intervals of a polygon along one parallel near its middle. */
function findInteriorSpans(rings: Position[][]): { middle: Position; size: number }[] {
  const [, south = 0, , north = 0] = getExtent(rings) ?? [];
  // Halfway between two vertex latitudes, so that the scan line follows no edge.
  let [below, above] = [south, north];
  for (const [, y = 0] of rings.flat()) {
    if (y <= (south + north) / 2) below = Math.max(below, y);
    else above = Math.min(above, y);
  }
  const latitude = (below + above) / 2;
  const crossings = rings
    .flatMap((ring) =>
      ring.flatMap((start, index) => {
        const end = ring[index + 1] ?? ring[0]!;
        if (start[1]! > latitude === end[1]! > latitude) return [];
        return interpolate(start, end, (latitude - start[1]!) / (end[1]! - start[1]!))[0]!;
      }),
    )
    .sort((a, b) => a - b);
  return crossings.flatMap((east, index) => {
    if (index % 2 === 0) return [];
    const west = crossings[index - 1]!;
    return { middle: [(west + east) / 2, latitude], size: (east - west) * (north - south) };
  });
}

/** A point on the surface of `geometries`: inside the largest polygon, or else a middle vertex. */
export function findAnchor(geometries: Geometry[]): LonLat | undefined {
  const shapes = geometries.flatMap(getValidShapes);
  const [span] = shapes
    .flatMap(getPolygons)
    .flatMap(findInteriorSpans)
    .sort((a, b) => b.size - a.size);
  if (span) return wrapPosition(span.middle);
  const shape = shapes[Math.floor((shapes.length - 1) / 2)];
  const path = shape && getPaths(shape).find(({ length }) => length);
  return path && wrapPosition(path[Math.floor(path.length / 2)]!);
}
