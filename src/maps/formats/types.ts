import type { FeatureCollection, Geometry } from 'geojson';
import type { ToolWarning } from '../../conversation/types.js';
import type { MaybePromise } from '../../utils/async.js';
import type { AssistantError } from '../../utils/errors.js';

/** One layer or table of a file. */
export interface FileLayer {
  name: string;
  /** In WGS 84. A row of a table, or one that cannot be located, has a null geometry. */
  data: FeatureCollection<Geometry | null>;
  warnings: ToolWarning[];
}

/** The options that settle what a file leaves ambiguous. */
export interface ParseOptions {
  /**
   * The CRS of layers that state none, or none that fits their coordinates: an EPSG code such as
   * `EPSG:27700`, WKT or a PROJ string.
   */
  crs?: string;
  /** A `TextDecoder` label, for text that declares no encoding. The default is UTF-8. */
  encoding?: string;
  /** The decimal separator of a table's numbers, where their values do not decide. */
  decimalSeparator?: '.' | ',';
  /** The order of a table's dates such as "03/05/2024", where their values do not decide. */
  dateOrder?: 'day-first' | 'month-first';
  /** The row of a table that has the column names, from 1. 0 means that there is none. */
  headerRow?: number;
  /** The columns that locate a table's rows: `[x, y]`, `[wkt]`, or `[]` for a plain table. */
  geometryColumns?: string[];
}

/** A file format that the app reads itself. */
export interface FileFormat {
  /** Without the dot, in any letter case. They take precedence over the provided formats. */
  extensions: string[];
  /** Runs on the calling thread. `crs` is the CRS of `data`, and defaults to WGS 84. */
  read(
    file: File,
    options: ParseOptions & { signal?: AbortSignal },
  ): MaybePromise<
    { name: string; data: FileLayer['data']; crs?: string; warnings?: ToolWarning[] }[]
  >;
}

export interface ReadLayersOptions extends ParseOptions {
  formats?: FileFormat[];
  /** Receives an estimate that rises from 0 to 1. */
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/** A value for the option that an `AmbiguousFileError` names. */
export interface FileChoice {
  value: NonNullable<ParseOptions[keyof ParseOptions]>;
  /** An excerpt of the file, as read with `value`. */
  preview: string;
}

/** A rejection of `readLayers` with the code `ambiguous-file`. Call it again with `option` set. */
export interface AmbiguousFileError extends AssistantError {
  fileName: string;
  option: keyof ParseOptions;
  /** For `crs` and `encoding` they are suggestions, and other values are valid too. */
  choices: FileChoice[];
}
