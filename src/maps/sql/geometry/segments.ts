import type { Position } from 'geojson';
import {
  maxRadiusMeters,
  radiansPerDegree,
  toVector,
  type Vector,
} from '../../geometry/ellipsoid.js';
import { interpolate } from '../../geometry/planar.js';
import { getPaths, type Shape } from '../../geometry/shapes.js';

/** Consecutive vertices of a path, and a sphere that contains the edges between them. */
export interface SegmentBlock {
  positions: Position[];
  vectors: Vector[];
  center: Vector;
  radiusMeters: number;
  /** An upper bound of the gap between any of its edges and that edge's chord. */
  sagMeters: number;
}

const edgesPerBlock = 16;
const maxEdgeDegrees = 0.25;

const getSpanDegrees = (a: Position, b: Position) =>
  Math.abs(b[0]! - a[0]!) + Math.abs(b[1]! - a[1]!);

/** Adds vertices, linearly in longitude and latitude, until no edge spans more than `maxDegrees`. */
export function densifyPath(path: Position[], maxDegrees: number): Position[] {
  const dense: Position[] = [];
  for (const end of path) {
    const start = dense.at(-1) ?? end;
    const count = Math.ceil(getSpanDegrees(start, end) / maxDegrees);
    for (let index = 1; index < count; index++) dense.push(interpolate(start, end, index / count));
    dense.push(end);
  }
  return dense;
}

export function getVectorDistance(a: Vector, b: Vector): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

function createBlock(positions: Position[]): SegmentBlock {
  const vectors = positions.map(toVector);
  const center = vectors[vectors.length >> 1]!;
  let [radiusMeters, maxDegrees] = [0, 0];
  for (let index = 0; index < positions.length; index++) {
    radiusMeters = Math.max(radiusMeters, getVectorDistance(center, vectors[index]!));
    if (index)
      maxDegrees = Math.max(maxDegrees, getSpanDegrees(positions[index - 1]!, positions[index]!));
  }
  const sagMeters = (maxRadiusMeters * (maxDegrees * radiansPerDegree) ** 2) / 8;
  return { positions, vectors, center, radiusMeters: radiusMeters + sagMeters, sagMeters };
}

/** `shapes` must have no jumps in longitude. */
export function createSegmentBlocks(shapes: Shape[]): SegmentBlock[] {
  const blocks: SegmentBlock[] = [];
  for (const shape of shapes)
    for (const given of getPaths(shape)) {
      if (!given.length) continue;
      const closed = shape.type.endsWith('Polygon') ? [...given, given[0]!] : given;
      const path = densifyPath(closed, maxEdgeDegrees);
      for (let start = 0; start === 0 || start < path.length - 1; start += edgesPerBlock)
        blocks.push(createBlock(path.slice(start, start + edgesPerBlock + 1)));
    }
  return blocks;
}
