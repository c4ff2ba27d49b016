import { AssistantError } from '../../utils/errors.js';
import type { WorkerPort } from '../worker/start-worker.js';
import type { ResultSummary, WorkerRequest, WorkerResponse } from './protocol.js';
import type { SqlValue } from './types.js';

export type SqlWorkerPort = WorkerPort<WorkerRequest, WorkerResponse>;

/** The main thread's side of one worker. */
export class SqlWorker {
  #failure?: Error;
  #onResponse?: (response: WorkerResponse) => void;
  #onError?: (error: Error) => void;

  constructor(readonly port: SqlWorkerPort) {
    port.listen(
      (response) => this.#onResponse?.(response),
      (error) => {
        this.#failure = error;
        this.#onError?.(error);
      },
    );
  }

  send(request: WorkerRequest, transfer: ArrayBufferLike[] = []): void {
    this.port.postMessage(request, transfer);
  }

  /** Resolves once the worker's script runs. SQLite may still be starting. */
  waitUntilStarted(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#onResponse = () => resolve();
      this.#onError = reject;
    });
  }

  /** Runs `sql` on the tables that were sent since the last call, and then discards them. */
  execute(sql: string): Promise<ResultSummary & { rows: SqlValue[][] }> {
    const rows: SqlValue[][] = [];
    return new Promise<ResultSummary & { rows: SqlValue[][] }>((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#onError = reject;
      this.#onResponse = (response) => {
        if (response.type === 'rows') rows.push(...response.rows);
        if (response.type === 'done') resolve({ ...response.summary, rows });
        if (response.type === 'error') reject(new AssistantError(response.code, response.message));
      };
      this.send({ type: 'execute', sql });
    }).finally(() => {
      this.#onResponse = undefined;
      this.#onError = undefined;
    });
  }
}
