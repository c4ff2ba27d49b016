// The messages between `readLayers` and its workers. A worker runs one task and is then terminated.
import type { ToolWarning } from '../../conversation/types.js';
import type { ErrorCode } from '../../utils/errors.js';
import type { AmbiguousFileError, ParseOptions } from './types.js';

export interface SourceFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Definitions of one CRS, in order of preference: an EPSG code, WKT, a PROJ string or PROJJSON. */
export type CrsDefinitions = (string | object)[];

/** A layer whose features are JSON, which the main thread can pass on or parse in short tasks. */
export interface EncodedLayer {
  name: string;
  /** Each is a JSON array of features. */
  batches: string[];
  featureCount: number;
  warnings: ToolWarning[];
  /** Present while the coordinates still need reprojection. */
  crs?: CrsDefinitions;
}

export interface ReadRequest {
  /** One file, or the parts of a Shapefile with the `.shp` first. */
  files: [SourceFile, ...SourceFile[]];
  options: ParseOptions;
  sqliteModule?: WebAssembly.Module;
}

export interface ReprojectRequest {
  layer: EncodedLayer;
  options: ParseOptions;
}

export interface UnzipRequest {
  archive: SourceFile;
  /** The extensions of the entries to extract. */
  extensions: string[];
}

export interface UnzipResult {
  files: SourceFile[];
  skippedNames: string[];
}

/** Structured cloning drops the fields of an `Error`. */
export type SerializedError = { code: ErrorCode; message: string } & Partial<
  Pick<AmbiguousFileError, 'option' | 'choices'>
>;

export type TaskResponse<Result> =
  | { type: 'started' }
  | { type: 'progress'; fraction: number }
  /** Precedes `done`, because one message with every batch would block the main thread. */
  | { type: 'batch'; json: string }
  | { type: 'done'; result: Result }
  | { type: 'error'; error: SerializedError };

/** `batchCount` is the number of `batch` messages that belong to the layer. */
export type LayerSummary = Omit<EncodedLayer, 'batches'> & { batchCount: number };
