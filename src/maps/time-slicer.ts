const sliceMs = 8;

/** Unlike a timer, a message is not delayed in a background tab. */
function waitForNextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/** Splits long work on the main thread into short tasks. */
export class TimeSlicer {
  #deadline = performance.now() + sliceMs;

  constructor(private readonly signal?: AbortSignal) {}

  get isDue(): boolean {
    return performance.now() > this.#deadline;
  }

  /** Lets other tasks run if the current slice is used up. Rejects once the signal has aborted. */
  async yieldIfDue(): Promise<void> {
    if (!this.isDue) return;
    await waitForNextTask();
    this.signal?.throwIfAborted();
    this.#deadline = performance.now() + sliceMs;
  }
}
