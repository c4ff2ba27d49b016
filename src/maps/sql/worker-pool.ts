import { sqlLimits } from './limits.js';
import type { SqlWorker } from './sql-worker.js';
import { startWorker } from './start-worker.js';

/** Limits the number of workers, and keeps one for a while after its query. */
export class WorkerPool {
  #activeCount = 0;
  readonly #waiting: (() => void)[] = [];
  #idle?: { worker: SqlWorker; timer: ReturnType<typeof setTimeout> };

  /** The caller must pass the worker to `release`. */
  async acquire(): Promise<SqlWorker> {
    if (this.#activeCount < sqlLimits.workerCount) this.#activeCount++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      const worker = this.#takeIdleWorker() ?? (await startWorker());
      worker.port.setReferenced?.(true);
      return worker;
    } catch (error) {
      this.#freeSlot();
      throw error;
    }
  }

  /** Terminates a worker that is not reusable, which is the only way to end a running query. */
  release(worker: SqlWorker, isReusable: boolean): void {
    if (isReusable && !this.#idle) {
      const terminate = () => this.#takeIdleWorker()?.port.terminate();
      const timer = setTimeout(terminate, sqlLimits.workerIdleMs);
      // In a page, a timer is a number.
      timer.unref?.();
      worker.port.setReferenced?.(false);
      this.#idle = { worker, timer };
    } else worker.port.terminate();
    this.#freeSlot();
  }

  #takeIdleWorker(): SqlWorker | undefined {
    const idle = this.#idle;
    this.#idle = undefined;
    clearTimeout(idle?.timer);
    return idle?.worker;
  }

  #freeSlot(): void {
    const resume = this.#waiting.shift();
    if (resume) resume();
    else this.#activeCount--;
  }
}
