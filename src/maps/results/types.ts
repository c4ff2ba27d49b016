import type { ColumnType, SqlValue } from '../sql/types.js';

export interface ResultColumn extends ColumnType {
  /** Unique within its result, ignoring case. */
  name: string;
}

/** The payload of a shared resource of kind `result`. */
export interface StoredResult {
  sql: string;
  columns: ResultColumn[];
  /** One array per row, in the order of `columns`. */
  rows: SqlValue[][];
  /** Greater than `rows.length` if the query returned more rows than the row limit. */
  rowCount: number;
}

/** The data of a `query-result` block. */
export type QueryResultData = {
  /** The id of the shared resource that contains the rows. */
  resultId: string;
  title: string;
  /** Absent for a table, or for the values of a single row. */
  chart?: 'bar' | 'line';
  /** The agent whose map the rows are on. */
  agentId?: string;
};
