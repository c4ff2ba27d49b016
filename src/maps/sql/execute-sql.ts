import { getQueryOptions } from '../results/query-options.js';
import { mapOf } from '../state/resolve-map.js';
import { runQuery } from './run-query.js';
import type { SqlOptions, SqlResult } from './types.js';

export async function executeSql(
  map: unknown,
  sql: string,
  { config, signal = config?.signal }: SqlOptions = {},
): Promise<SqlResult> {
  const options = { ...getQueryOptions(config), signal };
  const { columns, rows, rowCount, warnings } = await runQuery(await mapOf(map), sql, options);
  return { columns, rows, rowCount, warnings };
}
