import { arcgisToGeoJSON, geojsonToArcGIS } from '@terraformer/arcgis';
import type { GeoJSON, Geometry } from 'geojson';
import type { NewResource } from '../../conversation/types.js';
import { AssistantError } from '../../utils/errors.js';
import { isRecord } from '../../utils/json.js';
import { resultToGeoJson } from '../results/result-features.js';
import type { StoredResult } from '../results/types.js';
import { fromMercator, isMercator } from './mercator.js';
import { getExtent, getPaths, getShapes, mapPositions } from './shapes.js';

const resourceKinds: Record<string, string | undefined> = {
  Point: 'point',
  LineString: 'polyline',
  MultiLineString: 'polyline',
  Polygon: 'polygon',
  MultiPolygon: 'polygon',
};

export const isSpatial = ({ kind }: Pick<NewResource, 'kind'>) =>
  ['point', 'multipoint', 'polyline', 'polygon', 'extent', 'geojson', 'result'].includes(kind);

export const toArcgis = (geometry: Geometry): object => geojsonToArcGIS(geometry);

/** ArcGIS geometry JSON, in WGS 84 or Web Mercator, as GeoJSON. */
export function fromArcgis({ spatialReference, ...shape }: Record<string, unknown>): Geometry {
  const geometry = arcgisToGeoJSON(shape) as Geometry;
  if (!geometry?.type)
    throw new AssistantError(
      'bad-arguments',
      `Expected ArcGIS geometry JSON, but its keys are: ${Object.keys(shape).join(', ') || 'none'}.`,
    );

  const code =
    isRecord(spatialReference) && (spatialReference.wkid ?? spatialReference.latestWkid ?? 'WKT');
  if (code === 4326) return geometry;
  if (isMercator(code)) return mapPositions(geometry, fromMercator);
  if (code) {
    throw new AssistantError(
      'bad-arguments',
      `The geometry is in spatial reference ${String(code)}. Share it in WGS 84 (4326) or Web Mercator (3857).`,
    );
  }
  // Without a spatial reference, coordinates outside the range of degrees are assumed to be Web Mercator.
  const isProjected = getExtent(getShapes(geometry).flatMap(getPaths))?.some(
    (value) => Math.abs(value) > 360,
  );
  return isProjected ? mapPositions(geometry, fromMercator) : geometry;
}

export function geoJsonToResource(
  data: GeoJSON<Geometry | null>,
  description: string,
): NewResource {
  const geometry = data?.type === 'Feature' ? data.geometry : data;
  const kind = geometry && resourceKinds[geometry.type];
  if (!kind) return { kind: 'geojson', description, payload: data };
  const attributes = data?.type === 'Feature' ? data.properties : null;
  const hasAttributes = Object.keys(attributes ?? {}).length > 0;
  const payload = { ...toArcgis(geometry as Geometry), ...(hasAttributes && { attributes }) };
  return { kind, description, payload };
}

export function resourceToGeoJson({
  kind,
  payload,
}: Pick<NewResource, 'kind' | 'payload'>): GeoJSON<Geometry | null> {
  if (!isSpatial({ kind }) || !isRecord(payload))
    throw new AssistantError('bad-arguments', `A resource of kind "${kind}" contains no geometry.`);
  if (kind === 'result') return resultToGeoJson(payload as unknown as StoredResult);
  if (kind === 'geojson' || 'coordinates' in payload) return payload as unknown as GeoJSON;
  // Apps may also share instances of the ArcGIS geometry classes.
  if (typeof payload.toJSON === 'function') return fromArcgis(payload.toJSON());
  const { attributes, ...shape } = payload;
  const geometry = fromArcgis(shape);
  return isRecord(attributes) ? { type: 'Feature', geometry, properties: attributes } : geometry;
}
