import { decompress as decompressZstd } from 'fzstd';
import type { Geometry } from 'geojson';
import { parquetMetadata, parquetReadObjects, parquetSchema, type FileMetaData } from 'hyparquet';
import { decompressBrotli } from 'hyparquet-compressors/src/brotli.js';
import { gunzip } from 'hyparquet-compressors/src/gzip.js';
import { decompressLz4, decompressLz4Raw } from 'hyparquet-compressors/src/lz4.js';
import { isRecord } from '../../../utils/json.js';
import { checkLimit } from '../errors.js';
import { getBaseName } from '../file-names.js';
import { toJsonProperties } from '../worker/json-values.js';
import { parseWkb } from '../worker/parse-wkb.js';
import { serveReader } from '../worker/serve-reader.js';
import { createFeature, wgs84, type SourceLayer } from '../worker/source-layer.js';

interface GeometryColumn {
  name: string;
  encoding: string;
  /** PROJJSON or an identifier. The default is WGS 84, and null means unknown. */
  crs?: { id?: { authority: string; code: string | number } } | string | null;
  covering?: { bbox?: { xmin?: string[] } };
}

// The entry of hyparquet-compressors compiles WebAssembly for Snappy, which hyparquet decodes itself.
const compressors = {
  BROTLI: decompressBrotli,
  GZIP: (input: Uint8Array, byteCount: number) => gunzip(input, new Uint8Array(byteCount)),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
  ZSTD: (input: Uint8Array) => decompressZstd(input),
};

const geoArrowTypes = [
  'Point',
  'LineString',
  'Polygon',
  'MultiPoint',
  'MultiLineString',
  'MultiPolygon',
];

/** From the GeoParquet metadata, or else from Parquet's own geometry types. */
function findGeometryColumn({
  key_value_metadata,
  schema,
}: FileMetaData): GeometryColumn | undefined {
  const json = key_value_metadata?.find(({ key }) => key === 'geo')?.value;
  if (json) {
    const { primary_column: name, columns } = JSON.parse(json);
    return { ...columns[name], name };
  }
  for (const { name, logical_type: type } of schema)
    if (type?.type === 'GEOMETRY' || type?.type === 'GEOGRAPHY')
      return {
        name,
        encoding: 'WKB',
        crs: type.crs?.startsWith('{') ? JSON.parse(type.crs) : type.crs,
      };
  return undefined;
}

function getCrs({ crs }: GeometryColumn): SourceLayer['crs'] {
  if (crs === undefined) return wgs84;
  if (crs === null) return 'unknown';
  if (typeof crs === 'string') return [crs.replace(/^srid:/, 'EPSG:')];
  return crs.id ? [`${crs.id.authority}:${crs.id.code}`, crs] : [crs];
}

/** GeoArrow nests lists as GeoJSON does, with a struct for each position. */
const convertGeoArrow = (value: unknown): unknown =>
  Array.isArray(value)
    ? value.map(convertGeoArrow)
    : isRecord(value) && [value.x, value.y, value.z];

function toGeometry(value: unknown, { encoding }: GeometryColumn): Geometry | null {
  if (value instanceof Uint8Array) return parseWkb(value);
  const type = geoArrowTypes.find((name) => name.toLowerCase() === encoding);
  return (type ? { type, coordinates: convertGeoArrow(value) } : value) as Geometry | null;
}

serveReader(async ({ files: [{ name, bytes }] }, onProgress) => {
  const file = bytes.buffer;
  const metadata = parquetMetadata(file);
  const rowCount = Number(metadata.num_rows);
  checkLimit('features', rowCount);
  checkLimit('tableCells', rowCount * parquetSchema(metadata).children.length);
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
  checkLimit(
    'decompressedBytes',
    chunks.reduce((sum, { meta_data }) => sum + Number(meta_data?.total_uncompressed_size ?? 0), 0),
  );

  const column = findGeometryColumn(metadata);
  const parseGeometry = (wkb?: Uint8Array) => wkb && parseWkb(wkb);
  const parsers = {
    geometryFromBytes: parseGeometry,
    geographyFromBytes: parseGeometry,
    dateFromDays: (days: number) => new Date(days * 86_400_000).toISOString().split('T')[0],
  };
  const rows = await parquetReadObjects({ file, metadata, compressors, parsers });
  // A covering only repeats the geometry's bounding box.
  const coveringName = column?.covering?.bbox?.xmin?.[0];
  const features = rows.map((row, index) => {
    onProgress(index / rowCount);
    if (!column) return createFeature(null, toJsonProperties(row));
    const { [column.name]: geometry, ...properties } = row;
    if (coveringName) delete properties[coveringName];
    return createFeature(toGeometry(geometry, column), toJsonProperties(properties));
  });
  return [{ name: getBaseName(name), features, crs: column ? getCrs(column) : 'none' }];
});
