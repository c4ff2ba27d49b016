import { addInterval } from '../catalog/calendar.js';
import { parseDateText, type DateReadings } from '../catalog/dates.js';
import { toInstant } from '../catalog/time-zone.js';
import { getSoleReading } from '../catalog/values.js';
import { truncateValue } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import type { Comparison, Condition, DateOperand, Operand } from './syntax.js';

/** A date literal. With a `precision` it names a whole year, month or day. */
export interface DateLiteral extends Pick<DateReadings, 'precision' | 'hasOffset'> {
  time: number;
}

/** Undefined when `text` is not a date. Throws when its day and month are ambiguous. */
export function parseDateLiteral(text: string): DateLiteral | undefined {
  const readings = parseDateText(text);
  if (!readings) return undefined;
  const { 'day-first': dayFirst, 'month-first': monthFirst, precision, hasOffset } = readings;
  const time = getSoleReading(dayFirst, monthFirst);
  if (!Number.isNaN(time)) return { time, precision, hasOffset };
  const choices = [dayFirst, monthFirst].map(
    (reading) => `DATE '${new Date(reading).toISOString().slice(0, 10)}'`,
  );
  throw createArgumentError(
    `The date '${truncateValue(text)}' is ambiguous. Write ${choices.join(' or ')}.`,
  );
}

export const toDateLiteral = ({ value, wallClock }: DateOperand): DateLiteral => ({
  time: value,
  precision: wallClock === 'date' ? 'DAY' : undefined,
  hasOffset: !wallClock,
});

/** Compares `left` with a literal in `timeZone`. A literal with no time stands for its whole period. */
export function compareWithDate(
  left: Operand,
  operator: Exclude<Comparison, '<>'>,
  { time, precision, hasOffset }: DateLiteral,
  timeZone?: string,
): Condition {
  const compare = (operator: Comparison, time: number): Condition => ({
    type: 'compare',
    operator,
    left,
    right: { type: 'date', value: hasOffset ? time : toInstant(time, timeZone) },
  });
  if (!precision || operator === '<' || operator === '>=') return compare(operator, time);
  const end = addInterval(time, 1, precision);
  if (operator === '=') return { type: 'and', parts: [compare('>=', time), compare('<', end)] };
  return compare(operator === '>' ? '>=' : '<', end);
}
