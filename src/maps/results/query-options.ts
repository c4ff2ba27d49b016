import type { SharedResource } from '../../conversation/types.js';
import { getRunLink, type RunConfig } from '../../tools/run-config.js';
import { isSpatial, resourceToGeoJson } from '../geometry/resources.js';
import type { NamedTable, QueryOptions } from '../sql/types.js';
import type { LayerField, LayersSetting } from '../types.js';
import type { StoredResult } from './types.js';

/** A result keeps its column types, so that text such as "007" is not inferred again. */
function getResultFields({ columns }: StoredResult): LayerField[] {
  return columns.flatMap(({ name, type = 'string', unit, label }) =>
    type === 'geometry' ? [] : [{ name, type, unit, alias: label }],
  );
}

/** Returns a table for each result and spatial resource. The table of `result-1` is `result_1`. */
function listResourceTables(resources: readonly SharedResource[] = []): NamedTable[] {
  return resources.filter(isSpatial).map((resource) => ({
    name: resource.id.replaceAll('-', '_'),
    getData: () => resourceToGeoJson(resource),
    fields:
      resource.kind === 'result' ? getResultFields(resource.payload as StoredResult) : undefined,
  }));
}

/** Returns the query options of a tool call: its signal, settings, resources and progress events. */
export function getQueryOptions(config: RunConfig | undefined): QueryOptions {
  const runLink = getRunLink(config);
  return {
    signal: config?.signal,
    layers: runLink?.environment.layers as LayersSetting | undefined,
    tables: listResourceTables(config?.configurable?.agentExecutionContext?.sharedResources),
    onProgress: (progress) =>
      runLink?.emit({
        type: 'tool-progress',
        rows: progress.phase === 'reading' && progress.rowCount ? progress : undefined,
      }),
  };
}
