// Distances are geodesics on WGS 84. A segment is linear in longitude and latitude (RFC 7946, 3.1.1).
import geographiclib from 'geographiclib-geodesic';
import type { Polygon, Position } from 'geojson';
import {
  getChordMeters,
  getChordToSegment,
  maxRadiusMeters,
  minRadiusMeters,
  radiansPerDegree,
  toVector,
} from './ellipsoid.js';
import { interpolate, getOrientation } from './planar.js';

const { WGS84, DISTANCE, STANDARD, LONG_UNROLL } = geographiclib.Geodesic;
const maxChordMeters = 1000;
const precisionMeters = 0.0001;
/** Along a segment this short, the distance to a point has at most one local minimum. */
const maxSearchDegrees = 1;
const goldenRatio = (Math.sqrt(5) - 1) / 2;
const searchIterations = 32;

export function getDistanceMeters(from: Position, to: Position): number {
  const chord = getChordMeters(from, to);
  if (chord <= maxChordMeters) return chord;
  return WGS84.Inverse(from[1]!, from[0]!, to[1]!, to[0]!, DISTANCE).s12!;
}

/** Golden-section search, for a segment of at most `maxSearchDegrees`. */
export function findMinDistance(point: Position, start: Position, end: Position): number {
  if (start === end) return getDistanceMeters(point, start);
  const measure = (fraction: number) => getDistanceMeters(point, interpolate(start, end, fraction));
  let [outer, other, inner] = [0, 1, 1 - goldenRatio];
  let minDistance = measure(inner);
  for (let iteration = 0; iteration < searchIterations; iteration++) {
    const probe = outer + (other - outer) * goldenRatio;
    const distance = measure(probe);
    if (distance < minDistance) [outer, inner, minDistance] = [inner, probe, distance];
    else [outer, other] = [probe, outer];
  }
  return Math.min(minDistance, measure(0), measure(1));
}

/**
 * Tests geodesic distances against one threshold. Chord lengths decide nearly all cases, so the
 * geodesic problem is solved only for distances close to the threshold.
 */
export class DistanceThreshold {
  /** A chord up to this length is within the threshold. */
  readonly #innerChord: number;
  /** A longer chord is beyond the threshold. */
  readonly #outerChord: number;

  constructor(readonly meters: number) {
    const getChord = (radius: number) => 2 * radius * Math.sin(Math.min(meters / radius, 3) / 2);
    this.#innerChord = getChord(minRadiusMeters);
    this.#outerChord = meters > 2 * minRadiusMeters ? Infinity : getChord(maxRadiusMeters);
  }

  /** Whether the segments `a`–`b` and `c`–`d` are within the threshold. A point is `a === b`. */
  includesSegments(a: Position, b: Position, c: Position, d: Position): boolean {
    if (a === b) return this.#includesPoint(a, c, d);
    if (c === d) return this.#includesPoint(c, a, b);
    return (
      (getOrientation(a, b, c) * getOrientation(a, b, d) < 0 &&
        getOrientation(c, d, a) * getOrientation(c, d, b) < 0) ||
      this.#includesPoint(a, c, d) ||
      this.#includesPoint(b, c, d) ||
      this.#includesPoint(c, a, b) ||
      this.#includesPoint(d, a, b)
    );
  }

  /** Bisects the segment until the chord to it decides, or can get no more precise. */
  #includesPoint(point: Position, start: Position, end: Position): boolean {
    const degrees = Math.abs(end[0]! - start[0]!) + Math.abs(end[1]! - start[1]!);
    // An upper bound of the gap between the segment and its own chord.
    const maxError = (maxRadiusMeters * (degrees * radiansPerDegree) ** 2) / 8;
    const startVector = toVector(start);
    const endVector = start === end ? startVector : toVector(end);
    const chord = getChordToSegment(toVector(point), startVector, endVector);
    if (!(chord - maxError <= this.#outerChord)) return false;
    if (chord + maxError <= this.#innerChord) return true;

    const uncertainty = Math.max(this.#outerChord - this.#innerChord, precisionMeters);
    if (degrees <= maxSearchDegrees && maxError <= uncertainty)
      return findMinDistance(point, start, end) <= this.meters;
    const middle = interpolate(start, end, 0.5);
    return this.#includesPoint(point, start, middle) || this.#includesPoint(point, middle, end);
  }
}

/** A geodesic circle, as a polygon whose edges are within 0.004% of `radiusMeters` of `center`. */
export function createCircle(
  [longitude = 0, latitude = 0]: Position,
  radiusMeters: number,
): Polygon {
  const ring = Array.from({ length: 361 }, (_, index) => {
    const mask = STANDARD | LONG_UNROLL;
    const { lon2, lat2 } = WGS84.Direct(latitude, longitude, -(index % 360), radiusMeters, mask);
    return [lon2!, lat2!];
  });
  return { type: 'Polygon', coordinates: [ring] };
}
