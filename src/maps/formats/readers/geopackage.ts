import type { Geometry } from 'geojson';
import { Sqlite } from '../../sql/worker/sqlite.js';
import { checkLimit } from '../errors.js';
import { createSkippedContentWarning } from '../warnings.js';
import { toJsonValue } from '../worker/json-values.js';
import { parseWkb } from '../worker/parse-wkb.js';
import { serveReader } from '../worker/serve-reader.js';
import { createFeature, type SourceFeature, type SourceLayer } from '../worker/source-layer.js';
import { SqliteFile } from '../worker/sqlite-file.js';

/** By the envelope indicator in the flags of a geometry's header. */
const envelopeBytes = [0, 32, 48, 48, 64];

const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;
const quoteText = (text: string) => `'${text.replaceAll("'", "''")}'`;

function parseGeometry(blob: unknown): Geometry | null {
  if (!(blob instanceof Uint8Array)) return null;
  return parseWkb(blob.subarray(8 + (envelopeBytes[(blob[3]! >> 1) & 7] ?? 0)));
}

function findGeometryColumn(database: SqliteFile, table: string) {
  const [row] = [
    ...database.selectRows(
      `SELECT column_name, organization, organization_coordsys_id, definition
      FROM gpkg_geometry_columns LEFT JOIN gpkg_spatial_ref_sys USING (srs_id)
      WHERE table_name = ${quoteText(table)} COLLATE NOCASE`,
    ),
  ];
  const [name, organization, code, wkt] = (row ?? []).map((value) => String(value ?? ''));
  const definitions = [
    /^EPSG$/i.test(organization ?? '') && `EPSG:${code}`,
    // The ids -1 and 0 are undefined systems. GDAL writes a local one for a layer with no CRS.
    Number(code) > 0 && !/^(undefined|LOCAL_CS|ENGCRS)/.test(wkt!) && wkt,
  ].filter((definition) => typeof definition === 'string');
  return { name, crs: definitions.length ? definitions : ('unknown' as const) };
}

function readTable(database: SqliteFile, table: string, hasGeometry: boolean): SourceLayer {
  const geometryColumn = hasGeometry ? findGeometryColumn(database, table) : undefined;
  const columns = [
    ...database.selectRows(
      `SELECT name, upper(type), pk FROM pragma_table_info(${quoteText(table)})`,
    ),
  ].map(([name, type, keyIndex]) => ({
    name: String(name),
    isGeometry: String(name).toLowerCase() === geometryColumn?.name?.toLowerCase(),
    isBoolean: type === 'BOOLEAN',
    // A key with another name may be what other tables join on, so it stays a property.
    isId: keyIndex === 1n && /^((ogc_)?fid|objectid)$/i.test(String(name)),
  }));
  const columnList = columns.map(({ name }) => quoteName(name)).join() || '*';
  const features: SourceFeature[] = [];
  for (const row of database.selectRows(`SELECT ${columnList} FROM ${quoteName(table)}`)) {
    const feature = createFeature(null, {});
    for (const [index, { name, isGeometry, isBoolean, isId }] of columns.entries()) {
      const value = row[index];
      if (isGeometry) feature.geometry = parseGeometry(value);
      else if (isId) feature.id = toJsonValue(value) as number;
      else
        feature.properties![name] =
          isBoolean && typeof value === 'bigint' ? value !== 0n : toJsonValue(value);
    }
    checkLimit('features', features.push(feature));
    checkLimit('tableCells', features.length * columns.length);
  }
  return { name: table, features, crs: geometryColumn?.crs ?? 'none' };
}

serveReader(async ({ files: [{ bytes }], sqliteModule }, onProgress) => {
  const database = new SqliteFile(await Sqlite.load(sqliteModule!), bytes);
  const contents = [...database.selectRows('SELECT table_name, data_type FROM gpkg_contents')];
  const layers: SourceLayer[] = [];
  const skippedTables: string[] = [];
  for (const [index, [table, type]] of (contents as [string, string][]).entries()) {
    onProgress(index / contents.length);
    if (/^(features|attributes|aspatial)$/.test(type))
      layers.push(readTable(database, table, type === 'features'));
    else skippedTables.push(table);
  }
  if (layers[0] && skippedTables.length)
    layers[0].warnings = [createSkippedContentWarning(skippedTables)];
  return layers;
});
