// The geodesic distance between two geometries. Chords bound the distance from each vertex to each
// edge, so the geodesic problem is solved only for the few pairs that can be the nearest.
import type { Position } from 'geojson';
import { findMinDistance, getDistanceMeters } from '../../geometry/distance.js';
import { getChordToSegment, maxRadiusMeters, minRadiusMeters } from '../../geometry/ellipsoid.js';
import { interpolate } from '../../geometry/planar.js';
import { locateWhole, testRelation } from './predicates.js';
import { getVectorDistance, type SegmentBlock } from './segments.js';
import type { SqlGeometry } from './sql-geometry.js';

interface Candidate {
  minMeters: number;
  point: Position;
  start: Position;
  end: Position;
}

/** A point this near to a line may be on it. */
const touchMeters = 0.05;
const probeFraction = 1e-6;

function toArc(chord: number, radius: number): number {
  return chord < 2 * radius ? 2 * radius * Math.asin(chord / (2 * radius)) : Infinity;
}

class CandidateSearch {
  readonly candidates: Candidate[] = [];

  /** The nearest pair is at most `maxMeters` apart, or of no interest. */
  constructor(public maxMeters: number) {}

  /** Compares the vertices of `from` with the edges of `to`. */
  compareBlocks(from: SegmentBlock, to: SegmentBlock): void {
    const lastIndex = to.vectors.length - 1;
    for (let vertex = 0; vertex < from.vectors.length; vertex++) {
      const vector = from.vectors[vertex]!;
      if (getVectorDistance(vector, to.center) - to.radiusMeters > this.maxMeters) continue;
      for (let edge = 0; edge === 0 || edge < lastIndex; edge++) {
        const next = Math.min(edge + 1, lastIndex);
        const chord = getChordToSegment(vector, to.vectors[edge]!, to.vectors[next]!);
        if (chord - to.sagMeters > this.maxMeters) continue;
        const minMeters = toArc(chord - to.sagMeters, maxRadiusMeters);
        if (minMeters > this.maxMeters) continue;
        this.maxMeters = Math.min(this.maxMeters, toArc(chord + to.sagMeters, minRadiusMeters));
        const point = from.positions[vertex]!;
        this.candidates.push({
          minMeters,
          point,
          start: to.positions[edge]!,
          end: to.positions[next]!,
        });
      }
    }
  }
}

function searchOutlines(a: SqlGeometry, b: SqlGeometry, maxMeters: number): CandidateSearch {
  const search = new CandidateSearch(maxMeters);
  for (const first of a.segmentBlocks)
    for (const second of b.segmentBlocks) {
      const gap = getVectorDistance(first.center, second.center);
      if (gap - first.radiusMeters - second.radiusMeters > search.maxMeters) continue;
      if (!b.point) search.compareBlocks(first, second);
      if (!a.point) search.compareBlocks(second, first);
    }
  return search;
}

/** Most edges are nearest at an end, which three distances show without a search. */
function measureCandidate({ point, start, end }: Candidate): number {
  const [startMeters, endMeters] = [getDistanceMeters(point, start), getDistanceMeters(point, end)];
  const meters = Math.min(startMeters, endMeters);
  const probe = interpolate(
    start,
    end,
    startMeters < endMeters ? probeFraction : 1 - probeFraction,
  );
  return getDistanceMeters(point, probe) < meters ? findMinDistance(point, start, end) : meters;
}

/** Infinity if there is no candidate. */
function measureNearest(candidates: Candidate[]): number {
  let meters = Infinity;
  for (const candidate of candidates.sort((a, b) => a.minMeters - b.minMeters)) {
    if (candidate.minMeters >= meters) break;
    meters = Math.min(meters, measureCandidate(candidate));
  }
  return meters;
}

/** A point's distance to a line shows whether they can intersect, which saves a call to JSTS. */
const isPointAndLine = (a: SqlGeometry, b: SqlGeometry) =>
  a.point ? b.isLinear : b.point !== undefined && a.isLinear;

/** In meters. Infinity if either geometry is empty, and possibly for more than `maxMeters`. */
export function getMinDistance(a: SqlGeometry, b: SqlGeometry, maxMeters = Infinity): number {
  if (a.point && b.point) return getDistanceMeters(a.point, b.point);
  const isDeferred = isPointAndLine(a, b);
  if (!isDeferred && testRelation('intersects', a, b)) return 0;
  const meters = measureNearest(searchOutlines(a, b, maxMeters + touchMeters).candidates);
  return isDeferred && meters < touchMeters && testRelation('intersects', a, b) ? 0 : meters;
}

export function isWithinDistance(a: SqlGeometry, b: SqlGeometry, meters: number): boolean {
  if (a.point && b.point) return getDistanceMeters(a.point, b.point) <= meters;
  if (meters < touchMeters) return getMinDistance(a, b) <= meters;
  if (locateWhole(a, b) === 'interior' || locateWhole(b, a) === 'interior') return true;
  const search = searchOutlines(a, b, meters);
  if (search.maxMeters < meters || measureNearest(search.candidates) <= meters) return true;
  return !isPointAndLine(a, b) && testRelation('intersects', a, b);
}
