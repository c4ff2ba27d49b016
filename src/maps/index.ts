// The package root re-exports this module, so each function loads its implementation on first use.
import type { GeoJSON, Geometry } from 'geojson';
import type { NewResource } from '../conversation/types.js';
import type { RunConfig } from '../tools/run-config.js';
import type { MemoryMap } from './adapters/memory.js';
import type { MapContextOptions } from './agents/context.js';
import type { FileLayer, ReadLayersOptions } from './formats/types.js';
import type { SqlOptions, SqlResult, SqlValue } from './sql/types.js';
import type {
  DrawOptions,
  FeatureQuery,
  FeatureSelection,
  HighlightOptions,
  MapAdapter,
} from './types.js';

export { mapAgentOptions, type MapAgentOptions } from './agents/definitions.js';
export type { QueryResultData, StoredResult } from './results/types.js';
export type * from './formats/types.js';
export type * from './types.js';
export type { Condition } from './where/syntax.js';
export type { MapContextOptions, MemoryMap, SqlOptions, SqlResult, SqlValue };

let lazyExports: typeof import('./lazy-exports.js') | undefined;

/** Caches the module: even a repeated `import()` takes a task, which could reorder two highlights. */
const loadExports = async () => (lazyExports ??= await import('./lazy-exports.js'));

/**
 * Resolves to the adapter of a map, once the map has loaded. `referenceElement` is a map, an element
 * that contains one, or that element's id. Rejects with `bad-settings` if it is none of these.
 */
export async function mapOf(referenceElement: unknown): Promise<MapAdapter> {
  return (await import('./state/resolve-map.js')).mapOf(referenceElement);
}

/** Resolves to the map of the agent that called a tool, from the tool's `config`. Rejects as `mapOf` does. */
export async function mapOfRun(config: RunConfig | undefined): Promise<MapAdapter> {
  return (await import('./state/resolve-map.js')).mapOfRun(config);
}

/** Draws `data` from a tool, and moves the view to it unless `options.stay` is set. Undo reverts both. */
export async function drawOnMap(
  data: GeoJSON<Geometry | null>,
  config: RunConfig | undefined,
  options?: DrawOptions,
): Promise<void> {
  return (await loadExports()).drawOnMap(data, config, options);
}

/** Replaces the map's single highlight with `data`, or clears it if `data` is omitted. */
export async function highlightOnMap(
  referenceElement: unknown,
  data?: GeoJSON<Geometry | null> | null,
  options?: HighlightOptions,
): Promise<void> {
  return (await loadExports()).highlightOnMap(referenceElement, data, options);
}

/** Converts a geometry to a shared resource of kind `point`, `polyline` or `polygon`. Other GeoJSON has kind `geojson`. */
export async function geoJsonToResource(
  data: GeoJSON<Geometry | null>,
  description: string,
): Promise<NewResource> {
  return (await loadExports()).geoJsonToResource(data, description);
}

/** Converts a shared resource to GeoJSON in WGS 84. Rejects with `bad-arguments` if it has no supported geometry. */
export async function resourceToGeoJson(
  resource: Pick<NewResource, 'kind' | 'payload'>,
): Promise<GeoJSON<Geometry | null>> {
  return (await loadExports()).resourceToGeoJson(resource);
}

/**
 * Inside a tool: finds features as the provided tools do, on the map of the calling agent.
 * Rejects with the code `bad-arguments` for an unknown layer, field or place, and lists the choices.
 */
export async function selectFeatures(
  query: FeatureQuery,
  config: RunConfig | undefined,
): Promise<FeatureSelection> {
  return (await import('./tools/select-features.js')).selectFeatures(query, config);
}

/**
 * Runs one read-only SQL statement on a map, in a worker. Each layer is a table, with its geometry
 * in `geom`. `map` is anything that `referenceElement` takes.
 *
 * Rejects with the code `bad-arguments` for an error in `sql`, `too-large` past a limit of time or
 * memory, and `load-failed` when the engine cannot start; or with the reason of `signal`.
 */
export async function executeSql(
  map: unknown,
  sql: string,
  options?: SqlOptions,
): Promise<SqlResult> {
  return (await import('./sql/execute-sql.js')).executeSql(map, sql, options);
}

/**
 * Reads the layers and tables of a data file, or of a list of files such as the parts of a
 * Shapefile, in a worker. Their coordinates are reprojected to WGS 84.
 *
 * Rejects with the code `ambiguous-file` if one of `options` must settle how to read a file,
 * `bad-file` for an invalid or unsupported file, `too-large` past a limit, `bad-settings` for an
 * invalid option, and `load-failed` when a reader cannot start; or with the reason of `signal`.
 */
export async function readLayers(
  file: File | Iterable<File>,
  options?: ReadLayersOptions,
): Promise<FileLayer[]> {
  return (await import('./formats/read-layers.js')).readLayers(file, options);
}

/** A `runtimeContextLoader` that tells the model the map's layers, view and selection. */
export async function mapContext(options: MapContextOptions): Promise<string> {
  return (await import('./agents/index.js')).mapContext(options);
}

/** Creates a headless map for Node, workers and tests. `layers` maps each layer id to its GeoJSON. */
export async function createMemoryMap(
  layers: Record<string, GeoJSON<Geometry | null>>,
): Promise<MemoryMap> {
  return (await import('./adapters/memory.js')).createMemoryAdapter(layers);
}
