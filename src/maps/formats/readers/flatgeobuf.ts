import type { Geometry } from 'geojson';
import { ColumnType } from 'flatgeobuf/lib/mjs/flat-geobuf/column-type.js';
import { Header } from 'flatgeobuf/lib/mjs/flat-geobuf/header.js';
import { parseProperties } from 'flatgeobuf/lib/mjs/generic/feature.js';
import { deserialize, type FromFeatureFn } from 'flatgeobuf/lib/mjs/generic/featurecollection.js';
import { fromGeometry } from 'flatgeobuf/lib/mjs/geojson/geometry.js';
import type { HeaderMeta } from 'flatgeobuf/lib/mjs/header-meta.js';
import { ByteBuffer } from 'flatbuffers';
import { checkLimit, createFileError } from '../errors.js';
import { getBaseName } from '../file-names.js';
import { createRoundingWarning } from '../warnings.js';
import { toJsonProperties } from '../worker/json-values.js';
import { serveReader } from '../worker/serve-reader.js';
import { createFeature, type SourceFeature, type SourceLayer } from '../worker/source-layer.js';

const magicBytes = 8;

/** The library's own converter throws for a feature with a missing, empty or curved geometry. */
const convertFeature: FromFeatureFn = (_id, feature, { geometryType, columns }) => {
  let geometry: Geometry | null;
  try {
    geometry = fromGeometry(feature.geometry()!, geometryType) as Geometry;
  } catch {
    geometry = null;
  }
  return createFeature(geometry, toJsonProperties(parseProperties(feature, columns))) as never;
};

function getCrs({ crs }: HeaderMeta): SourceLayer['crs'] {
  const code = crs?.code && `${crs.org ?? 'EPSG'}:${crs.code}`;
  const definitions = [code, crs?.wkt].filter((definition) => typeof definition === 'string');
  return definitions.length ? definitions : 'unknown';
}

/** `HeaderMeta` omits the name. */
function readLayerName(bytes: Uint8Array): string | null {
  const buffer = new ByteBuffer(bytes);
  buffer.setPosition(magicBytes);
  return Header.getSizePrefixedRootAsHeader(buffer).name();
}

serveReader(async ({ files: [{ name, bytes }] }, onProgress) => {
  let header!: HeaderMeta;
  const headerMetaFn = (meta: HeaderMeta) => {
    header = meta;
    checkLimit('features', meta.featuresCount);
    // JSON values stay text, because one invalid value would otherwise reject the file.
    for (const column of meta.columns ?? [])
      if (column.type === ColumnType.Json) column.type = ColumnType.String;
  };
  const features: SourceFeature[] = [];
  for await (const feature of deserialize(bytes, { fromFeature: convertFeature, headerMetaFn })) {
    checkLimit('features', features.push(feature as SourceFeature));
    if (header.featuresCount) onProgress(features.length / header.featuresCount);
  }
  if (features.length < header.featuresCount)
    throw createFileError(
      `The file is truncated: it has ${features.length} of ${header.featuresCount} features.`,
    );

  // The library converts 64-bit integers to doubles.
  const warnings = (header.columns ?? [])
    .filter(({ type }) => type === ColumnType.Long || type === ColumnType.ULong)
    .filter((column) =>
      features.some(
        ({ properties }) => Math.abs(properties![column.name]) > Number.MAX_SAFE_INTEGER,
      ),
    )
    .map((column) => createRoundingWarning(column.name));
  return [
    { name: readLayerName(bytes) || getBaseName(name), features, crs: getCrs(header), warnings },
  ];
});
