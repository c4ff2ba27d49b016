// Converts a table's text to numbers and ISO 8601 dates, with the catalog's inference. A cell that
// does not convert stays text, so the catalog reports it when a query reads it.
import type { ToolWarning } from '../../../conversation/types.js';
import { parseDateText } from '../../catalog/dates.js';
import { inferField } from '../../catalog/infer.js';
import { parseNumberText } from '../../catalog/numbers.js';
import type { LayerField } from '../../catalog/types.js';
import { convertNumber, getSoleReading, isBlank } from '../../catalog/values.js';
import { listAssumptions } from '../../catalog/warnings.js';
import { createAmbiguityError } from '../errors.js';
import type { Cell, Column, TableOptions } from './types.js';

type Separator = '.' | ',';

const plainNumberPattern = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;
/** A number that is also valid with a point as the thousands separator. */
const groupedPattern = /^-?[1-9]\d{0,2}\.\d{3}$/;

/** Whether `values` are numbers with only one reading, which need no inference. Most columns of a large file are. */
function hasPlainNumbers(values: Cell[]): boolean {
  let [hasGrouped, hasDecimal] = [false, false];
  for (const value of values) {
    if (value === null) continue;
    if (typeof value !== 'string' || !plainNumberPattern.test(value)) return false;
    if (hasDecimal || !value.includes('.')) continue;
    if (groupedPattern.test(value)) hasGrouped = true;
    else hasDecimal = true;
  }
  return hasDecimal || !hasGrouped;
}

/** The decimal separator that the first cells of a table show, if they agree. */
function findTableSeparator(columns: Column[], angleColumns: Column[]): Separator | undefined {
  const separators = new Set<Separator>();
  for (const column of columns) {
    for (const value of column.values.slice(0, 1000)) {
      const readings = typeof value === 'string' && parseNumberText(value);
      if (!readings || readings['.'] === readings[',']) continue;
      if (Number.isNaN(readings[','])) separators.add('.');
      else if (Number.isNaN(readings['.'])) separators.add(',');
      // An angle is below 1,000, so its separator is the decimal one.
      else if (angleColumns.includes(column)) separators.add(value.includes('.') ? '.' : ',');
    }
  }
  return separators.size === 1 ? [...separators][0] : undefined;
}

function createSeparatorError({ name, values }: Column) {
  const example = values.find((value) => {
    const readings = typeof value === 'string' && parseNumberText(value);
    return readings && Number.isNaN(getSoleReading(readings['.'], readings[',']));
  });
  const choices = (['.', ','] as const).map((value) => ({
    value,
    preview: `${example} = ${convertNumber(example, { decimalSeparator: value })}`,
  }));
  return createAmbiguityError(
    'decimalSeparator',
    `"${example}" in ${name} has two readings as a number.`,
    choices,
  );
}

/** Dates with an offset become UTC. The others stay local times, in the field's time zone. */
function convertDate(value: Cell, dateOrder: TableOptions['dateOrder']): Cell {
  // Digits alone may be an identifier, so they are not rewritten.
  if (typeof value !== 'string' || /^\d+$|^\d{4}-\d\d(-\d\d(T|$)|$)/.test(value)) return value;
  const readings = parseDateText(value);
  if (!readings) return value;
  const time = dateOrder
    ? readings[dateOrder]
    : getSoleReading(readings['day-first'], readings['month-first']);
  if (Number.isNaN(time)) return value;
  const text = new Date(time).toISOString().replace('.000Z', 'Z');
  if (readings.precision) return text.slice(0, { YEAR: 4, MONTH: 7, DAY: 10 }[readings.precision]);
  return readings.hasOffset ? text : text.slice(0, -1);
}

function convertDates(
  { name, values }: Column,
  { format }: LayerField,
  options: TableOptions,
): Cell[] {
  const dateOrder = format?.dateOrder === 'ambiguous' ? options.dateOrder : format?.dateOrder;
  if (dateOrder || !format?.dateOrder) return values.map((value) => convertDate(value, dateOrder));
  const orders = ['day-first', 'month-first'] as const;
  const example = values.find((value) => {
    const [dayFirst, monthFirst] = orders.map((order) => convertDate(value, order));
    return dayFirst !== monthFirst && dayFirst !== value && monthFirst !== value;
  });
  const choices = orders.map((value) => ({
    value,
    preview: `${example} = ${convertDate(example, value)}`,
  }));
  throw createAmbiguityError(
    'dateOrder',
    `"${example}" in ${name} has two readings as a date.`,
    choices,
  );
}

function convertNumbers(
  column: Column,
  field: LayerField,
  options: TableOptions,
  warnings: ToolWarning[],
): Cell[] {
  const { format } = field;
  // The catalog keeps the unit of a value such as "30 m", which a number would lose.
  if (!format || format.unit) return column.values;
  let { decimalSeparator } = format;
  if (decimalSeparator === 'ambiguous' || format.isSeparatorAssumed !== undefined) {
    // Spreadsheets write semicolons in the locales that have a decimal comma.
    const isUndecided = decimalSeparator === 'ambiguous' || options.delimiter === ';';
    if (options.decimalSeparator) decimalSeparator = options.decimalSeparator;
    else if (isUndecided) throw createSeparatorError(column);
    else warnings.push(...listAssumptions(field));
  }
  return column.values.map((value) => {
    const number = convertNumber(value, { decimalSeparator });
    return Number.isNaN(number) ? value : number;
  });
}

/** Replaces the values of each column, and returns the warnings. `angleColumns` have degrees. */
export function convertColumns(
  columns: Column[],
  angleColumns: Column[],
  options: TableOptions,
  onProgress: (fraction: number) => void,
): ToolWarning[] {
  const warnings: ToolWarning[] = [];
  const decimalSeparator = options.decimalSeparator ?? findTableSeparator(columns, angleColumns);
  for (const [index, column] of columns.entries()) {
    onProgress(index / columns.length);
    const values = column.values.map((value) =>
      isBlank(value) ? null : typeof value === 'string' ? value.trim() : value,
    );
    column.values = values;
    if (hasPlainNumbers(values)) {
      column.values = values.map((value) => (value === null ? null : Number(value)));
      continue;
    }
    const field = inferField({ name: column.name }, values, {});
    if (field.type === 'date') column.values = convertDates(column, field, options);
    if (field.type === 'number')
      column.values = convertNumbers(column, field, { ...options, decimalSeparator }, warnings);
  }
  return warnings;
}
