import type { GeoJSON, Geometry, GeometryCollection, Point, Polygon, Position } from 'geojson';
import type { Bounds, LonLat, MapFeature } from '../types.js';

export type Shape = Exclude<Geometry, GeometryCollection>;

export function getFeatures(data: GeoJSON<Geometry | null>): MapFeature[] {
  if (!data) return [];
  if (data.type === 'FeatureCollection')
    return data.features.every(Boolean) ? data.features : data.features.filter(Boolean);
  return [data.type === 'Feature' ? data : { type: 'Feature', geometry: data, properties: {} }];
}

/** How deeply each type nests its positions. */
const positionDepths: Record<string, number | undefined> = {
  Point: 0,
  MultiPoint: 1,
  LineString: 1,
  MultiLineString: 2,
  Polygon: 2,
  MultiPolygon: 3,
};
/** Maps repeat the world, so a longitude may be a few turns past ±180. */
const maxLongitude = 1260;
/** Projections and exports round a pole to slightly more than 90. */
const maxLatitude = 90.0001;

const isPosition = (value: unknown): value is Position =>
  Array.isArray(value) && Number.isFinite(value[0]) && Number.isFinite(value[1]);

/** Whether `value` is a longitude and a latitude in degrees. */
export const isValidPosition = (value: unknown): boolean =>
  isPosition(value) && Math.abs(value[0]!) <= maxLongitude && Math.abs(value[1]!) <= maxLatitude;

function everyPosition(nested: unknown, depth: number, test: (value: unknown) => boolean): boolean {
  if (!depth) return test(nested);
  if (!Array.isArray(nested)) return false;
  for (const item of nested) if (!everyPosition(item, depth - 1, test)) return false;
  return true;
}

function collectShapes(geometry: Geometry | null, test: (value: unknown) => boolean): Shape[] {
  if (!geometry) return [];
  if (geometry.type === 'GeometryCollection')
    return Array.isArray(geometry.geometries)
      ? geometry.geometries.flatMap((part) => collectShapes(part, test))
      : [];
  const depth = positionDepths[geometry.type];
  const isValid = depth !== undefined && everyPosition(geometry.coordinates, depth, test);
  return isValid && geometry.coordinates.length ? [geometry] : [];
}

/** The parts of a geometry, with collections flattened and malformed or empty parts omitted. */
export const getShapes = (geometry: Geometry | null) => collectShapes(geometry, isPosition);

/** As `getShapes`, and also omits parts whose coordinates cannot be degrees. */
export const getValidShapes = (geometry: Geometry | null) =>
  collectShapes(geometry, isValidPosition);

/** The rings of each polygon in `shape`. */
export function getPolygons(shape: Shape): Position[][][] {
  if (shape.type === 'MultiPolygon') return shape.coordinates;
  return shape.type === 'Polygon' ? [shape.coordinates] : [];
}

/** GeoJSON has no circle, so an adapter represents one as its center with this foreign member. */
export type Circle = Point & { radiusMeters: number };

export const getRadiusMeters = (shape: Shape): number =>
  (shape.type === 'Point' && (shape as Partial<Circle>).radiusMeters) || 0;

/** Each line and ring of a shape. A point is a path of one position. */
export function getPaths({ type, coordinates }: Shape): Position[][] {
  if (type === 'Point') return coordinates.length ? [[coordinates]] : [];
  if (type === 'MultiPoint') return coordinates.map((position) => [position]);
  if (type === 'LineString') return [coordinates];
  return type === 'MultiPolygon' ? coordinates.flat() : coordinates;
}

function extendBounds(bounds: Bounds, x: number, y: number): void {
  bounds[0] = Math.min(bounds[0], x);
  bounds[1] = Math.min(bounds[1], y);
  bounds[2] = Math.max(bounds[2], x);
  bounds[3] = Math.max(bounds[3], y);
}

/** The bounding box of `paths`, with no wrapping of longitudes. */
export function getExtent(paths: Iterable<Position[]>): Bounds | undefined {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const path of paths)
    for (const position of path) {
      west = Math.min(west, position[0]!);
      east = Math.max(east, position[0]!);
      south = Math.min(south, position[1]!);
      north = Math.max(north, position[1]!);
    }
  return west <= east ? [west, south, east, north] : undefined;
}

/** Accumulates the bounds of valid geometries. */
export class BoundsBuilder {
  readonly #extent: Bounds = [Infinity, Infinity, -Infinity, -Infinity];
  /** The extent with the paths of the western hemisphere moved east by 360°. */
  readonly #shiftedExtent: Bounds = [...this.#extent];

  add(geometry: Geometry | null): void {
    for (const shape of getValidShapes(geometry))
      for (const path of getPaths(shape)) {
        const shift = (path[0]?.[0] ?? 0) < 0 ? 360 : 0;
        for (const position of path) {
          extendBounds(this.#extent, position[0]!, position[1]!);
          extendBounds(this.#shiftedExtent, position[0]! + shift, position[1]!);
        }
      }
  }

  /** If the geometries straddle the antimeridian, `east` exceeds 180. */
  get bounds(): Bounds | undefined {
    const [extent, shifted] = [this.#extent, this.#shiftedExtent];
    if (extent[0] > extent[2]) return undefined;
    return extent[2] - extent[0] > 180 && shifted[2] - shifted[0] < 180 ? shifted : extent;
  }
}

export function getFeatureBounds(
  features: readonly Pick<MapFeature, 'geometry'>[],
): Bounds | undefined {
  const builder = new BoundsBuilder();
  for (const { geometry } of features) builder.add(geometry);
  return builder.bounds;
}

/** The multiple of 360 to add to `longitude` to bring it within 180° of `reference`. */
export const getWrapOffset = (longitude: number, reference = 0) =>
  Math.abs(reference - longitude) <= 180 ? 0 : 360 * Math.round((reference - longitude) / 360);

/** Wraps the longitude to the range from -180 to 180. */
export const wrapPosition = ([x = 0, y = 0]: Position): LonLat => [x + getWrapOffset(x), y];

/** Projects bounds with `convert`. It samples a grid, because the edges may curve between the corners. */
export function projectBounds(
  [left = 0, bottom = 0, right = 0, top = 0]: number[],
  convert: (from: Position) => Position,
): Bounds {
  const fractions = [0, 0.25, 0.5, 0.75, 1];
  const grid = fractions.flatMap((x) =>
    fractions.map((y) => convert([left + (right - left) * x, bottom + (top - bottom) * y])),
  );
  return getExtent([grid.filter((position) => position.every(Number.isFinite))]) ?? [0, 0, 0, 0];
}

export function boundsToPolygon([west, south, east, north]: Bounds): Polygon {
  const corners = [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
    [west, south],
  ];
  return { type: 'Polygon', coordinates: [corners] };
}

export function mapPositions(geometry: Geometry, convert: (from: Position) => Position): Geometry {
  if (geometry.type === 'GeometryCollection')
    return {
      ...geometry,
      geometries: geometry.geometries.map((part) => mapPositions(part, convert)),
    };
  const convertNested = (nested: unknown[]): unknown[] =>
    typeof nested[0] === 'number'
      ? convert(nested as Position)
      : (nested as unknown[][]).map(convertNested);
  return { type: geometry.type, coordinates: convertNested(geometry.coordinates) } as Shape;
}
