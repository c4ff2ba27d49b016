// Finds the columns that locate a table's rows.
import { AssistantError } from '../../../utils/errors.js';
import { splitFieldName } from '../../catalog/roles.js';
import { isBlank } from '../../catalog/values.js';
import { createAmbiguityError } from '../errors.js';
import type { Column } from './types.js';

/** One coordinate: a single column, or degrees with separate minutes, seconds and hemisphere. */
export type AxisColumns = { degrees: Column } & Partial<
  Record<'minutes' | 'seconds' | 'hemisphere', Column>
>;

export type Location =
  { type: 'wkt'; column: Column } | { type: 'angles' | 'planar'; x: AxisColumns; y: AxisColumns };

const axisPatterns = {
  angles: {
    x: /^(lon|long|lng|longitude|longitud|longitudine|lange(ngrad)?|laenge(ngrad)?|lengtegraad|经度|経度|долгота)$/,
    y: /^(lat|latitude|latitud|latitudine|breite(ngrad)?|breedtegraad|纬度|緯度|широта)$/,
  },
  planar: {
    x: /^(x|xcoord|xcoordinate|eastings?|rechtswert)$/,
    y: /^(y|ycoord|ycoordinate|northings?|hochwert)$/,
  },
};
const partPatterns = {
  minutes: /^(min|mins|minutes?|m)$/,
  seconds: /^(sec|secs|seconds?|s)$/,
  hemisphere: /^(hem|hemi|hemisphere|dir|direction|ns|ew|ref)$/,
};
const degreesPattern = /^(deg|degs|degrees?|d)$/;
const wktPattern =
  /^\s*(SRID=\d+;)?(POINT|LINESTRING|POLYGON|MULTI(POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION)\s*(Z?M?\s*\(|EMPTY)/i;

/** The name of `column` without its axis, such as "pickup" for "pickup_lat". Undefined if it has none. */
function getQualifier({ name }: Column, axisPattern: RegExp): string | undefined {
  const words = splitFieldName(name);
  const index = words.findIndex((word) => axisPattern.test(word));
  return index < 0
    ? undefined
    : [...words.toSpliced(index, 1), ...(name.match(/\d+/g) ?? [])].join(' ');
}

/** By qualifier. "lat_min" is minutes only beside "lat_deg", and otherwise a minimum. */
function findAxes(columns: Column[], axisPattern: RegExp): Map<string, AxisColumns> {
  const axes = new Map<string, AxisColumns>();
  for (const column of columns) {
    const qualifier = getQualifier(column, axisPattern);
    if (qualifier !== undefined && !axes.has(qualifier)) axes.set(qualifier, { degrees: column });
  }
  for (const [qualifier, axis] of axes) {
    const words = qualifier.split(' ').filter(Boolean);
    const hasParts = degreesPattern.test(words.at(-1) ?? '');
    const prefix = (hasParts ? words.slice(0, -1) : words).map((word) => `${word} `).join('');
    for (const part of hasParts
      ? (['minutes', 'seconds', 'hemisphere'] as const)
      : (['hemisphere'] as const)) {
      const key = [...axes.keys()].find(
        (other) => other.startsWith(prefix) && partPatterns[part].test(other.slice(prefix.length)),
      );
      if (key === undefined) continue;
      axis[part] = axes.get(key)!.degrees;
      axes.delete(key);
    }
  }
  return axes;
}

function findPairs(columns: Column[], type: 'angles' | 'planar'): Location[] {
  const xAxes = findAxes(columns, axisPatterns[type].x);
  const yAxes = findAxes(columns, axisPatterns[type].y);
  const qualifiers = [...xAxes.keys()].filter((qualifier) => yAxes.has(qualifier));
  // Names such as "Latitude (N)" and "Longitude (E)" have no common qualifier.
  if (!qualifiers.length && type === 'angles' && xAxes.size === 1 && yAxes.size === 1)
    return [{ type, x: [...xAxes.values()][0]!, y: [...yAxes.values()][0]! }];
  // A join in pandas adds the suffixes "_x" and "_y" to any name.
  const isCoordinate = (qualifier: string) =>
    type === 'angles' ||
    /^$|\b(co?ord\w*|point|pos|position|utm|wgs|cent\w+|geo\w*|gps|map|m|ft)\b/.test(qualifier);
  return (qualifiers.includes('') ? [''] : qualifiers.filter(isCoordinate)).map((qualifier) => ({
    type,
    x: xAxes.get(qualifier)!,
    y: yAxes.get(qualifier)!,
  }));
}

function isWktColumn({ values }: Column): boolean {
  const sample = [];
  for (let index = 0; index < values.length && sample.length < 20; index++)
    if (!isBlank(values[index])) sample.push(String(values[index]));
  return (
    sample.length > 0 && sample.filter((text) => wktPattern.test(text)).length >= sample.length / 2
  );
}

const listColumns = (location: Location) =>
  location.type === 'wkt' ? [location.column] : [location.x.degrees, location.y.degrees];

const listCandidates = (columns: Column[]): Location[][] => [
  columns.filter(isWktColumn).map((column) => ({ type: 'wkt', column })),
  findPairs(columns, 'angles'),
  findPairs(columns, 'planar'),
];

function getNamedLocation(columns: Column[], names: string[]): Location | undefined {
  const [first, second] = names.map((name) => {
    const column = columns.find((other) => other.name === name);
    if (column) return column;
    throw new AssistantError(
      'bad-settings',
      `The option geometryColumns names "${name}", but the columns are ${columns.map((other) => other.name).join(', ')}.`,
    );
  });
  if (!first || !second) return first && { type: 'wkt', column: first };
  const candidate = listCandidates(columns)
    .flat()
    .find((location) => {
      const [x, y] = listColumns(location);
      return x === first && y === second;
    });
  return candidate ?? { type: 'planar', x: { degrees: first }, y: { degrees: second } };
}

/** WKT takes precedence over latitude and longitude, and those over x and y. Undefined for a plain table. */
export function findLocation(columns: Column[], geometryColumns?: string[]): Location | undefined {
  if (geometryColumns) return getNamedLocation(columns, geometryColumns);
  const candidates = listCandidates(columns).find(({ length }) => length) ?? [];
  if (candidates.length <= 1) return candidates[0];
  const choices = candidates.map(listColumns).map((own) => ({
    value: own.map(({ name }) => name),
    preview: own
      .map(({ values }) => values[0])
      .join(', ')
      .slice(0, 200),
  }));
  const names = choices.map(({ value }) => value.join(' and ')).join('; ');
  throw createAmbiguityError(
    'geometryColumns',
    `Several columns could locate the rows: ${names}.`,
    [...choices, { value: [], preview: '' }],
  );
}
