import { truncateDate } from '../../catalog/calendar.js';
import { getUserTimeZone, toWallClock } from '../../catalog/time-zone.js';
import { parseDateLiteral, type DateLiteral } from '../../where/bind-dates.js';
import { addIntervalText } from '../functions/date-text.js';
import { unwrapGroups, type SqlNode } from '../syntax/nodes.js';

/** The date of `now()`, CURRENT_TIMESTAMP or CURRENT_DATE. The date is the user's, as in `where`. */
export function getCurrentDate(node: SqlNode, nowMs: number): DateLiteral | undefined {
  const word = node.type === 'name' ? node.source?.toUpperCase() : undefined;
  if (word === 'CURRENT_DATE')
    return { time: truncateDate(toWallClock(nowMs, getUserTimeZone()), 'DAY'), precision: 'DAY' };
  const isNow = word === 'CURRENT_TIMESTAMP' || (node.type === 'call' && node.text === 'now');
  return isNow ? { time: nowMs, hasOffset: true } : undefined;
}

/** The value of an expression that is a constant date. */
export function evaluateDate(expression: SqlNode, nowMs: number): DateLiteral | undefined {
  const node = unwrapGroups(expression);
  const [left, right] = node.children;
  if (node.type === 'string' || node.type === 'literal') return parseDateLiteral(node.text);
  if (node.type === 'cast' && /^timestamp/.test(node.text)) return evaluateDate(left!, nowMs);
  if (node.type !== 'binary' || right?.type !== 'interval') return getCurrentDate(node, nowMs);
  const date = evaluateDate(left!, nowMs);
  if (!date) return undefined;
  const time = addIntervalText(date.time, right.text, node.text === '-' ? -1 : 1);
  const isWholeDay = date.precision && time === truncateDate(time, 'DAY');
  return { time, hasOffset: date.hasOffset, precision: isWholeDay ? 'DAY' : undefined };
}
