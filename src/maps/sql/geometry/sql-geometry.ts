import type { Position } from 'geojson';
import { getExtent, getPaths, wrapPosition, type Shape } from '../../geometry/shapes.js';
import type { Bounds } from '../../types.js';
import { packShapes, readFlatShapes, unpackShapes, type FlatShape } from '../packed-geometry.js';
import { cutAtAntimeridian, isJump, unwrapShape } from './antimeridian.js';
import { toShapes, unionAll, type PlanarGeometry } from './jsts.js';
import { PolygonLocator } from './polygon-locator.js';
import { toValidGeometry, type Topology } from './repair.js';
import { createSegmentBlocks, type SegmentBlock } from './segments.js';

interface Outline {
  /** With longitudes from -180 to 180, and no jumps. */
  flatShapes: FlatShape[];
  bounds: Bounds;
  isCut: boolean;
}

/** Undefined when the shapes cross the antimeridian. */
function getPlainBounds(shapes: FlatShape[]): Bounds | undefined {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  const paths = shapes.flatMap(({ parts }) => parts.flat());
  for (const path of paths)
    for (let index = 0; index < path.length; index += 2) {
      const x = path[index]!;
      const y = path[index + 1]!;
      if (x < west) west = x;
      if (x > east) east = x;
      if (y < south) south = y;
      if (y > north) north = y;
    }
  const hasJump = (path: Float64Array) =>
    path.some((x, index) => index > 0 && index % 2 === 0 && isJump(path[index - 2]!, x));
  const isCrossing = west < -180 || east > 180 || (east - west > 180 && paths.some(hasJump));
  return isCrossing ? undefined : [west, south, east, north];
}

/** A geometry value in a query. Each derived form is computed on first use. */
export class SqlGeometry {
  /** Set for a single point. Its longitude is from -180 to 180. */
  readonly point: Position | undefined;
  #packed?: Float64Array;
  #shapes?: Shape[];
  #outline?: Outline;
  #topology?: Topology;
  #locators?: PolygonLocator[];
  #segmentBlocks?: SegmentBlock[];

  private constructor(
    point: Position | undefined,
    packed?: Float64Array,
    /** Identifies the geometry in its `GeometryStore`. */
    readonly handle?: number,
    private readonly onRepair?: () => void,
  ) {
    this.point = point;
    this.#packed = packed;
  }

  static fromPoint(x: number, y: number): SqlGeometry {
    return new SqlGeometry(x >= -180 && x <= 180 ? [x, y] : wrapPosition([x, y]));
  }

  static fromPacked(packed: Float64Array, handle: number, onRepair: () => void): SqlGeometry {
    return new SqlGeometry(undefined, packed, handle, onRepair);
  }

  static fromShapes(shapes: Shape[]): SqlGeometry {
    const [first] = shapes;
    if (shapes.length === 1 && first?.type === 'Point')
      return SqlGeometry.fromPoint(first.coordinates[0]!, first.coordinates[1]!);
    return new SqlGeometry(undefined, packShapes(shapes));
  }

  get packed(): Float64Array {
    return (this.#packed ??= packShapes(this.shapes));
  }

  /** As given: possibly invalid, or across the antimeridian. */
  get shapes(): Shape[] {
    if (this.point) return [{ type: 'Point', coordinates: this.point }];
    return (this.#shapes ??= unpackShapes(this.packed));
  }

  /** As given if that is valid, and otherwise repaired. */
  get validShapes(): Shape[] {
    const hasPolygon = this.shapes.some(({ type }) => type.endsWith('Polygon'));
    return hasPolygon && this.isRepaired ? toShapes(this.planar) : this.shapes;
  }

  /** Whether the geometry consists of lines. */
  get isLinear(): boolean {
    const isLine = ({ type }: FlatShape) => type === 'LineString' || type === 'MultiLineString';
    return !this.point && this.#getOutline().flatShapes.every(isLine);
  }

  /** Each line, ring or list of points, as x, y, x, y, with longitudes from -180 to 180. */
  get paths(): Float64Array[] {
    return this.#getOutline().flatShapes.flatMap(({ parts }) => parts.flat());
  }

  get isEmpty(): boolean {
    return !this.point && !(this.bounds[0] <= this.bounds[2]);
  }

  /** The bounding box of `planar`. */
  get bounds(): Bounds {
    const { point } = this;
    return point ? [point[0]!, point[1]!, point[0]!, point[1]!] : this.#getOutline().bounds;
  }

  /** Valid, and cut at the antimeridian. */
  get planar(): PlanarGeometry {
    return this.#getTopology().geometry;
  }

  get isRepaired(): boolean {
    return this.#getTopology().isRepaired;
  }

  /** One for each polygon, or undefined unless the geometry consists of polygons. */
  get locators(): PolygonLocator[] | undefined {
    if (this.#locators || this.point) return this.#locators;
    const { flatShapes } = this.#getOutline();
    if (!flatShapes.every(({ type }) => type.endsWith('Polygon'))) return undefined;
    const polygons = flatShapes.flatMap(({ parts }) => parts);
    return (this.#locators = polygons.map((rings) => new PolygonLocator(rings)));
  }

  get segmentBlocks(): SegmentBlock[] {
    return (this.#segmentBlocks ??= createSegmentBlocks(
      this.point ? this.shapes : this.shapes.map(unwrapShape),
    ));
  }

  #getOutline(): Outline {
    if (this.#outline) return this.#outline;
    const flatShapes = readFlatShapes(this.packed);
    const bounds = getPlainBounds(flatShapes);
    if (bounds) return (this.#outline = { flatShapes, bounds, isCut: false });
    const shapes = toShapes(this.#getTopology(true).geometry);
    return (this.#outline = {
      flatShapes: readFlatShapes(packShapes(shapes)),
      bounds: getExtent(shapes.flatMap(getPaths)) ?? [Infinity, Infinity, -Infinity, -Infinity],
      isCut: true,
    });
  }

  #getTopology(isCut = !this.point && this.#getOutline().isCut): Topology {
    if (this.#topology) return this.#topology;
    const members = this.shapes.map((shape) => toValidGeometry(isCut ? unwrapShape(shape) : shape));
    const geometries = members.map(({ geometry }) =>
      isCut ? cutAtAntimeridian(geometry) : geometry,
    );
    const isRepaired = members.some((member) => member.isRepaired);
    if (isRepaired) this.onRepair?.();
    const geometry = geometries.length === 1 ? geometries[0]! : unionAll(geometries);
    return (this.#topology = { geometry, isRepaired });
  }
}
