// The messages between the main thread and the worker. A worker runs one query at a time.
import type { ErrorCode } from '../../utils/errors.js';
import type { FieldSettings, LayerField } from '../types.js';
import type { QueryResult, SqlValue } from './types.js';

export interface ColumnDefinition {
  /** The field's name, with a suffix if that is `geom` or repeats another in any letter case. */
  name: string;
  /** Without a `type`, the worker infers it from the values and `settings`. */
  field: Omit<LayerField, 'type'> & Partial<LayerField>;
  settings: FieldSettings;
  /** Whether the statement names the column, as opposed to selecting it with `*`. */
  isNamed: boolean;
}

export interface TableDefinition {
  /** As the statement spells it. */
  name: string;
  title: string;
  columns: ColumnDefinition[];
  /** A service has already applied some of the statement's conditions. */
  isFiltered: boolean;
}

export interface RowBatch {
  rowCount: number;
  /** Stored values by field name, only for the fields that the statement may read. */
  values: Map<string, unknown[]>;
  /** The packed geometry of each row ends at its offset in `ends`. */
  geometry?: { data: Float64Array; ends: Uint32Array };
}

export interface PackedTable {
  definition: TableDefinition;
  batches: RowBatch[];
}

export type WorkerRequest =
  | { type: 'initialize'; module: WebAssembly.Module }
  | { type: 'table'; table: TableDefinition }
  /** Appends to the table that was sent last. */
  | { type: 'rows'; batch: RowBatch }
  | { type: 'execute'; sql: string };

export type ResultSummary = Omit<QueryResult, 'rows' | 'layerIds'>;

export type WorkerResponse =
  | { type: 'started' }
  | { type: 'rows'; rows: SqlValue[][] }
  | { type: 'done'; summary: ResultSummary }
  | { type: 'error'; code: ErrorCode; message: string };
