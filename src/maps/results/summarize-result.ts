import { truncateValue } from '../catalog/names.js';
import { formatCount } from '../query/format.js';
import type { SqlValue } from '../sql/types.js';
import { describeNextPage, pageChars, takeWithinBudget } from '../tools/paging.js';
import type { ResultColumn, StoredResult } from './types.js';

const maxPageRowCount = 20;
const maxCellChars = 200;
/** Removes floating-point noise, and keeps coordinates exact to a few centimetres. */
const significantDigits = 9;

function formatCell(value: SqlValue): string {
  if (value === null) return 'NULL';
  if (typeof value === 'object') return `<${value.type}>`;
  if (typeof value !== 'number') return truncateValue(value, maxCellChars);
  if (Number.isInteger(value)) return String(value);
  return String(
    Number(Math.abs(value) < 1e7 ? value.toPrecision(significantDigits) : value.toFixed(2)),
  );
}

const formatColumn = ({ name, unit }: ResultColumn) =>
  truncateValue(name) + (unit ? ` (${truncateValue(unit)})` : '');

/** Returns one page of `result`, starting at row `offset`, as bounded text for the model. */
export function summarizeResult({ columns, rows, rowCount }: StoredResult, offset = 0): string {
  if (!rowCount) return 'The query returned no rows.';
  const lines = takeWithinBudget(
    rows.slice(offset, offset + maxPageRowCount).map((row) => row.map(formatCell).join(' | ')),
  );
  const total = formatCount(rowCount, 'row');
  if (!lines.length) return `${total}. There is no row at offset ${offset}.`;
  const end = offset + lines.length;
  return [
    lines.length === rowCount
      ? `${total}:`
      : `${total}, shown to the user. Rows ${offset + 1} to ${end}:`,
    columns
      .map(formatColumn)
      .join(' | ')
      .slice(0, pageChars / 4),
    lines.join('\n').slice(0, pageChars),
    describeNextPage(end, rows.length),
  ]
    .filter(Boolean)
    .join('\n');
}
