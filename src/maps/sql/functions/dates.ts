import { extractDatePart, truncateDate } from '../../catalog/calendar.js';
import { dayMs } from '../../catalog/time-zone.js';
import { createSqlError } from '../errors.js';
import { internalFunctionNames } from '../internal-names.js';
import { addIntervalText, formatDate, parseDate, parseUnit } from './date-text.js';
import { defineScalar } from './definition.js';

/** ISO 8601: a week belongs to the year of its Thursday. */
function getWeekNumber(time: number): number {
  const thursday = truncateDate(time, 'WEEK') + 3 * dayMs;
  return Math.floor((thursday - truncateDate(thursday, 'YEAR')) / (7 * dayMs)) + 1;
}

function getDatePart(part: string, time: number): number {
  const weekday = new Date(time).getUTCDay();
  switch (part.toLowerCase()) {
    case 'dow':
      return weekday;
    case 'isodow':
      return weekday || 7;
    case 'doy':
      return Math.floor((time - truncateDate(time, 'YEAR')) / dayMs) + 1;
    case 'epoch':
      return time / 1000;
  }
  const unit = parseUnit(part);
  if (unit === 'WEEK') return getWeekNumber(time);
  if (unit === 'SECOND') return (time - truncateDate(time, 'MINUTE')) / 1000;
  return extractDatePart(time, unit);
}

function formatPattern(time: number, pattern: string): string {
  const pad = (part: string) => String(Math.floor(getDatePart(part, time))).padStart(2, '0');
  const getName = (options: Intl.DateTimeFormatOptions) =>
    new Date(time).toLocaleDateString('en', { ...options, timeZone: 'UTC' });
  const formatters: Record<string, () => string> = {
    YYYY: () => pad('year'),
    MONTH: () => getName({ month: 'long' }),
    MON: () => getName({ month: 'short' }),
    MM: () => pad('month'),
    DAY: () => getName({ weekday: 'long' }),
    DY: () => getName({ weekday: 'short' }),
    DD: () => pad('day'),
    HH24: () => pad('hour'),
    MI: () => pad('minute'),
    SS: () => pad('second'),
    IW: () => pad('week'),
    Q: () => String(getDatePart('quarter', time)),
    FM: () => '',
  };
  const names = Object.keys(formatters);
  return pattern.replace(new RegExp(`"[^"]*"|${names.join('|')}|[a-z]`, 'gi'), (match) => {
    const formatter = formatters[match.toUpperCase()];
    if (formatter) return formatter();
    if (match.startsWith('"')) return match.slice(1, -1);
    throw createSqlError(`to_char cannot format "${pattern}". Patterns: ${names.join(', ')}.`);
  });
}

export const dateFunctions = [
  defineScalar('date_trunc', ['text', 'text'], (unit, date) =>
    formatDate(truncateDate(parseDate(date), parseUnit(unit))),
  ),
  defineScalar('date_part', ['text', 'text'], (part, date) => getDatePart(part, parseDate(date))),
  ...['year', 'month', 'day', 'hour'].map((part) =>
    defineScalar(part, ['text'], (date) => getDatePart(part, parseDate(date))),
  ),
  defineScalar('to_char', ['text', 'text'], (date, pattern) =>
    formatPattern(parseDate(date), pattern),
  ),
  defineScalar(internalFunctionNames.toTimestamp, ['text'], (date) => formatDate(parseDate(date))),
  defineScalar(internalFunctionNames.addInterval, ['text', 'text', 'number'], (date, text, sign) =>
    formatDate(addIntervalText(parseDate(date), text, sign)),
  ),
];
