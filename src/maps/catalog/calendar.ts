// Calendar arithmetic on wall-clock times (see time-zone.ts).
import type { DatePart } from '../where/syntax.js';
import { dayMs } from './time-zone.js';

export type CalendarUnit = DatePart | 'WEEK' | 'SECOND';

const unitMs = { WEEK: 7 * dayMs, DAY: dayMs, HOUR: 3_600_000, MINUTE: 60_000, SECOND: 1000 };
const unitMonths = { YEAR: 12, QUARTER: 3, MONTH: 1 };

export const calendarUnits = Object.keys({ ...unitMonths, ...unitMs }) as CalendarUnit[];
export const dateParts: DatePart[] = ['YEAR', 'QUARTER', 'MONTH', 'DAY', 'HOUR', 'MINUTE'];

const isMonthUnit = (unit: CalendarUnit): unit is keyof typeof unitMonths => unit in unitMonths;

/** Unlike `Date.UTC`, it does not map the years 0 to 99 to the 20th century. */
export const createDate = (year: number, month = 1, day = 1) =>
  new Date(0).setUTCFullYear(year, month - 1, day);

export function extractDatePart(time: number, part: DatePart): number {
  const date = new Date(time);
  if (part === 'YEAR') return date.getUTCFullYear();
  if (part === 'QUARTER') return Math.floor(date.getUTCMonth() / 3) + 1;
  if (part === 'MONTH') return date.getUTCMonth() + 1;
  if (part === 'DAY') return date.getUTCDate();
  return part === 'HOUR' ? date.getUTCHours() : date.getUTCMinutes();
}

/** The start of the period that contains `time`. A week starts on Monday. */
export function truncateDate(time: number, unit: CalendarUnit): number {
  if (isMonthUnit(unit)) {
    const month = extractDatePart(time, 'MONTH');
    return createDate(extractDatePart(time, 'YEAR'), month - ((month - 1) % unitMonths[unit]));
  }
  const monday = 4 * dayMs;
  return Math.floor((time - monday) / unitMs[unit]) * unitMs[unit] + monday;
}

/** As in SQL, one month after 31 January is the last day of February. */
export function addInterval(time: number, amount: number, unit: CalendarUnit): number {
  if (!isMonthUnit(unit)) return time + amount * unitMs[unit];
  if (!Number.isInteger(amount)) return NaN;
  const year = extractDatePart(time, 'YEAR');
  const month = extractDatePart(time, 'MONTH') + amount * unitMonths[unit];
  const day = Math.min(
    createDate(year, month, extractDatePart(time, 'DAY')),
    createDate(year, month + 1, 0),
  );
  return day + time - truncateDate(time, 'DAY');
}
