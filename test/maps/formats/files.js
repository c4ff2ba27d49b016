// Builds small files of each format.
import initializeSqlite from '@sqlite.org/sqlite-wasm';
import { zipSync } from 'fflate';
import { serialize } from 'flatgeobuf/lib/mjs/geojson.js';
import { parquetWriteBuffer } from 'hyparquet-writer';

export const createFile = (name, content) => new File([content], name);

export const createPoint = (x, y, properties = {}) => ({
  type: 'Feature',
  geometry: { type: 'Point', coordinates: [x, y] },
  properties,
});

export const createCollection = (...features) => ({ type: 'FeatureCollection', features });

export const createJson = (name, value) => createFile(name, JSON.stringify(value));

/** `entries` has the content of each path. */
export const createZip = (name, entries) =>
  createFile(
    name,
    zipSync(
      Object.fromEntries(
        Object.entries(entries).map(([path, content]) => [path, Buffer.from(content)]),
      ),
    ),
  );

function encodeDoubles(...values) {
  return Buffer.from(Float64Array.from(values).buffer);
}

const encodeWkbPoint = (x, y) => Buffer.concat([Buffer.from([1, 1, 0, 0, 0]), encodeDoubles(x, y)]);

/** The `.shp` of `positions`. */
export function encodeShp(positions) {
  const header = Buffer.alloc(100);
  header.writeInt32BE(9994, 0);
  header.writeInt32BE(50 + 14 * positions.length, 24);
  header.writeInt32LE(1000, 28);
  header.writeInt32LE(1, 32);
  const records = positions.flatMap((position, index) => [
    Buffer.from([0, 0, 0, index + 1, 0, 0, 0, 10, 1, 0, 0, 0]),
    encodeDoubles(...position),
  ]);
  return Buffer.concat([header, ...records]);
}

/** `types` has the DBF type of each field. Each of `rows` starts with its deletion flag. */
export function encodeDbf(types, rows) {
  const fieldBytes = 20;
  const fields = Object.entries(types);
  const header = Buffer.alloc(33 + 32 * fields.length);
  header.writeUInt32LE(rows.length, 4);
  header.writeUInt16LE(header.length, 8);
  header.writeUInt16LE(1 + fieldBytes * fields.length, 10);
  for (const [index, [name, type]] of fields.entries()) {
    header.write(name, 32 + 32 * index);
    header.write(type, 43 + 32 * index);
    header[48 + 32 * index] = fieldBytes;
  }
  header[header.length - 1] = 0x0d;
  const records = rows.map(
    ([flag, ...values]) => flag + values.map((value) => value.padEnd(fieldBytes)).join(''),
  );
  return Buffer.concat([header, Buffer.from(records.join(''), 'latin1')]);
}

/** `sheets` has the rows of each sheet. A cell is text, a number, or `{ date }` with a serial number. */
export function createWorkbook(name, sheets, firstRow = 1) {
  function formatCell(value, reference) {
    if (typeof value === 'string')
      return `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;
    return `<c r="${reference}" s="${value.date ? 1 : 0}"><v>${value.date ?? value}</v></c>`;
  }
  function formatRow(row, index) {
    const number = index + firstRow;
    const cells = row.map((value, column) =>
      formatCell(
        value,
        (column < 26 ? '' : 'ABC'[Math.floor(column / 26) - 1]) +
          String.fromCharCode(65 + (column % 26)) +
          number,
      ),
    );
    return `<row r="${number}">${cells.join('')}</row>`;
  }
  const types = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const formatSheets = (format) => Object.keys(sheets).map(format).join('');
  return createZip(name, {
    'xl/workbook.xml': `<workbook xmlns:r="${types}"><sheets>${formatSheets((sheet, index) => `<sheet name="${sheet}" sheetId="${index + 1}" r:id="s${index}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="styles" Type="${types}/styles" Target="styles.xml"/>${formatSheets((_, index) => `<Relationship Id="s${index}" Type="${types}/worksheet" Target="worksheets/sheet${index}.xml"/>`)}</Relationships>`,
    'xl/styles.xml':
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      Object.values(sheets).map((rows, index) => [
        `xl/worksheets/sheet${index}.xml`,
        `<worksheet><sheetData>${rows.map(formatRow).join('')}</sheetData></worksheet>`,
      ]),
    ),
  });
}

/** A GeoPackage with the layer `wells` at `position`, the table `owners` and a tile set. */
export async function createGeoPackage(name, position, epsgCode = 4326) {
  const sqlite = await initializeSqlite();
  const database = new sqlite.oo1.DB();
  const geometry = `4750000100000000${encodeWkbPoint(...position).toString('hex')}`;
  database.exec(`
    CREATE TABLE gpkg_spatial_ref_sys (srs_id, organization, organization_coordsys_id, definition);
    INSERT INTO gpkg_spatial_ref_sys VALUES (1, '${epsgCode > 0 ? 'EPSG' : 'NONE'}', ${epsgCode}, 'undefined');
    CREATE TABLE gpkg_contents (table_name, data_type);
    INSERT INTO gpkg_contents VALUES ('wells', 'features'), ('ow"ners', 'attributes'), ('imagery', 'tiles');
    CREATE TABLE gpkg_geometry_columns (table_name, column_name, srs_id);
    INSERT INTO gpkg_geometry_columns VALUES ('wells', 'shape', 1);
    CREATE TABLE wells (fid INTEGER PRIMARY KEY, shape POINT, name TEXT, dry BOOLEAN, cell INTEGER);
    INSERT INTO wells VALUES (7, x'${geometry}', 'Café', 1, 9007199254740993);
    CREATE TABLE "ow""ners" (owner_id INTEGER PRIMARY KEY, code TEXT, share REAL);
    INSERT INTO "ow""ners" VALUES (1, '007', 0.5), (2, NULL, NULL);`);
  const bytes = sqlite.capi.sqlite3_js_db_export(database);
  database.close();
  return createFile(name, bytes);
}

export const createFlatGeobuf = (name, collection, epsgCode) =>
  createFile(name, serialize(collection, epsgCode));

export function createGeoParquet(name, position, crs) {
  const geo = { primary_column: 'shape', columns: { shape: { encoding: 'WKB', crs } } };
  const buffer = parquetWriteBuffer({
    columnData: [
      { name: 'shape', data: [new Uint8Array(encodeWkbPoint(...position))], type: 'BYTE_ARRAY' },
      { name: 'name', data: ['Café'], type: 'STRING' },
      { name: 'count', data: [12n], type: 'INT64' },
    ],
    kvMetadata: [{ key: 'geo', value: JSON.stringify(geo) }],
  });
  return createFile(name, buffer);
}

export const createKml = (content) =>
  `<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document>${content}</Document></kml>`;

export const formatPlacemark = (name, x, y) =>
  `<Placemark><name>${name}</name><Point><coordinates>${x},${y}</coordinates></Point></Placemark>`;
