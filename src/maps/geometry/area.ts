import Flatbush from 'flatbush';
import type { Geometry, Position } from 'geojson';
import { createArgumentError } from '../errors.js';
import type { Bounds, LonLat } from '../types.js';
import { createCircle, DistanceThreshold, getDistanceMeters } from './distance.js';
import { maxRadiusMeters, radiansPerDegree } from './ellipsoid.js';
import { getLatitudeScale } from './mercator.js';
import { crossesRay, getCrossingFraction, interpolate, isInsideRings } from './planar.js';
import {
  getExtent,
  getPaths,
  getPolygons,
  getRadiusMeters,
  getValidShapes,
  isValidPosition,
  mapPositions,
  type Shape,
} from './shapes.js';

/** A point this close to a boundary is on it. It exceeds the error of a round trip through a projection. */
const toleranceMeters = 0.001;
const minMetersPerDegree = 110_500;
/** About 10 cm: beyond `toleranceMeters`, and less than any real gap between polygons. */
const probeDegrees = 1e-6;
const maxSamplesPerEdge = 32;

const getSegmentBounds = (a: Position, b: Position): Bounds => [
  Math.min(a[0]!, b[0]!),
  Math.min(a[1]!, b[1]!),
  Math.max(a[0]!, b[0]!),
  Math.max(a[1]!, b[1]!),
];

function createIndex(boxes: Bounds[]): Flatbush {
  const index = new Flatbush(boxes.length);
  for (const box of boxes) index.add(...box);
  index.finish();
  return index;
}

interface Edge {
  start: Position;
  end: Position;
  /** The index of the polygon that the edge encloses; -1 for lines and points. */
  polygon: number;
  isFirst: boolean;
}

/** The region within `meters` of some geometries. An R-tree of their edges keeps tests fast for any number of them. */
export class Area {
  readonly bounds: Bounds;
  /** The valid parts of the given geometries, with circles as polygons. */
  readonly geometries: Shape[];
  /** Called by `intersects` for each geometry that is missing, malformed or not in degrees. */
  onInvalidGeometry?: () => void;
  readonly #edges: Edge[] = [];
  readonly #edgeIndex: Flatbush;
  readonly #polygonBoxes: Bounds[] = [];
  readonly #polygonIndex?: Flatbush;
  readonly #threshold: DistanceThreshold;

  constructor(
    geometries: Geometry[],
    readonly meters = 0,
  ) {
    this.geometries = geometries.flatMap(getValidShapes).map((shape) => {
      const radius = getRadiusMeters(shape);
      return radius ? createCircle(shape.coordinates as Position, radius) : shape;
    });
    for (const shape of this.geometries) {
      if (!shape.type.endsWith('Polygon')) this.#addEdges(getPaths(shape), -1);
      for (const rings of getPolygons(shape)) {
        const box = getExtent(rings);
        if (box) this.#addEdges(rings, this.#polygonBoxes.push(box) - 1);
      }
    }
    if (!this.#edges.length)
      throw createArgumentError(
        'That area has no valid geometry: it is empty, or not in degrees of longitude and latitude.',
      );
    this.#edgeIndex = createIndex(
      this.#edges.map(({ start, end }) => getSegmentBounds(start, end)),
    );
    if (this.#polygonBoxes.length) this.#polygonIndex = createIndex(this.#polygonBoxes);
    this.#threshold = new DistanceThreshold(meters + toleranceMeters);
    const { minX, minY, maxX, maxY } = this.#edgeIndex;
    this.bounds = expandBox([minX, minY, maxX, maxY], this.#threshold.meters);
  }

  /** Whether the area is more than points and lines, which other points and lines seldom touch. */
  get hasSurface(): boolean {
    return this.#polygonIndex !== undefined || this.meters > 0;
  }

  /** Longitudes that differ by whole turns are the same, so either side may cross the antimeridian. */
  intersects(geometry: Geometry | null): boolean {
    if (geometry?.type === 'Point' && isValidPosition(geometry.coordinates)) {
      const radius = getRadiusMeters(geometry);
      if (!radius) return this.#includesPoint(geometry.coordinates);
      const threshold = new DistanceThreshold(this.#threshold.meters + radius);
      return this.#includesPoint(geometry.coordinates, threshold, expandBox(this.bounds, radius));
    }
    const shapes = getValidShapes(geometry);
    if (!shapes.length) this.onInvalidGeometry?.();
    return shapes.some((shape) =>
      this.#alignShape(shape).some((copy) => this.#intersectsShape(copy)),
    );
  }

  /** Whether no part of `geometry` is outside. With `meters`, edges are tested at sample points. */
  contains(geometry: Geometry | null): boolean {
    return getValidShapes(geometry).every((original) => {
      const radius = getRadiusMeters(original);
      const shape = radius ? createCircle(original.coordinates as Position, radius) : original;
      if (this.#containsExtent(shape)) return true;
      return (
        getPaths(shape).every((path) =>
          path.every(
            (start, index) =>
              this.#includesPoint(start) && this.#containsEdge(start, path[index + 1]),
          ),
        ) && !this.#alignShape(shape).some((copy) => this.#hasGapInside(copy))
      );
    });
  }

  /** Whether the area covers all, part or none of a small box. An uncertain case is `part`. */
  classifyBox([west, south, east, north]: Bounds): 'all' | 'part' | 'none' {
    const middle = [(west + east) / 2, (south + north) / 2];
    // The distance to a corner, with a margin for the earth's curvature.
    const radius = 1.05 * getDistanceMeters(middle, [east, north]);
    const isNear = (meters: number) =>
      this.#isNearEdge(middle, middle, new DistanceThreshold(meters));
    if (this.meters > radius && isNear(this.meters - radius)) return 'all';
    if (this.#isInsidePolygon(middle)) return isNear(radius) ? 'part' : 'all';
    return isNear(this.#threshold.meters + radius) ? 'part' : 'none';
  }

  /** A fast test of containment that reads only the shape's extent. It may give false negatives. */
  #containsExtent(shape: Shape): boolean {
    const box = getExtent(getPaths(shape));
    if (!box) return true;
    const [west, south, east, north] = box;
    const corner = [west, south];
    if (this.#isInsidePolygon(corner) && !this.#edgeIndex.search(...box).length) return true;
    // No point of the bounding box is farther from its corner than this.
    const span = (east - west + north - south) * radiansPerDegree * maxRadiusMeters;
    return (
      this.meters > span &&
      this.#isNearEdge(corner, corner, new DistanceThreshold(this.meters - span))
    );
  }

  #addEdges(paths: Position[][], polygon: number) {
    for (const path of paths)
      for (const [index, start] of path.entries()) {
        const end = path[index + 1] ?? (polygon < 0 ? start : path[0]!);
        this.#edges.push({ start, end, polygon, isFirst: index === 0 });
      }
  }

  /** The copies of `shape`, shifted by whole turns, whose boxes overlap the area's. */
  #alignShape(shape: Shape): Shape[] {
    const [west, south, east, north] = this.bounds;
    const box = getExtent(getPaths(shape));
    const copies: Shape[] = [];
    if (!box || box[1] > north || box[3] < south) return copies;
    for (let turn = Math.ceil((west - box[2]) / 360); box[0] + 360 * turn <= east; turn++)
      copies.push(
        turn ? (mapPositions(shape, ([x = 0, y = 0]) => [x + 360 * turn, y]) as Shape) : shape,
      );
    return copies;
  }

  #includesPoint(position: Position, threshold = this.#threshold, bounds = this.bounds): boolean {
    const [x, y] = position as LonLat;
    const [west, south, east, north] = bounds;
    if (y < south || y > north) return false;
    for (let turn = Math.ceil((west - x) / 360); x + 360 * turn <= east; turn++) {
      const point = [x + 360 * turn, y];
      if (this.#isInsidePolygon(point) || this.#isNearEdge(point, point, threshold)) return true;
    }
    return false;
  }

  #intersectsShape(shape: Shape): boolean {
    const paths = getPaths(shape);
    if (paths.some(([first]) => first && this.#isInsidePolygon(first))) return true;
    const isRing = shape.type.endsWith('Polygon');
    const isNear = (path: Position[]) =>
      path.some((start, index) =>
        this.#isNearEdge(start, path[index + 1] ?? (isRing ? path[0]! : start)),
      );
    // If no edges meet, each path of the area is wholly inside the shape or wholly outside.
    return paths.some(isNear) || this.#enclosesPathStart(shape, (start) => [start]);
  }

  /** Whether a polygon whose outline is inside the area encloses a hole of the area. */
  #hasGapInside(shape: Shape): boolean {
    return this.#enclosesPathStart(shape, (start, end) => {
      const [x, y] = interpolate(start, end, 0.5) as LonLat;
      const offset = probeDegrees + (1.02 * this.meters) / minMetersPerDegree;
      const probes = [-offset, offset].flatMap((step) => [
        [x + step / getLatitudeScale(y), y],
        [x, y + step],
      ]);
      return probes.filter((probe) => !this.#includesPoint(probe));
    });
  }

  /** Whether `shape` encloses one of the points that `getPoints` derives from a path's first edge. */
  #enclosesPathStart(
    shape: Shape,
    getPoints: (start: Position, end: Position) => Position[],
  ): boolean {
    return getPolygons(shape).some((rings) => {
      const box = getExtent(rings);
      return (
        box &&
        this.#edgeIndex
          .search(...box, (index) => this.#edges[index]!.isFirst)
          .some((index) => {
            const { start, end } = this.#edges[index]!;
            return getPoints(start, end).some((point) => isInsideRings(point, rings));
          })
      );
    });
  }

  /** Splits the edge where it may leave the area, and tests the middle of each piece. */
  #containsEdge(start: Position, end?: Position): boolean {
    if (!end) return true;
    const fractions = [0, 1];
    if (this.meters) {
      const samples = Math.min(
        (4 * getDistanceMeters(start, end)) / this.meters,
        maxSamplesPerEdge,
      );
      for (let index = 1; index < samples; index++) fractions.push(index / samples);
    } else {
      for (const copy of this.#alignShape({ type: 'LineString', coordinates: [start, end] })) {
        const [a, b] = copy.coordinates as [Position, Position];
        for (const index of this.#edgeIndex.search(...getSegmentBounds(a, b))) {
          const edge = this.#edges[index]!;
          const fraction = getCrossingFraction(a, b, edge.start, edge.end);
          if (fraction > 0 && fraction < 1) fractions.push(fraction);
        }
      }
    }
    return fractions
      .sort((a, b) => a - b)
      .every(
        (fraction, index) =>
          !index ||
          this.#includesPoint(interpolate(start, end, (fraction + fractions[index - 1]!) / 2)),
      );
  }

  #isNearEdge(a: Position, b: Position, threshold = this.#threshold): boolean {
    let isNear = false;
    this.#edgeIndex.search(...expandBox(getSegmentBounds(a, b), threshold.meters), (index) => {
      const { start, end } = this.#edges[index]!;
      isNear ||= threshold.includesSegments(a, b, start, end);
      return false;
    });
    return isNear;
  }

  /** A point is inside a polygon when a ray from it crosses an odd number of its edges, holes' included. */
  #isInsidePolygon(point: Position): boolean {
    const [x, y] = point as LonLat;
    return !!this.#polygonIndex?.search(x, y, x, y).some((polygon) => {
      let isInside = false;
      this.#edgeIndex.search(x, y, this.#polygonBoxes[polygon]![2], y, (index) => {
        const edge = this.#edges[index]!;
        if (edge.polygon === polygon && crossesRay(edge.start, edge.end, point))
          isInside = !isInside;
        return false;
      });
      return isInside;
    });
  }
}

/** A box that contains every point within `meters` of the given box. */
export function expandBox([west, south, east, north]: Bounds, meters: number): Bounds {
  const y = meters / minMetersPerDegree;
  const x = Math.min(180, y / getLatitudeScale(Math.min(90, Math.max(-south, north) + y)));
  return [west - x, Math.max(south - y, -90), east + x, Math.min(north + y, 90)];
}
