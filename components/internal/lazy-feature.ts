import type { ReactiveControllerHost } from 'lit';
import { createLoadError } from '../../src/utils/errors.js';

/** A part of an element that is imported on first use. The host re-renders when it has loaded. */
export class LazyFeature<Value> {
  /** Undefined until `load()` has resolved. */
  value?: Value;
  readonly #host;
  readonly #create;
  #pendingLoad?: Promise<Value>;

  constructor(host: ReactiveControllerHost, create: () => Promise<Value>) {
    this.#host = host;
    this.#create = create;
  }

  /** Rejects with the code `load-failed` if the import fails. The next call tries again. */
  load(): Promise<Value> {
    this.#pendingLoad ??= this.#create().then(
      (value) => {
        this.value = value;
        this.#host.requestUpdate();
        return value;
      },
      (cause: unknown) => {
        this.#pendingLoad = undefined;
        throw createLoadError(cause);
      },
    );
    return this.#pendingLoad;
  }

  /** Starts loading and ignores a failure, which `load()` reports when the feature is needed. */
  preload(): void {
    this.load().catch(() => {});
  }
}
