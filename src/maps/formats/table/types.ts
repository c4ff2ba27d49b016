import type { ParseOptions } from '../types.js';

/** Delimited text has only strings. A workbook has the other types too. */
export type Cell = string | number | boolean | null | undefined;

export interface Column {
  name: string;
  values: Cell[];
}

export interface TableOptions extends ParseOptions {
  /** Absent for a workbook. */
  delimiter?: string;
}
