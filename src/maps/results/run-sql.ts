import type { AgentToolResponse } from '../../tools/function-tool.js';
import { getRunLink, sendUXSuggestion, type RunConfig } from '../../tools/run-config.js';
import { truncateValue } from '../catalog/names.js';
import { mapLimits } from '../limits.js';
import { runQuery } from '../sql/run-query.js';
import { drawOnMap } from '../state/operations.js';
import type { MapAdapter, MapFeature } from '../types.js';
import { addWarning } from '../warnings.js';
import { chooseChart, createStoredResult } from './create-result.js';
import { getQueryOptions } from './query-options.js';
import { findGeometryIndex } from './result-features.js';
import { summarizeResult } from './summarize-result.js';
import type { QueryResultData, StoredResult } from './types.js';

export interface RunSqlInput {
  sql: string;
  title?: string;
  chart?: QueryResultData['chart'];
  /** With the `sql` of an earlier call, reads a further page of that call's result. */
  offset?: number;
}

const maxTitleChars = 120;

/** Uses the model's title unless it is SQL or the tool's name, and otherwise the layers' titles. */
async function chooseTitle({ title = '' }: RunSqlInput, map: MapAdapter, layerIds: string[]) {
  const isTechnical =
    /^\s*(?:select\b[^]*\bfrom\b|with\b[^]*\bselect\b|runSql\s*$)|\bST_\w+\(/i.test(title);
  if (title.trim() && !isTechnical) return truncateValue(title.trim(), maxTitleChars);
  const layers = (await map.layers()).filter(({ id }) => layerIds.includes(id));
  return truncateValue(layers.map((layer) => layer.title).join(', '), maxTitleChars);
}

/** Draws the rows' geometry in place of the previous result's. */
async function drawResult(result: StoredResult, config?: RunConfig): Promise<void> {
  const geometryIndex = findGeometryIndex(result);
  const geometries = result.rows.map((row) => row[geometryIndex]).filter(Boolean);
  if (!geometries.length) return;
  const count = mapLimits.drawnResultRows;
  if (geometries.length > count)
    addWarning(config, {
      code: 'drawing-truncated',
      message: `Only the first ${count} rows are drawn on the map.`,
      values: { count },
    });
  const features = geometries
    .slice(0, count)
    .map((geometry) => ({ type: 'Feature', geometry, properties: {} }) as MapFeature);
  await drawOnMap({ type: 'FeatureCollection', features }, config, { id: 'query-result' });
}

/** Implements the `runSql` tool: runs the query, stores its result as a resource, and shows it. */
export async function runSqlTool(
  input: RunSqlInput,
  map: MapAdapter,
  config?: RunConfig,
): Promise<AgentToolResponse> {
  const { sql, offset } = input;
  const runLink = getRunLink(config);
  const resources = config?.configurable?.agentExecutionContext?.sharedResources;
  const pagedResource = resources?.findLast(
    ({ kind, payload }) => offset && kind === 'result' && (payload as StoredResult).sql === sql,
  );
  if (pagedResource) return [summarizeResult(pagedResource.payload as StoredResult, offset), {}];

  const queryResult = await runQuery(map, sql, getQueryOptions(config));
  const result = createStoredResult(sql, queryResult);
  const title = await chooseTitle(input, map, queryResult.layerIds);
  const description = title || 'Query result';
  const [resource] =
    runLink?.share(undefined, [{ kind: 'result', description, payload: result }]) ?? [];
  if (resource) {
    const data: QueryResultData = {
      resultId: resource.id,
      title,
      chart: chooseChart(result, input.chart),
      agentId: config?.configurable?.agentId,
    };
    await sendUXSuggestion({ type: 'query-result', data }, config);
  }
  await drawResult(result, config);

  const { columns, rows, rowCount, warnings, hints } = queryResult;
  const summary = [summarizeResult(result, offset), ...hints].join('\n');
  return [summary, { value: { columns, rows, rowCount }, warnings }];
}
