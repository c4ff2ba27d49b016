import type { Position } from 'geojson';

/** Earth-centered, Earth-fixed coordinates, in meters. */
export type Vector = [x: number, y: number, z: number];

export const radiansPerDegree = Math.PI / 180;
const semiMajorAxisMeters = 6_378_137;
const eccentricitySquared = 0.00669437999014;

/** Lower and upper bounds of the WGS 84 radius of curvature, with a margin. */
export const minRadiusMeters = 6_330_000;
export const maxRadiusMeters = 6_410_000;

export function toVector(position: Position): Vector {
  const longitude = position[0]! * radiansPerDegree;
  const latitude = position[1]! * radiansPerDegree;
  const sine = Math.sin(latitude);
  const normalRadius = semiMajorAxisMeters / Math.sqrt(1 - eccentricitySquared * sine * sine);
  const axisDistance = normalRadius * Math.cos(latitude);
  return [
    axisDistance * Math.cos(longitude),
    axisDistance * Math.sin(longitude),
    normalRadius * (1 - eccentricitySquared) * sine,
  ];
}

/** The straight-line distance from `point` to the 3D segment `start`–`end`. */
export function getChordToSegment(point: Vector, start: Vector, end: Vector): number {
  const [dx, dy, dz] = [end[0] - start[0], end[1] - start[1], end[2] - start[2]];
  const [px, py, pz] = [point[0] - start[0], point[1] - start[1], point[2] - start[2]];
  const projected = (px * dx + py * dy + pz * dz) / (dx * dx + dy * dy + dz * dz);
  const fraction = projected > 0 ? Math.min(projected, 1) : 0;
  return Math.sqrt(
    (px - fraction * dx) ** 2 + (py - fraction * dy) ** 2 + (pz - fraction * dz) ** 2,
  );
}

/** The straight-line distance. Up to 1 km it equals the geodesic distance to about a micrometer. */
export function getChordMeters(from: Position, to: Position): number {
  const end = toVector(to);
  return getChordToSegment(toVector(from), end, end);
}
