import type { QueryResult } from '../sql/types.js';
import type { QueryResultData, ResultColumn, StoredResult } from './types.js';

/** More bars than this are unreadable, so such a result is shown as a table. */
const maxBarCount = 100;
const maxLinePointCount = 5000;

/** Converts the engine's result. A repeated column name gets a suffix, as in `name_2`. */
export function createStoredResult(sql: string, result: QueryResult): StoredResult {
  const usedNames = new Set<string>();
  const columns = result.columns.map((columnName, index): ResultColumn => {
    let name = columnName;
    for (let suffix = 2; usedNames.has(name.toLowerCase()); suffix++)
      name = `${columnName}_${suffix}`;
    usedNames.add(name.toLowerCase());
    return { ...result.columnTypes[index], name };
  });
  return { sql, columns, rows: result.rows, rowCount: result.rowCount };
}

/**
 * Chooses the chart for a result that has one label column followed by one number column. A series
 * of distinct dates is a line chart unless `requested` says otherwise.
 */
export function chooseChart(
  { columns, rows }: StoredResult,
  requested: QueryResultData['chart'],
): QueryResultData['chart'] {
  const [label, value, extra] = columns.filter(({ type }) => type !== 'geometry');
  if (!label || value?.type !== 'number' || extra || rows.length < 2) return undefined;
  const labelIndex = columns.indexOf(label);
  const isTimeSeries =
    label.type === 'date' &&
    rows.slice(1).every((row, index) => String(rows[index]![labelIndex]) < String(row[labelIndex]));
  const chart = requested ?? (isTimeSeries ? 'line' : undefined);
  return rows.length <= (chart === 'bar' ? maxBarCount : maxLinePointCount) ? chart : undefined;
}
