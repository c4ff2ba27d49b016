// Operations in the longitude–latitude plane, where GeoJSON edges are straight.
import type { Position } from 'geojson';

/** 1 when `c` lies left of the line from `a` to `b`, and -1 when right. */
export const getOrientation = (a: Position, b: Position, c: Position) =>
  Math.sign((b[0]! - a[0]!) * (c[1]! - a[1]!) - (b[1]! - a[1]!) * (c[0]! - a[0]!));

export const interpolate = (start: Position, end: Position, fraction: number): Position => [
  start[0]! + (end[0]! - start[0]!) * fraction,
  start[1]! + (end[1]! - start[1]!) * fraction,
];

/** Whether a ray from `point` toward the east crosses the edge `start`–`end`. */
export function crossesRay(start: Position, end: Position, point: Position): boolean {
  const isRising = end[1]! > point[1]!;
  return start[1]! > point[1]! !== isRising && getOrientation(start, end, point) > 0 === isRising;
}

/** The even-odd test. A ring need not be closed. */
export function isInsideRings(point: Position, rings: Position[][]): boolean {
  let isInside = false;
  for (const ring of rings)
    for (const [index, start] of ring.entries())
      if (crossesRay(start, ring[index + 1] ?? ring[0]!, point)) isInside = !isInside;
  return isInside;
}

/** The fraction of `a`–`b` at which the line through `c` and `d` crosses it. Not finite if parallel. */
export function getCrossingFraction(a: Position, b: Position, c: Position, d: Position): number {
  const [dx, dy] = [d[0]! - c[0]!, d[1]! - c[1]!];
  return (
    ((c[0]! - a[0]!) * dy - (c[1]! - a[1]!) * dx) / ((b[0]! - a[0]!) * dy - (b[1]! - a[1]!) * dx)
  );
}
