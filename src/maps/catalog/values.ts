import type { GeoJsonProperties } from 'geojson';
import { toText } from '../../utils/json.js';
import type { CodedValue, LayerField, ValueFormat } from '../types.js';
import { parseDateText } from './dates.js';
import { parseNumberText } from './numbers.js';
import { toInstant } from './time-zone.js';
import { convertUnit, findUnit } from './units.js';

/** A value of a field's type. A date is milliseconds since 1970, and null is a missing value. */
export type TypedValue = string | number | boolean | null;

/** Returns undefined for a stored value that is not of the field's type. */
export type Converter = (stored: unknown) => TypedValue | undefined;

const maxDateMs = 8.64e15;
/** Growing a larger cache would be a long task. */
const maxCachedValues = 100_000;

export const getStoredValue = (row: GeoJsonProperties, name: string): unknown =>
  row && Object.hasOwn(row, name) ? (row[name] ?? null) : null;

export const isBlank = (value: unknown) =>
  value == null || (typeof value === 'string' && !value.trim());

/** The reading of a value that has only one, or NaN. */
export const getSoleReading = (first: number, second: number) =>
  Number.isNaN(first) ? second : Number.isNaN(second) || first === second ? first : NaN;

export function convertNumber(stored: unknown, format: ValueFormat = {}): number {
  if (typeof stored === 'number' || typeof stored === 'bigint') return Number(stored);
  const readings = typeof stored === 'string' && parseNumberText(stored);
  if (!readings) return NaN;
  const { decimalSeparator = 'ambiguous' } = format;
  const value =
    decimalSeparator === 'ambiguous'
      ? getSoleReading(readings['.'], readings[','])
      : readings[decimalSeparator];
  if (!readings.unit) return value;
  const unit = findUnit(format.unit ?? '');
  return unit ? convertUnit(value, readings.unit, unit) : NaN;
}

function convertDate(stored: unknown, { format, timeZone }: LayerField): number {
  if (stored instanceof Date) return stored.getTime();
  if (typeof stored === 'number' && !format) return stored;
  if (typeof stored !== 'string' && typeof stored !== 'number') return NaN;
  const { dateOrder = 'ambiguous', numericDate = 'calendar' } = format ?? {};
  const readings = parseDateText(String(stored));
  if (!readings) {
    const time = Number(stored) * { calendar: NaN, seconds: 1000, milliseconds: 1 }[numericDate];
    return Math.abs(time) < maxDateMs ? time : NaN;
  }
  const time =
    dateOrder === 'ambiguous'
      ? getSoleReading(readings['day-first'], readings['month-first'])
      : readings[dateOrder];
  return readings.hasOffset || Number.isNaN(time) ? time : toInstant(time, timeZone);
}

export function convertBoolean(stored: unknown): boolean | undefined {
  const text = String(stored).trim();
  return /^(true|t|yes|y|1)$/i.test(text) || (/^(false|f|no|n|0)$/i.test(text) ? false : undefined);
}

function convertValue(stored: unknown, field: LayerField): TypedValue | undefined {
  if (field.type === 'string') return stored == null ? null : toText(stored);
  if (isBlank(stored)) return null;
  if (field.type === 'boolean') return convertBoolean(stored);
  const value =
    field.type === 'date' ? convertDate(stored, field) : convertNumber(stored, field.format);
  return Number.isFinite(value) ? value : undefined;
}

// Memoizes a pure function of a field, for as long as its schema is cached.
const converters = new WeakMap<LayerField, Converter>();

/** The converter of `field`. It caches parsed values for as long as the schema is cached. */
export function getConverter(field: LayerField): Converter {
  let converter = converters.get(field);
  if (converter) return converter;
  const cache = new Map<unknown, TypedValue | undefined>();
  converter = (stored) => {
    if (typeof stored === field.type && !Number.isNaN(stored)) return stored as TypedValue;
    if (typeof stored === 'object') return convertValue(stored, field);
    const cached = cache.get(stored);
    if (cached !== undefined || cache.has(stored)) return cached;
    const value = convertValue(stored, field);
    if (cache.size < maxCachedValues) cache.set(stored, value);
    return value;
  };
  converters.set(field, converter);
  return converter;
}

/** Reads `field` from a feature's properties. */
export function createReader(field: LayerField) {
  const convert = getConverter(field);
  return (row: GeoJsonProperties) => convert(getStoredValue(row, field.name));
}

/** The coded values that apply to `row`, which depend on its subtype. */
export function getCodes({ codes, subtypes }: LayerField, row?: GeoJsonProperties): CodedValue[] {
  const rowSubtype = subtypes && getStoredValue(row ?? null, subtypes.field);
  return subtypes?.domains.find(({ subtype }) => subtype === rowSubtype)?.codes ?? codes ?? [];
}

/** The coded values of all subtypes. */
export const listCodes = ({ codes = [], subtypes }: LayerField): CodedValue[] => [
  ...codes,
  ...(subtypes?.domains.flatMap((domain) => domain.codes) ?? []),
];
