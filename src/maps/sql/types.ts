import type { GeoJSON, Geometry } from 'geojson';
import type { ToolWarning } from '../../conversation/types.js';
import type { RunConfig } from '../../tools/run-config.js';
import type { FieldType, LayerField, LayersSetting } from '../types.js';

/** A date is text such as `2024-03-05` or `2024-03-05 14:30:00`, in its field's time zone. */
export type SqlValue = string | number | boolean | Geometry | null;

export interface SqlResult {
  columns: string[];
  /** One array per row, in the order of `columns`. Geometry is GeoJSON in WGS 84. */
  rows: SqlValue[][];
  /** Greater than `rows.length` only when the result has the warning `rows-truncated`. */
  rowCount: number;
  warnings: ToolWarning[];
}

export interface SqlOptions {
  /** A tool's config. It applies the `layers` setting and Stop, and adds the shared resources as tables. */
  config?: RunConfig;
  /** Ends the query, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface ColumnType {
  /** Undefined for a computed column whose values are all NULL or of mixed types. */
  type?: FieldType | 'geometry';
  /** A field's own unit, or `m`, `km`, `m²`, `km²` or `ha` for a measurement. */
  unit?: string;
  /** The alias of the field, for a column that selects one by its own name. */
  label?: string;
}

/** A table that is not a layer, such as a shared resource or an earlier result. */
export interface NamedTable {
  name: string;
  /** Called only when the query names the table. */
  getData(): GeoJSON<Geometry | null>;
  /** Without it, the fields are inferred from the values, as for a layer. */
  fields?: LayerField[];
}

export type SqlProgress =
  | { phase: 'reading'; table: string; rowCount: number; totalRowCount?: number }
  | { phase: 'running' };

export interface QueryOptions extends Pick<SqlOptions, 'signal'> {
  /** The `layers` setting. A hidden field is not a column, and never reaches the worker. */
  layers?: LayersSetting;
  /** A layer with the same name takes precedence. */
  tables?: readonly NamedTable[];
  timeoutMs?: number;
  onProgress?(progress: SqlProgress): void;
}

export interface QueryResult extends SqlResult {
  /** In the order of `columns`. */
  columnTypes: ColumnType[];
  /** For the model: the nearest stored values of each text literal that matches none. */
  hints: string[];
  /** The layers that the query read. */
  layerIds: string[];
}
