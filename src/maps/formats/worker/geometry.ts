import type { Geometry, Position } from 'geojson';

/** Returns undefined for a position that makes its geometry invalid. */
type PositionMapper = (position: Position) => Position | undefined;

/** Some writers quote their coordinates. */
const toNumber = (value: unknown) =>
  typeof value === 'number'
    ? value
    : typeof value === 'string' && value.trim()
      ? Number(value)
      : NaN;

/** Maps each element of `list`, omitting empty parts. Undefined if none remains or one is invalid. */
function mapParts<Part>(list: unknown, mapPart: (part: unknown) => Part | undefined) {
  if (!Array.isArray(list)) return undefined;
  const parts: Part[] = [];
  for (const element of list) {
    if (Array.isArray(element) && !element.length) continue;
    const part = mapPart(element);
    if (!part) return undefined;
    parts.push(part);
  }
  return parts.length ? parts : undefined;
}

/** Returns a function that copies a geometry through `mapPosition`, or gives null for an empty or malformed one. */
export function createGeometryMapper(mapPosition: PositionMapper) {
  function mapPoint(value: unknown): Position | undefined {
    if (!Array.isArray(value)) return undefined;
    const [x, y, z] = [toNumber(value[0]), toNumber(value[1]), toNumber(value[2])];
    if (!Number.isFinite(x) || !Number.isFinite(y)) return undefined;
    // RFC 7946 advises against a fourth element, such as a measure.
    return mapPosition(Number.isFinite(z) ? [x, y, z] : [x, y]);
  }

  function mapLine(value: unknown): Position[] | undefined {
    const line = mapParts(value, mapPoint);
    return line?.length === 1 ? [line[0]!, line[0]!] : line;
  }

  /** Closes the ring, and pads a collapsed one to the 4 positions that GeoJSON requires. */
  function mapRing(value: unknown): Position[] | undefined {
    const ring = mapParts(value, mapPoint);
    if (!ring) return undefined;
    const [first, last] = [ring[0]!, ring.at(-1)!];
    if (first[0] !== last[0] || first[1] !== last[1]) ring.push(first);
    while (ring.length < 4) ring.push(first);
    return ring;
  }

  const mapPolygon = (value: unknown) => mapParts(value, mapRing);
  const mappers = new Map<string, (value: unknown) => unknown>([
    ['Point', mapPoint],
    ['MultiPoint', (value) => mapParts(value, mapPoint)],
    ['LineString', mapLine],
    ['MultiLineString', (value) => mapParts(value, mapLine)],
    ['Polygon', mapPolygon],
    ['MultiPolygon', (value) => mapParts(value, mapPolygon)],
  ]);

  return function mapGeometry(geometry: Geometry | null | undefined): Geometry | null {
    if (!geometry) return null;
    if (geometry.type === 'GeometryCollection') {
      const geometries = mapParts(geometry.geometries, (part) => mapGeometry(part as Geometry));
      return geometries ? { type: geometry.type, geometries: geometries as Geometry[] } : null;
    }
    const coordinates = mappers.get(geometry.type)?.(geometry.coordinates);
    return coordinates ? ({ type: geometry.type, coordinates } as Geometry) : null;
  };
}

export function getFirstPosition(geometry: Geometry): Position {
  if (geometry.type === 'GeometryCollection') return getFirstPosition(geometry.geometries[0]!);
  let value: unknown[] = geometry.coordinates;
  while (Array.isArray(value[0])) value = value[0];
  return value as Position;
}

/** Longitudes reach 360 in data of the Pacific. The margin allows for rounding at the poles. */
export const isGeographic = (position: Position) =>
  Math.abs(position[0]!) <= 360 && Math.abs(position[1]!) <= 90.001;
