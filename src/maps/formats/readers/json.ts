// GeoJSON and TopoJSON.
import type { GeoJSON, Geometry } from 'geojson';
import { feature as convertTopoJson } from 'topojson-client';
import type { Topology } from 'topojson-specification';
import { isRecord } from '../../../utils/json.js';
import { createFileError } from '../errors.js';
import { getBaseName } from '../file-names.js';
import { createTextDecoder } from '../worker/decode-text.js';
import { serveReader } from '../worker/serve-reader.js';
import {
  createFeature,
  wgs84,
  type SourceFeature,
  type SourceLayer,
} from '../worker/source-layer.js';

/** The `crs` member of the 2008 specification, which GDAL and GeoServer still write. */
function readLegacyCrs({ crs }: Record<string, unknown>): SourceLayer['crs'] {
  if (!isRecord(crs) || !isRecord(crs.properties)) return wgs84;
  const { name, code, href } = crs.properties;
  return [String(name ?? code ?? href)];
}

function toFeature(value: unknown, index: number): SourceFeature {
  if (!isRecord(value) || !('geometry' in value || 'properties' in value))
    throw createFileError(`features[${index}] is not a GeoJSON Feature.`);
  const { id, geometry, properties } = value;
  const feature = createFeature(geometry as Geometry, isRecord(properties) ? properties : {});
  if (typeof id === 'string' || typeof id === 'number') feature.id = id;
  return feature;
}

function listFeatures(data: GeoJSON): SourceFeature[] {
  if (data.type === 'FeatureCollection' && Array.isArray(data.features))
    return data.features.map(toFeature);
  if (data.type === 'Feature') return [toFeature(data, 0)];
  if ('coordinates' in data || 'geometries' in data) return [createFeature(data, {})];
  throw createFileError('The JSON is neither GeoJSON nor TopoJSON.');
}

serveReader(({ files: [{ name, bytes }], options }) => {
  const json: unknown = JSON.parse(createTextDecoder(options.encoding)(bytes));
  const root = isRecord(json) ? json : {};
  const createLayer = (layerName: string, data: object): SourceLayer => {
    const features = listFeatures(data as GeoJSON);
    const hasGeometry = features.some(({ geometry }) => geometry);
    return { name: layerName, features, crs: hasGeometry ? readLegacyCrs(root) : 'none' };
  };
  if (root.type !== 'Topology') return [createLayer(getBaseName(name), root)];
  const topology = json as Topology;
  return Object.entries(topology.objects).map(([objectName, object]) =>
    createLayer(objectName, convertTopoJson(topology, object)),
  );
});
