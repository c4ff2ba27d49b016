import { hasCode } from '../../utils/errors.js';
import type { ToolWarning } from '../../conversation/types.js';
import { raceWithSignal, withTimeout } from '../../utils/async.js';
import { configureMap } from '../catalog/configure-map.js';
import type { MapAdapter } from '../types.js';
import { createLimitError } from './errors.js';
import { sqlLimits } from './limits.js';
import { packTable } from './pack-table.js';
import { planTables, type TablePlan } from './plan-tables.js';
import type { PackedTable } from './protocol.js';
import { readTable, type ReadContext } from './read-table.js';
import type { SqlWorker } from './sql-worker.js';
import { parseSql } from './syntax/parse.js';
import { TableSources } from './table-sources.js';
import { TimeSlicer } from '../time-slicer.js';
import type { QueryOptions, QueryResult } from './types.js';
import { WorkerPool } from './worker-pool.js';

/** Shared by all maps, since a worker keeps no data between queries. */
const pool = new WorkerPool();

const createTimeoutError = (timeoutMs: number) =>
  createLimitError(
    `The query timed out after ${timeoutMs} ms. Filter the tables, and join them with =, ST_Intersects or ST_DWithin, which use an index.`,
  );

async function sendTable(worker: SqlWorker, table: PackedTable, slicer: TimeSlicer) {
  worker.send({ type: 'table', table: table.definition });
  for (const batch of table.batches.splice(0)) {
    await slicer.yieldIfDue();
    const { geometry } = batch;
    worker.send({ type: 'rows', batch }, geometry && [geometry.data.buffer, geometry.ends.buffer]);
  }
}

async function executeInWorker(
  sql: string,
  plans: TablePlan[],
  context: ReadContext & { signal: AbortSignal },
  timeoutMs: number,
) {
  const { signal } = context;
  // The worker starts while the layers are read.
  const acquiring = pool.acquire();
  let isReusable = true;
  try {
    const reading = Promise.all(
      plans.map(async (plan) => packTable(await readTable(plan, context), context)),
    );
    const [worker, tables] = await raceWithSignal(Promise.all([acquiring, reading]), signal);
    isReusable = false;
    for (const table of tables) await sendTable(worker, table, context.slicer);
    context.onProgress?.({ phase: 'running' });
    const executing = worker.execute(sql).catch((error: unknown) => {
      isReusable = hasCode(error, 'bad-arguments');
      throw error;
    });
    const result = await withTimeout(raceWithSignal(executing, signal), timeoutMs, () =>
      createTimeoutError(timeoutMs),
    );
    isReusable = true;
    return result;
  } finally {
    acquiring.then(
      (worker) => pool.release(worker, isReusable),
      () => {},
    );
  }
}

/**
 * Runs one read-only statement on the layers of `adapter` as they are now.
 *
 * Rejects with the code `bad-arguments` for an error in the statement, `too-large` past one of
 * `sqlLimits`, and `load-failed` when the engine cannot start; or with the reason of `signal`.
 */
export async function runQuery(
  adapter: MapAdapter,
  sql: string,
  options: QueryOptions = {},
): Promise<QueryResult> {
  const { signal = new AbortController().signal, timeoutMs = sqlLimits.timeoutMs } = options;
  signal.throwIfAborted();
  const statement = parseSql(sql);
  const warnings = new Map<string, ToolWarning>();
  const onWarning = (warning: ToolWarning) => void warnings.set(warning.message, warning);
  const map = configureMap(adapter, options.layers, onWarning);
  const layers = await map.layers();
  const plans = planTables(statement, new TableSources(map, layers, options.tables ?? []));

  const slicer = new TimeSlicer(signal);
  const context = { signal, slicer, onWarning, onProgress: options.onProgress };
  const result = await executeInWorker(sql, plans, context, timeoutMs);
  result.warnings.forEach(onWarning);
  const usedLayers = layers.filter((layer) => plans.some((plan) => plan.layer === layer));
  return { ...result, warnings: [...warnings.values()], layerIds: usedLayers.map(({ id }) => id) };
}
