export const sqlLimits = {
  statementChars: 100_000,
  nestingDepth: 100,
  /** From the moment that the tables are loaded. */
  timeoutMs: 30_000,
  /** Further rows are counted, and omitted with a warning. */
  returnedRows: 100_000,
  countedRows: 5_000_000,
  /** The approximate size of the returned rows. */
  resultBytes: 128 * 2 ** 20,
  /** SQLite's heap: sorting, grouping and materialized subqueries. */
  heapBytes: 512 * 2 ** 20,
  computedGeometryBytes: 512 * 2 ** 20,
  textBytes: 16 * 2 ** 20,
  /** Further queries wait for a free worker. */
  workerCount: 2,
  workerIdleMs: 60_000,
} as const;
