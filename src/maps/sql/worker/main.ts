// The entry of the worker. scripts/build-workers.js bundles it.
import { AssistantError, getErrorMessage } from '../../../utils/errors.js';
import { getParentPort, type ParentPort } from '../../worker/parent-port.js';
import type { PackedTable, WorkerRequest, WorkerResponse } from '../protocol.js';
import { Database } from './database.js';
import { executeQuery } from './execute-query.js';
import { Sqlite } from './sqlite.js';

async function openDatabase(module: WebAssembly.Module): Promise<Database> {
  try {
    return new Database(await Sqlite.load(module));
  } catch (cause) {
    throw new AssistantError(
      'load-failed',
      `The SQL engine cannot start. If the worker's script has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src. ${getErrorMessage(cause)}`,
    );
  }
}

function serveRequests(port: ParentPort<WorkerRequest, WorkerResponse>): void {
  let opening: Promise<Database>;
  const tables: PackedTable[] = [];

  async function execute(sql: string): Promise<void> {
    try {
      const summary = await executeQuery(await opening, sql, tables.splice(0), (rows) =>
        port.postMessage({ type: 'rows', rows }),
      );
      port.postMessage({ type: 'done', summary });
    } catch (error) {
      // Any other error, such as a stack overflow, may have left SQLite's heap inconsistent.
      const code = error instanceof AssistantError ? error.code : 'bad-tool';
      port.postMessage({ type: 'error', code, message: getErrorMessage(error) });
    }
  }

  port.addEventListener('message', ({ data: request }) => {
    switch (request.type) {
      case 'initialize':
        opening = openDatabase(request.module);
        // The first query reports the failure.
        opening.catch(() => {});
        break;
      case 'table':
        tables.push({ definition: request.table, batches: [] });
        break;
      case 'rows':
        tables.at(-1)!.batches.push(request.batch);
        break;
      case 'execute':
        void execute(request.sql);
    }
  });
  port.postMessage({ type: 'started' });
}

serveRequests(getParentPort());
