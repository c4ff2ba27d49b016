import { createDate } from './calendar.js';
import { normalizeDigits } from './numbers.js';
import { foldText } from './text.js';

/** A date written as text, read with each day and month order. A reading that is invalid is NaN. */
export interface DateReadings {
  'day-first': number;
  'month-first': number;
  /** The period that the text names. Absent when it has a time. */
  precision?: 'YEAR' | 'MONTH' | 'DAY';
  /** With a UTC offset the readings are instants, and otherwise wall-clock times. */
  hasOffset?: boolean;
  /** The written offset, if it may differ from UTC. */
  offsetMinutes?: number;
}

const maxTextLength = 80;
const timePattern =
  /(?:T|,? )(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT|[ECMP][SD]T)? ?(?:([+-])(\d\d?):?(\d\d)?)?(?: \(.*\))?$/i;
const dayPattern = /^\d{4}-\d\d-\d\d$/;
const utcPattern = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;
const weekdayPattern = /^(mon|tue|wed|thu|fri|sat|sun)/i;
/** The zone names of RFC 5322, in hours from UTC in winter. */
const zoneOffsets: Record<string, number> = { E: -5, C: -6, M: -7, P: -8 };
const monthLanguages = ['en', 'es', 'fr', 'de', 'pt', 'it', 'nl'];
let monthsByName: Map<string, number> | undefined;

function findMonth(name: string): number {
  monthsByName ??= new Map(
    monthLanguages.flatMap((language) =>
      (['long', 'short'] as const).flatMap((month) => {
        const { format } = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
        return Array.from({ length: 12 }, (_, index): [string, number] => [
          foldText(format(createDate(2000, index + 1))).replace('.', ''),
          index + 1,
        ]);
      }),
    ),
  );
  return monthsByName.get(foldText(name).replace(/^sept$/, 'sep')) ?? NaN;
}

function createValidDate(year: unknown, month: unknown = 1, day: unknown = 1): number {
  const time = createDate(Number(year), Number(month), Number(day));
  return new Date(time).getUTCMonth() + 1 === Number(month) ? time : NaN;
}

const createReadings = (time: number, precision: DateReadings['precision']): DateReadings => ({
  'day-first': time,
  'month-first': time,
  precision,
});

/** POSIX reads the years 69 to 99 as 1969 to 1999. */
const expandYear = (digits: string) =>
  digits.length === 4 ? +digits : +digits + (+digits < 69 ? 2000 : 1900);

function parseCalendarDate(text: string): DateReadings | undefined {
  const yearFirst =
    /^(\d{4})[-/.:年년] ?(\d\d?)[-/.:月월] ?(\d\d?)[.日일]?$/.exec(text) ??
    /^([12]\d{3})(\d\d)(\d\d)$/.exec(text) ??
    /^([12]\d{3})(?:[-/年](\d\d?)月?)?$/.exec(text);
  if (yearFirst) {
    const [, year, month, day] = yearFirst;
    return createReadings(
      createValidDate(year, month, day),
      day ? 'DAY' : month ? 'MONTH' : 'YEAR',
    );
  }

  const yearLast =
    /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/.exec(text) ?? /^(\d\d?)(\/)(\d\d?)\/(\d\d)$/.exec(text);
  if (yearLast) {
    const [, first, separator, second, digits = ''] = yearLast;
    const year = expandYear(digits);
    const dayFirst = createValidDate(year, second, first);
    // No locale writes month.day.year.
    const isDayFirst = separator === '.' && !Number.isNaN(dayFirst);
    const monthFirst = isDayFirst ? NaN : createValidDate(year, first, second);
    return { 'day-first': dayFirst, 'month-first': monthFirst, precision: 'DAY' };
  }

  // As Excel, Oracle and SAS write dates: 5-Mar-24, 05MAR2024 and 2024-Mar-05.
  const namedMonth =
    /^(?<day>\d\d?)([-/]?)(?<month>\p{L}{3,})\2(?<year>\d\d|\d{4})$/u.exec(text) ??
    /^(?<year>\d{4})[-/ ](?<month>\p{L}{3,})[-/ ](?<day>\d\d?)$/u.exec(text);
  if (namedMonth) {
    const { year = '', month = '', day } = namedMonth.groups!;
    return createReadings(createValidDate(expandYear(year), findMonth(month), day), 'DAY');
  }

  if (!/\d{4}$/.test(text)) return undefined;
  const words = text
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(?<=\d)(st|nd|rd|th|er)\b|\b(de|of)\b/gi, '')
    .split(/[ ,./-]+/);
  const [year = '', ...rest] = words.reverse();
  const name = rest.find((word) => /^\p{L}+$/u.test(word));
  const day = rest.find((word) => /^\d\d?$/.test(word));
  if (!name || !/^\d{4}$/.test(year) || rest.length !== (day ? 2 : 1)) return undefined;
  return createReadings(createValidDate(year, findMonth(name), day), day ? 'DAY' : 'MONTH');
}

function readOffsetMinutes([zone = '', sign, hours = '0', minutes = '0']: string[]): number {
  if (sign) return (sign === '-' ? -1 : 1) * (+hours * 60 + +minutes);
  return 60 * ((zoneOffsets[zone.charAt(0).toUpperCase()] ?? 0) + Number(/DT/i.test(zone)));
}

/** The milliseconds from midnight. */
function readTime([, hours, minutes, seconds = '0', half]: string[]): number {
  const [hour, minute, second] = [Number(hours), Number(minutes), +seconds.replace(',', '.')];
  if (hour > (half ? 12 : 23) || minute > 59 || second >= 61) return NaN;
  const hourOfDay = half ? (hour % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  return (hourOfDay * 60 + minute) * 60_000 + Math.round(second * 1000);
}

/** Reads the most common forms, YYYY-MM-DD and ISO 8601 in UTC, without the slower patterns. */
function parseIsoDate(text: string): DateReadings | undefined {
  const isDay = dayPattern.test(text);
  if (!isDay && !utcPattern.test(text)) return undefined;
  const time = Date.parse(text);
  const day = Number(text.slice(8, 10));
  // `Date.parse` accepts 30 February.
  if (Number.isNaN(time) || (day > 28 && new Date(time).getUTCDate() !== day)) return undefined;
  return isDay
    ? createReadings(time, 'DAY')
    : { 'day-first': time, 'month-first': time, hasOffset: true };
}

export function parseDateText(source: string): DateReadings | undefined {
  if (source.length > maxTextLength) return undefined;
  const isoReadings = parseIsoDate(source);
  if (isoReadings) return isoReadings;
  if (!/\p{Nd}/u.test(source)) return undefined;
  const jsonTime = /^\/Date\((-?\d{1,15})(?:[+-]\d{4})?\)\/$/.exec(source)?.[1];
  if (jsonTime) return { 'day-first': +jsonTime, 'month-first': +jsonTime, hasOffset: true };
  const firstWord = /^[A-Za-z]+(?![^ ,./\d-])/.exec(source)?.[0];
  if (firstWord && !weekdayPattern.test(firstWord) && !findMonth(firstWord)) return undefined;
  const text = normalizeDigits(source)
    .replace(/^(\d{8})T?(\d\d)(\d\d)(\d\d)/, '$1T$2:$3:$4')
    // Java and `date` write the year after the time.
    .replace(/( \d\d:\d\d:\d\d(?: [A-Z]{3}| [+-]\d{4})?)( \d{4})$/, '$2$1');
  const time = timePattern.exec(text);
  // ArcGIS and GML exports write a date with no time as 2024-03-05Z.
  const readings = parseCalendarDate(time ? text.slice(0, time.index) : text.replace(/Z$/, ''));
  if (!readings) return undefined;
  if (time) {
    const offsetMinutes = readOffsetMinutes(time.slice(5));
    const timeMs = readings.precision === 'DAY' ? readTime(time) - offsetMinutes * 60_000 : NaN;
    readings['day-first'] += timeMs;
    readings['month-first'] += timeMs;
    readings.precision = undefined;
    readings.hasOffset = Boolean(time[5] || time[6]);
    if (readings.hasOffset) readings.offsetMinutes = offsetMinutes;
  }
  const isInvalid = Number.isNaN(readings['day-first']) && Number.isNaN(readings['month-first']);
  return isInvalid ? undefined : readings;
}
