import type { GeoJsonProperties } from 'geojson';
import { extractDatePart, truncateDate } from '../catalog/calendar.js';
import { getTextKey } from '../catalog/text.js';
import { toWallClock } from '../catalog/time-zone.js';
import { createReader, getCodes, getStoredValue, isBlank } from '../catalog/values.js';
import { formatProperty } from './format.js';
import { truncateValue, findFieldByName } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import type { Table } from './table.js';
import type { LayerField } from '../types.js';
import { formatTimestamp } from '../where/dates.js';
import { parseExpression } from '../where/parse.js';

/** Assigns features to groups. Values that are equal in a `where` clause share a group. */
export interface Grouping {
  field: LayerField;
  title: string;
  /** The keys are periods of a date field, and sort chronologically. */
  isPeriod: boolean;
  /** Null for a missing value. */
  getKey(row: GeoJsonProperties): unknown;
  /** The label of a key that `getKey` has returned. */
  getLabel(key: unknown): string;
}

const missingLabel = '(none)';
const periodLabelLengths = { YEAR: 4, QUARTER: 7, MONTH: 7, WEEK: 10, DAY: 10 };
const truncationPattern = /^DATE_TRUNC\(\s*'(year|quarter|month|week|day)'\s*,(.*)\)$/is;

function groupByValue(field: LayerField): Grouping {
  const read = createReader(field);
  const labels = new Map<unknown, string>();
  return {
    field,
    title: field.name,
    isPeriod: false,
    getKey(row) {
      const stored = getStoredValue(row, field.name);
      if (isBlank(stored)) return null;
      const label = getCodes(field, row).find(({ code }) => code === stored)?.name;
      const value = label ?? read(row) ?? String(stored);
      const key = typeof value === 'string' ? getTextKey(value) : value;
      if (!labels.has(key)) labels.set(key, formatProperty(row, field));
      return key;
    },
    getLabel: (key) => labels.get(key) ?? missingLabel,
  };
}

function groupByPeriod(
  field: LayerField,
  title: string,
  getPeriod: (wallClock: number) => number,
  formatPeriod: (period: number) => string,
): Grouping {
  const read = createReader(field);
  return {
    field,
    title,
    isPeriod: true,
    getKey(row) {
      const time = read(row);
      return typeof time === 'number' ? getPeriod(toWallClock(time, field.timeZone)) : null;
    },
    getLabel: (key) => (typeof key === 'number' ? formatPeriod(key) : missingLabel),
  };
}

const groupByTruncation = (
  field: LayerField,
  title: string,
  unit: keyof typeof periodLabelLengths,
) =>
  groupByPeriod(
    field,
    title,
    (time) => truncateDate(time, unit),
    (start) => formatTimestamp(start).slice(0, periodLabelLengths[unit]),
  );

/** `text` is a field, `EXTRACT(YEAR FROM field)` or `DATE_TRUNC('month', field)`. A date field groups by day. */
export async function parseGrouping(table: Table, text: string): Promise<Grouping> {
  if (findFieldByName(table.fields, text) || !text.includes('(')) {
    const field = await table.resolveField(table.getField(text));
    return field.type === 'date'
      ? groupByTruncation(field, field.name, 'DAY')
      : groupByValue(field);
  }
  const resolveDateField = (name: string) =>
    table.resolveField(table.getField(name.trim()), 'date');
  const [, unit, name] = truncationPattern.exec(text.trim()) ?? [];
  if (unit && name) {
    const field = await resolveDateField(name);
    const title = `${unit.toLowerCase()} of ${field.name}`;
    return groupByTruncation(field, title, unit.toUpperCase() as keyof typeof periodLabelLengths);
  }
  const expression = parseExpression(text);
  if (expression.type !== 'extract' || expression.operand.type !== 'field')
    throw createArgumentError(
      `Cannot group by "${truncateValue(text)}". Give a field, EXTRACT(YEAR FROM field) or DATE_TRUNC('month', field).`,
    );
  const { part } = expression;
  const field = await resolveDateField(expression.operand.name);
  const title = `${part.toLowerCase()} of ${field.name}`;
  return groupByPeriod(field, title, (time) => extractDatePart(time, part), String);
}
