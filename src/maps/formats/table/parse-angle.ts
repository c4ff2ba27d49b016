import { normalizeDigits } from '../../catalog/numbers.js';
import type { Cell } from './types.js';

const decimalPattern = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const part = String.raw`(\d+(?:[.,]\d+)?)`;
const anglePattern = new RegExp(
  String.raw`^([NSEW])? ?([+-])? ?${part}(?: ?[°º˚d:] ?| |-(?=\d)|(?=[NSEW]?$))(?:${part}(?: ?['′´m:] ?| |-(?=\d)|(?=[NSEW]?$))(?:${part} ?(?:["″”]|''|′′)?)?)? ?([NSEW])?$`,
  'i',
);
const hemispheres = { latitude: 'NS', longitude: 'EW' };
const maxTextLength = 64;

const parseDecimal = (text = '0') => Number(text.replace(',', '.'));

/** Reads decimal degrees, or degrees, minutes and seconds with a sign or hemisphere. NaN if invalid. */
export function parseAngle(cell: Cell, axis: keyof typeof hemispheres): number {
  if (typeof cell === 'number') return cell;
  if (typeof cell !== 'string' || cell.length > maxTextLength) return NaN;
  if (decimalPattern.test(cell)) return parseDecimal(cell);
  // Accounting programs write the minus sign last.
  const text = normalizeDigits(cell)
    .replace('．', '.')
    .replace(/^([\d.,]+)-$/, '-$1');
  const match = anglePattern.exec(text);
  if (!match) return NaN;
  const [, prefix, sign, degrees, minutes, seconds, suffix] = match;
  const hemisphere = (prefix ?? suffix)?.toUpperCase();
  if ((prefix && suffix) || (hemisphere && !hemispheres[axis].includes(hemisphere))) return NaN;
  if (parseDecimal(minutes) >= 60 || parseDecimal(seconds) > 60) return NaN;
  if (parseDecimal(minutes) && !Number.isInteger(parseDecimal(degrees))) return NaN;
  const isNegativeHemisphere = hemisphere === 'S' || hemisphere === 'W';
  if (sign === '-' && hemisphere && !isNegativeHemisphere) return NaN;
  const value = parseDecimal(degrees) + parseDecimal(minutes) / 60 + parseDecimal(seconds) / 3600;
  return sign === '-' || isNegativeHemisphere ? -value : value;
}
