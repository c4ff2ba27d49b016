import { strFromU8, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { checkLimit, createFileError } from '../errors.js';
import { getBaseName } from '../file-names.js';
import { readTable } from '../table/read-table.js';
import type { Cell } from '../table/types.js';
import { serveReader } from '../worker/serve-reader.js';
import { extractEntries } from '../worker/unzip.js';

/** The parser fills a sheet up to its last row and column, however few cells the file has. */
function countCells(xml: string): number {
  let [rowCount, columnCount] = [0, 0];
  for (const [, letters = '', row] of xml.matchAll(/ r=["']([A-Z]+)(\d+)["']/g)) {
    let column = 0;
    for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
    columnCount = Math.max(columnCount, column);
    rowCount = Math.max(rowCount, Number(row));
  }
  return rowCount * columnCount;
}

/** Excel's dates have no time zone, and the parser returns them as UTC. A time alone is on day 0. */
function toCell(value: unknown): Cell {
  if (!(value instanceof Date)) return value as Cell;
  const seconds = Math.round(value.getTime() / 1000);
  const text = new Date(seconds * 1000).toISOString().slice(0, -5);
  return text.startsWith('1899-12-30') ? text.slice(11) : text.replace('T00:00:00', '');
}

serveReader(async ({ files: [{ name, bytes }], options }, onProgress) => {
  // The signature of an OLE compound file.
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf)
    throw createFileError(
      'The workbook is encrypted or in the .xls format. Save it as .xlsx with no password.',
    );
  const entries = extractEntries(bytes, (path) => /\.(xml|rels)$/.test(path));
  let cellCount = 0;
  for (const [path, xml] of Object.entries(entries))
    if (/worksheets\/[^/]+$/.test(path))
      checkLimit('tableCells', (cellCount += countCells(strFromU8(xml))));

  // The parser would inflate with no limit, in workers of its own, so it receives a stored archive.
  const sheets = await readWorkbook(zipSync(entries, { level: 0 }).buffer);
  const filledSheets = sheets.filter(({ data }) => data.length);
  return filledSheets.flatMap(({ sheet, data }, index) => {
    onProgress((index + 1) / (filledSheets.length + 1));
    const layerName = filledSheets.length > 1 ? sheet : getBaseName(name);
    return (
      readTable(
        layerName,
        data.map((row) => row.map(toCell)),
        options,
      ) ?? []
    );
  });
});
