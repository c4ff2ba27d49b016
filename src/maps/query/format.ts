import type { GeoJsonProperties } from 'geojson';
import { truncateValue } from '../catalog/names.js';
import { isIdField, isKeyField, isPersonalField } from '../catalog/roles.js';
import { toWallClock } from '../catalog/time-zone.js';
import { getCodes, getConverter, getStoredValue, isBlank } from '../catalog/values.js';
import type { LayerField, MapFeature } from '../types.js';
import { formatTimestamp } from '../where/dates.js';
import type { Condition } from '../where/syntax.js';
import { toSql } from '../where/to-sql.js';
import type { Table } from './table.js';

/** Rounds `number` for the model. It omits thousands separators, whose meaning depends on the locale. */
export const formatNumber = (number: number) =>
  String(Math.abs(number) >= 1 ? Number(number.toFixed(2)) : Number(number.toPrecision(3)));

export const formatCount = (count: number, noun: string) =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export const formatDate = (instant: number, { timeZone }: LayerField) =>
  formatTimestamp(toWallClock(instant, timeZone)).replace(' 00:00:00', '');

export const appendUnit = (text: string, { unit }: LayerField) =>
  unit ? `${text} ${truncateValue(unit)}` : text;

/** Formats a stored value for display: a code as its label, a date in its time zone, a number with its unit. */
function formatValue(
  value: unknown,
  field: LayerField,
  maxChars?: number,
  row?: GeoJsonProperties,
): string {
  if (isBlank(value)) return '(none)';
  const label = getCodes(field, row).find(({ code }) => code === value)?.name;
  const typed = label ?? getConverter(field)(value);
  if (typeof typed !== 'number') return truncateValue(typed ?? value, maxChars);
  return field.type === 'date' ? formatDate(typed, field) : appendUnit(String(typed), field);
}

export const formatProperty = (row: GeoJsonProperties, field: LayerField, maxChars?: number) =>
  formatValue(getStoredValue(row, field.name), field, maxChars, row);

export const hasValue = (row: GeoJsonProperties, { name }: LayerField) =>
  !isBlank(getStoredValue(row, name));

/** `name: value` for each of `fields` that has a value. */
export const formatProperties = (row: GeoJsonProperties, fields: readonly LayerField[]) =>
  fields
    .filter((field) => hasValue(row, field))
    .map((field) => `${truncateValue(field.alias ?? field.name)}: ${formatProperty(row, field)}`);

/** The fields that describe a feature when a call names none. */
export const getDefaultFields = ({ fields, displayField: nameField }: Table) =>
  fields.filter((field) => field !== nameField && !isIdField(field) && !isPersonalField(field));

/** The field that identifies a feature without a name: a key that no other feature in memory shares. */
export function findKeyField({ fields, inMemory: whole }: Table): LayerField | undefined {
  const sample = whole?.features.slice(0, 1000) ?? [];
  const isUnique = ({ name }: LayerField) =>
    new Set(sample.map(({ properties }) => getStoredValue(properties, name))).size ===
    sample.length;
  const candidates = fields.filter((field) => !isPersonalField(field));
  const keys = candidates.filter(isKeyField);
  const texts = whole ? candidates.filter(({ type }) => type === 'string') : [];
  return [...keys.filter(isIdField), ...keys, ...texts].find(isUnique);
}

/** A label for a feature that has no name: its key, or else its position in the layer. */
export function identifyFeature(table: Table, feature: MapFeature, keyField?: LayerField): string {
  const [key] = keyField ? formatProperties(feature.properties, [keyField]) : [];
  const position = (table.inMemory?.features.indexOf(feature) ?? -1) + 1;
  // An app may derive ids from a hidden field, as MapLibre's `promoteId` does.
  const id = table.hiddenNames.length ? undefined : feature.id;
  if (key) return key;
  if (id != null) return `#${truncateValue(id)}`;
  return position ? `#${position}` : '';
}

/** A feature's label, and its values of `fields`. Without `fields`, the first two default fields are used. */
export function describeFeature(
  table: Table,
  { properties }: MapFeature,
  fields?: readonly LayerField[],
) {
  const { displayField: nameField } = table;
  const described = (fields ?? getDefaultFields(table)).filter(
    (field) => field !== nameField && hasValue(properties, field),
  );
  return {
    label: nameField && hasValue(properties, nameField) ? formatLabel(properties, nameField) : '',
    detail: formatProperties(properties, fields ? described : described.slice(0, 2)).join(', '),
  };
}

const formatLabel = (row: GeoJsonProperties, field: LayerField) =>
  field.type === 'number' && !field.codes
    ? truncateValue(getStoredValue(row, field.name))
    : formatProperty(row, field);

export const formatFeatureRow = ({ label, detail }: { label: string; detail: string }) =>
  label && detail ? `${label} (${detail})` : label || detail || 'unnamed';

/** A bound condition as SQL, with each date in the time zone of its field. */
export const formatCondition = ({ fields }: Table, where: Condition) =>
  toSql(where, (literal, other) => {
    const field = other.type === 'field' && fields.find(({ name }) => name === other.name);
    if (literal.type !== 'date' || !field) return undefined;
    const text = formatDate(literal.value, field);
    return `${text.includes(':') ? 'TIMESTAMP' : 'DATE'} '${text}'`;
  });

/** A field's type and unit, followed by its alias and description. */
export function describeField({ type, unit, timeZone, alias, description }: LayerField): string[] {
  return [
    type,
    unit && `in ${truncateValue(unit)}`,
    type === 'date' && timeZone && truncateValue(timeZone),
    alias && `"${truncateValue(alias)}"`,
    description && truncateValue(description, 200),
  ].flatMap((part) => part || []);
}
