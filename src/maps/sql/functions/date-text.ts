// In SQL a date is text, so SQLite's own date functions work on it, and it sorts correctly.
import { addInterval, calendarUnits, type CalendarUnit } from '../../catalog/calendar.js';
import { truncateValue } from '../../catalog/names.js';
import { parseDateLiteral } from '../../where/bind-dates.js';
import { formatTimestamp } from '../../where/dates.js';
import { createSqlError } from '../errors.js';

/** One spelling for each wall-clock time, so that equal dates are equal texts. */
export const formatDate = (wallClock: number) =>
  formatTimestamp(wallClock).replace(/ 00:00:00$/, '');

/** The wall-clock time of `text`. Throws when it is not a date. */
export function parseDate(text: string): number {
  const literal = parseDateLiteral(text);
  if (literal) return literal.time;
  throw createSqlError(`"${truncateValue(text, 40)}" is not a date. Write a date as '2024-12-31'.`);
}

export function parseUnit(text: string): CalendarUnit {
  const unit = calendarUnits.find((name) => name === text.toUpperCase().replace(/S$/, ''));
  if (unit) return unit;
  throw createSqlError(`No date unit "${text}". Units: ${calendarUnits.join(', ').toLowerCase()}.`);
}

/** `interval` is text such as `1 year 2 days`. `sign` is 1 to add it and -1 to subtract it. */
export function addIntervalText(time: number, interval: string, sign: number): number {
  const termPattern = /([+-]?[\d.]+)\s*([a-z]+)/gi;
  let result = interval.replace(termPattern, '').trim() ? NaN : time;
  for (const [, amount, unit] of interval.matchAll(termPattern))
    result = addInterval(result, sign * Number(amount), parseUnit(unit!));
  if (Number.isNaN(result))
    throw createSqlError(`"${interval.trim()}" is not an interval. Write INTERVAL '7 days'.`);
  return result;
}
