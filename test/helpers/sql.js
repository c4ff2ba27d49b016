import { createMemoryMap, executeSql } from 'assistant-shell';

/** Runs SQL on a memory map of `layers`, which are GeoJSON by name. */
export async function createSqlMap(layers = {}) {
  const map = await createMemoryMap(layers);
  const query = (sql, options) => executeSql(map, sql, options);
  return {
    map,
    query,
    getRows: async (sql) => (await query(sql)).rows,
    getColumn: async (sql) => (await query(sql)).rows.map(([value]) => value),
    getValue: async (sql) => (await query(sql)).rows[0][0],
    getError: (sql) =>
      query(sql).then(
        () => undefined,
        (error) => error,
      ),
    getWarningCodes: async (sql) => (await query(sql)).warnings.map(({ code }) => code),
  };
}
