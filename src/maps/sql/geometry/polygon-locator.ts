import type { Bounds } from '../../types.js';

export type Location = 'interior' | 'boundary' | 'exterior';

/** Consecutive edges of a ring, and their box. */
interface Chain {
  ring: Float64Array;
  /** The offsets of the first and the last position. */
  start: number;
  end: number;
  west: number;
  south: number;
  east: number;
  north: number;
}

function createChain(ring: Float64Array, start: number, end: number): Chain {
  let west = ring[start]!;
  let east = west;
  let south = ring[start + 1]!;
  let north = south;
  for (let offset = start + 2; offset <= end; offset += 2) {
    west = Math.min(west, ring[offset]!);
    east = Math.max(east, ring[offset]!);
    south = Math.min(south, ring[offset + 1]!);
    north = Math.max(north, ring[offset + 1]!);
  }
  return { ring, start, end, west, south, east, north };
}

function closeRing(ring: Float64Array): Float64Array {
  if (ring[0] === ring.at(-2) && ring[1] === ring.at(-1)) return ring;
  const closed = new Float64Array(ring.length + 2);
  closed.set(ring);
  closed.set(ring.subarray(0, 2), ring.length);
  return closed;
}

/**
 * Locates points in one polygon by the even-odd rule, in about √n steps for n edges. It reads packed
 * coordinates, because building a JSTS geometry would take longer than the whole join.
 */
export class PolygonLocator {
  readonly #chains: Chain[] = [];

  constructor(rings: readonly Float64Array[]) {
    for (const given of rings) {
      const ring = closeRing(given);
      const step = 2 * Math.ceil(Math.sqrt(ring.length / 2));
      for (let start = 0; start < ring.length - 2; start += step)
        this.#chains.push(createChain(ring, start, Math.min(start + step, ring.length - 2)));
    }
  }

  /** Counts the edges that a ray toward the east crosses. */
  locate(x: number, y: number): Location {
    let isInside = false;
    for (const chain of this.#chains) {
      if (y < chain.south || y > chain.north || x > chain.east) continue;
      const { ring, start, end } = chain;
      if (x < chain.west) {
        if (ring[start + 1]! > y !== ring[end + 1]! > y) isInside = !isInside;
        continue;
      }
      for (let offset = start; offset < end; offset += 2) {
        const y1 = ring[offset + 1]! - y;
        const y2 = ring[offset + 3]! - y;
        if ((y1 > 0 && y2 > 0) || (y1 < 0 && y2 < 0)) continue;
        const x1 = ring[offset]! - x;
        const x2 = ring[offset + 2]! - x;
        const cross = x1 * y2 - x2 * y1;
        if (cross === 0 && x1 * x2 <= 0) return 'boundary';
        if (y1 > 0 !== y2 > 0 && cross > 0 === y2 > 0) isInside = !isInside;
      }
    }
    return isInside ? 'interior' : 'exterior';
  }

  /** Whether the bounding box of any edge overlaps `bounds`. If not, all of `bounds` has one location. */
  hasEdgeNear([west, south, east, north]: Bounds): boolean {
    for (const chain of this.#chains) {
      if (chain.east < west || chain.west > east || chain.north < south || chain.south > north)
        continue;
      const { ring, start, end } = chain;
      for (let offset = start; offset < end; offset += 2) {
        if (Math.max(ring[offset]!, ring[offset + 2]!) < west) continue;
        if (Math.min(ring[offset]!, ring[offset + 2]!) > east) continue;
        if (Math.max(ring[offset + 1]!, ring[offset + 3]!) < south) continue;
        if (Math.min(ring[offset + 1]!, ring[offset + 3]!) <= north) return true;
      }
    }
    return false;
  }
}
