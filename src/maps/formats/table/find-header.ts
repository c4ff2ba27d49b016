import { groupBy } from '../../../utils/group-by.js';
import { parseNumberText } from '../../catalog/numbers.js';
import { isBlank } from '../../catalog/values.js';
import { createAmbiguityError } from '../errors.js';
import type { Cell } from './types.js';

const sampleRows = 100;

/** The most frequent of `values`, and on a tie the largest. */
export function getMode(values: number[]): number {
  const groups = [...groupBy(values, (value) => value)];
  return (
    groups.sort(([a, first], [b, second]) => second.length - first.length || b - a)[0]?.[0] ?? 0
  );
}

export const isEmptyRow = (row: Cell[]) => row.every(isBlank);

const countFilledCells = (row: Cell[]) => row.filter((cell) => !isBlank(cell)).length;

/** The number of cells up to the last one that is filled. */
export const getRowExtent = (row: Cell[]) => row.findLastIndex((cell) => !isBlank(cell)) + 1;

const isNumber = (cell: Cell) =>
  typeof cell === 'number' || (typeof cell === 'string' && Boolean(parseNumberText(cell)));

/** The index of the row of column names, after any title. Undefined if every row is empty. */
export function findHeaderIndex(rows: Cell[][]): number | undefined {
  const indexes: number[] = [];
  for (let index = 0; index < rows.length && indexes.length < sampleRows; index++)
    if (!isEmptyRow(rows[index]!)) indexes.push(index);
  const sample = indexes.map((index) => rows[index]!);
  if (!sample.length) return undefined;

  // The later rows are the most likely to be data.
  const dataRows = sample.slice(Math.floor((sample.length - 1) / 2));
  const usualLength = getMode(dataRows.map(({ length }) => length));
  const usualExtent = getMode(dataRows.map(getRowExtent));
  const usualFilledCount = getMode(dataRows.map(countFilledCells));
  // A title is narrower than the data. A spreadsheet pads it with empty cells.
  const isTitle = (row: Cell[]) =>
    getRowExtent(row) < usualExtent &&
    (row.length < usualLength || countFilledCells(row) <= usualFilledCount / 2);
  const position = Math.max(
    0,
    sample.findIndex((row) => !isTitle(row)),
  );
  const [index, header] = [indexes[position]!, sample[position]!];

  // Years are common as column names. Any other number suggests a row of data.
  const hasData = header.some(
    (cell) => isNumber(cell) && !/^\s*(\d\d?|(19|20)\d\d)\s*$/.test(String(cell)),
  );
  if (!hasData && !header.every((cell) => isBlank(cell) || isNumber(cell))) return index;
  const candidates = indexes.slice(0, position + 2).slice(-5);
  throw createAmbiguityError(
    'headerRow',
    `Row ${index + 1} has numbers, so it may not be the column names.`,
    [
      { value: 0, preview: header.map((_, column) => `field_${column + 1}`).join(', ') },
      ...candidates.map((candidate) => ({
        value: candidate + 1,
        preview: rows[candidate]!.join(', ').slice(0, 200),
      })),
    ],
  );
}
