import type FeatureLayer from '@arcgis/core/layers/FeatureLayer.js';
import { dayMs } from '../../catalog/time-zone.js';
import { formatTimestamp } from '../../where/dates.js';
import type { Condition } from '../../where/syntax.js';
import { quoteSql, toSql, type Dialect } from '../../where/to-sql.js';
import { getIdFields, getStorageTimeZone } from './fields.js';

/** Oracle rejects a longer `IN` list. */
export const maxListLength = 1000;

/** The wall-clock time in `timeZone`. The `sv-SE` locale has the same format as a SQL timestamp. */
const formatWallClock = (time: number, timeZone: string) =>
  new Date(time).toLocaleString('sv-SE', { timeZone });

function formatDateLiteral(layer: FeatureLayer, name: string, time: number): string | undefined {
  const type = layer.fieldsIndex.get(name)?.type;
  if (type === 'timestamp-offset') return `TIMESTAMP '${formatTimestamp(time)} +00:00'`;
  if (type === 'date-only')
    return time % dayMs ? undefined : `DATE '${formatTimestamp(time).slice(0, 10)}'`;
  // A layer sends dates in UTC, but reads those of a `where` in the zone that it stores them in.
  const timeZone = getStorageTimeZone(layer, name);
  return timeZone && `TIMESTAMP '${formatWallClock(time, timeZone)}'`;
}

/** ArcGIS Online matches text beyond Latin-1 only with the `N` prefix. The SDK's search uses the same URL test. */
function formatText(layer: FeatureLayer, text: string): string {
  const isOnline = /https?:\/\/services.*\.arcgis\.com/i.test(layer.url ?? '');
  return (isOnline && /[\u0100-\uffff]/.test(text) ? 'N' : '') + quoteSql(text);
}

const createDialect =
  (layer: FeatureLayer): Dialect =>
  (literal, other) => {
    if (literal.type === 'date' && other.type === 'field')
      return formatDateLiteral(layer, other.name, literal.value);
    return literal.type === 'value' && typeof literal.value === 'string'
      ? formatText(layer, literal.value)
      : undefined;
  };

export const buildWhereClause = (layer: FeatureLayer, where: Condition | undefined) =>
  where ? toSql(where, createDialect(layer)) : '1=1';

export const joinClauses = (baseClause: string | null | undefined, clause: string) =>
  baseClause && baseClause !== '1=1' ? `(${baseClause}) AND (${clause})` : clause;

/** SQL that selects features by `Graphic.getObjectId()`: a number, a string or a composite id. */
export function buildIdClause(layer: FeatureLayer, ids: readonly (string | number)[]): string {
  if (!ids.length) return '1=0';
  const fields = getIdFields(layer);
  const formatValue = (value: unknown) =>
    typeof value === 'string' ? formatText(layer, value) : String(value);
  if (fields.length > 1) {
    const formatComparison = (value: unknown, index: number) =>
      `${fields[index]} ${value === null ? 'IS NULL' : `= ${formatValue(value)}`}`;
    return ids
      .map((id) => (JSON.parse(String(id)) as unknown[]).map(formatComparison).join(' AND '))
      .join(' OR ');
  }
  const lists: string[] = [];
  for (let start = 0; start < ids.length; start += maxListLength)
    lists.push(
      ids
        .slice(start, start + maxListLength)
        .map(formatValue)
        .join(','),
    );
  return lists.map((list) => `${fields[0]} IN (${list})`).join(' OR ');
}
