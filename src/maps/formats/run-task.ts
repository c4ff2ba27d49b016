import { raceWithSignal } from '../../utils/async.js';
import { AssistantError } from '../../utils/errors.js';
import { startWorker, type WorkerPort } from '../worker/start-worker.js';
import type { EncodedLayer, LayerSummary, TaskResponse } from './protocol.js';
import { workerScripts, type WorkerName } from './worker-scripts.js';

export interface TaskOptions {
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
  transfer?: ArrayBuffer[];
}

/** The fields of the request that depend on how the worker was loaded. */
type PrepareRequest = (isInline: boolean) => Promise<object>;

async function startTaskWorker<Result>(name: WorkerName) {
  const connect = (port: WorkerPort<object, TaskResponse<Result>>, isInline: boolean) =>
    new Promise<{ port: typeof port; isInline: boolean }>((resolve, reject) =>
      port.listen(() => resolve({ port, isInline }), reject),
    );
  return startWorker(
    { ...workerScripts[name], name: `assistant-shell-${name}`, subject: `The ${name} reader` },
    connect,
  );
}

/** Runs one request in a new worker, so that cancellation is immediate and its memory is released. */
export async function runTask<Result>(
  name: WorkerName,
  request: object,
  { signal, onProgress, transfer = [] }: TaskOptions,
  prepareRequest?: PrepareRequest,
): Promise<{ result: Result; batches: string[] }> {
  signal.throwIfAborted();
  const starting = startTaskWorker<Result>(name);

  async function exchangeMessages() {
    const { port, isInline } = await starting;
    const message = { ...request, ...(await prepareRequest?.(isInline)) };
    const batches: string[] = [];
    return new Promise<{ result: Result; batches: string[] }>((resolve, reject) => {
      const handleResponse = (response: TaskResponse<Result>) => {
        if (response.type === 'progress') onProgress(response.fraction);
        if (response.type === 'batch') batches.push(response.json);
        if (response.type === 'done') resolve({ result: response.result, batches });
        if (response.type === 'error') {
          const { code, message, ...details } = response.error;
          reject(Object.assign(new AssistantError(code, message), details));
        }
      };
      port.listen(handleResponse, reject);
      port.postMessage(message, transfer);
    });
  }

  try {
    return await raceWithSignal(exchangeMessages(), signal);
  } finally {
    starting.then(
      ({ port }) => port.terminate(),
      () => {},
    );
  }
}

/** Runs a task whose result is a list of layers. */
export async function runLayerTask(...args: Parameters<typeof runTask>): Promise<EncodedLayer[]> {
  const { result, batches } = await runTask<LayerSummary[]>(...args);
  return result.map(({ batchCount, ...layer }) => ({
    ...layer,
    batches: batches.splice(0, batchCount),
  }));
}
