import { isBlank } from '../../catalog/values.js';
import { checkLimit, createFileError } from '../errors.js';
import { createSkippedRowsWarning, createTotalRowWarning } from '../warnings.js';
import { createFeature, type SourceLayer } from '../worker/source-layer.js';
import { convertColumns } from './convert-columns.js';
import { makeFieldNames } from './field-names.js';
import { findHeaderIndex, getRowExtent, isEmptyRow } from './find-header.js';
import { findLocation } from './find-location.js';
import { readGeometries } from './read-geometries.js';
import { hasTotalRow } from './total-row.js';
import type { Cell, Column, TableOptions } from './types.js';

/** The data rows below `headerIndex` as columns, without empty rows and unnamed empty columns. */
function splitColumns(rows: Cell[][], headerIndex: number): Column[] {
  const header = rows[headerIndex];
  // Files that were concatenated repeat their header.
  const isHeader = (row: Cell[]) =>
    row.length > 1 && header?.every((cell, index) => cell === row[index]);
  let columnCount = header?.length ?? 0;
  const dataRows = rows.filter((row, index) => {
    if (index <= headerIndex || isEmptyRow(row) || isHeader(row)) return false;
    if (row.length <= columnCount) return true;
    const extent = getRowExtent(row);
    if (header && extent > columnCount)
      throw createFileError(
        `Row ${index + 1} has ${extent} values, but the header in row ${headerIndex + 1} has ${columnCount}. Quote a value that contains the delimiter, or set the option headerRow.`,
      );
    columnCount = Math.max(columnCount, extent);
    return true;
  });
  checkLimit('features', dataRows.length);
  checkLimit('tableCells', dataRows.length * columnCount);

  const headings = Array.from({ length: columnCount }, (_, index) => String(header?.[index] ?? ''));
  return makeFieldNames(headings)
    .map((name, index) => ({ name, values: dataRows.map((row) => row[index]) }))
    .filter(({ values }, index) => !isBlank(headings[index]) || !values.every(isBlank));
}

/** Converts the rows of delimited text or of a sheet to a layer. Undefined if every row is empty. */
export function readTable(
  name: string,
  rows: Cell[][],
  options: TableOptions,
  onProgress: (fraction: number) => void = () => {},
): SourceLayer | undefined {
  const headerIndex =
    options.headerRow === undefined ? findHeaderIndex(rows) : options.headerRow - 1;
  if (headerIndex === undefined || headerIndex >= rows.length) return undefined;
  const allColumns = splitColumns(rows, headerIndex);
  const location = findLocation(allColumns, options.geometryColumns);
  const columns = allColumns.filter(
    (column) => location?.type !== 'wkt' || column !== location.column,
  );
  const angleColumns = location?.type === 'angles' ? [location.x.degrees, location.y.degrees] : [];
  const warnings = convertColumns(columns, angleColumns, options, onProgress);
  const titleCount = rows
    .slice(0, Math.max(0, headerIndex))
    .filter((row) => !isEmptyRow(row)).length;
  if (titleCount) warnings.push(createSkippedRowsWarning(name, titleCount));
  if (hasTotalRow(columns)) {
    for (const { values } of allColumns) values.pop();
    warnings.push(createTotalRowWarning(name));
  }

  const located = location && readGeometries(location);
  const features = Array.from({ length: allColumns[0]?.values.length ?? 0 }, (_, index) => {
    const properties: Record<string, Cell> = {};
    for (const column of columns) properties[column.name] = column.values[index];
    return createFeature(located?.geometries[index], properties);
  });
  return { name, features, crs: located?.crs ?? 'none', warnings };
}
