import type { Feature, GeoJSON, Geometry } from 'geojson';
import type { NewResource } from '../../src/conversation/types.js';
import { isRecord, toText } from '../../src/utils/json.js';
import { geoJsonToResource } from '../../src/maps/index.js';
import { InputError } from './input-error.js';

/** The minimum array length at each nesting level above a position. */
const minLengthsByGeometryType = new Map<unknown, number[]>([
  ['Point', []],
  ['MultiPoint', [0]],
  ['LineString', [2]],
  ['MultiLineString', [0, 2]],
  ['Polygon', [0, 3]],
  ['MultiPolygon', [0, 1, 3]],
]);

const maxCollectionDepth = 8;

/** Matches geographic CRSs whose datum is within a few meters of WGS 84. */
const geographicCrsPattern =
  /CRS:?84|\b(4326|4979|4269|4258|4283|7844|4674|6668|4490|4617|4167)\b/i;

const createGeoJsonError = (path: string) =>
  new InputError('attachBadGeoJson', { path: `"${path}"` });

/** Exporters write a missing geometry as empty `coordinates`, which RFC 7946 allows. */
const isEmptyGeometry = (geometry: unknown) =>
  isRecord(geometry) && Array.isArray(geometry.coordinates) && !geometry.coordinates.length;

/** Detects GeoJSON by content, since many such files are named `.json`. */
export function isGeoJson(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { type } = value;
  if (type === 'FeatureCollection') return 'features' in value;
  if (type === 'GeometryCollection') return 'geometries' in value;
  return type === 'Feature'
    ? 'geometry' in value
    : minLengthsByGeometryType.has(type) && 'coordinates' in value;
}

function validateCoordinates(value: unknown, minLengths: number[], path: string, level = 0) {
  if (!Array.isArray(value) || value.length < (minLengths[level] ?? 2))
    throw createGeoJsonError(path);
  if (level < minLengths.length) {
    for (const child of value) validateCoordinates(child, minLengths, path, level + 1);
    return;
  }
  if (!Number.isFinite(value[0]) || !Number.isFinite(value[1])) throw createGeoJsonError(path);
  // Longitudes exceed 180 across the antimeridian, and rounded latitudes can slightly exceed 90.
  if (Math.abs(value[0]) > 360 || Math.abs(value[1]) > 90.001)
    throw new InputError('attachProjected');
}

function validateGeometry(geometry: unknown, path: string, depth = 0) {
  const { type, coordinates, geometries } = isRecord(geometry)
    ? geometry
    : ({} as Record<string, unknown>);
  const minLengths = minLengthsByGeometryType.get(type);
  if (minLengths && isEmptyGeometry(geometry)) return;
  if (minLengths) return validateCoordinates(coordinates, minLengths, `${path}coordinates`);
  if (type !== 'GeometryCollection') throw createGeoJsonError(`${path}type`);
  if (!Array.isArray(geometries) || depth > maxCollectionDepth)
    throw createGeoJsonError(`${path}geometries`);
  for (const [index, child] of geometries.entries())
    validateGeometry(child, `${path}geometries[${index}].`, depth + 1);
}

function validateFeature(feature: unknown, path: string): Feature<Geometry | null> {
  if (!isRecord(feature) || feature.type !== 'Feature') throw createGeoJsonError(`${path}type`);
  if (feature.geometry) validateGeometry(feature.geometry, `${path}geometry.`);
  return feature as unknown as Feature;
}

function extractFeatures(value: unknown): Feature<Geometry | null>[] {
  if (!isRecord(value)) throw createGeoJsonError('type');
  if (value.crs && !geographicCrsPattern.test(toText(value.crs)))
    throw new InputError('attachProjected');
  if (value.type === 'Feature') return [validateFeature(value, '')];
  if (value.type !== 'FeatureCollection') {
    validateGeometry(value, '');
    return [{ type: 'Feature', geometry: value as unknown as Geometry, properties: null }];
  }
  if (!Array.isArray(value.features)) throw createGeoJsonError('features');
  return value.features.map((feature, index) => validateFeature(feature, `features[${index}].`));
}

/** Validates a parsed file and converts it to a resource, whose description has no coordinates or values. */
export async function readGeoJson(value: unknown, name: string): Promise<NewResource> {
  const features = extractFeatures(value);
  const [firstFeature] = features;
  if (!firstFeature || features.every(({ geometry }) => isEmptyGeometry(geometry)))
    throw new InputError('attachNoFeatures');

  const subject = `The attached file ${name}`;
  const fields = new Set(features.flatMap(({ properties }) => Object.keys(properties ?? {})));
  const fieldList = [...fields].join(', ').replace(/^(.{400}).+/s, '$1…');
  const fieldSentence = fieldList && ` Fields: ${fieldList}.`;
  if (features.length === 1 && firstFeature.geometry) {
    const resource = await geoJsonToResource(
      firstFeature,
      `${subject}: one ${firstFeature.geometry.type}.${fieldSentence}`,
    );
    if (resource.kind !== 'geojson') return resource;
  }
  const types = new Set(features.map(({ geometry }) => geometry?.type ?? 'no geometry'));
  const description = `${subject}: ${features.length} features (${[...types].join(', ')}).`;
  return geoJsonToResource(value as GeoJSON, description + fieldSentence);
}
