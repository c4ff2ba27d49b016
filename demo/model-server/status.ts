/** What `GET /v1/status` sends, as server-sent events, at once and on every change. */
export interface ModelStatus {
  state: 'starting' | 'installing' | 'downloading' | 'converting' | 'loading' | 'ready' | 'failed';
  message: string;
  model?: string;
  loadedBytes?: number;
  totalBytes?: number;
  /** Labels a small model, and names a better one. */
  caution?: string;
}

export class StatusFeed {
  current: ModelStatus = { state: 'starting', message: 'Starting the model.' };
  readonly #listeners = new Set<(status: ModelStatus) => void>();

  set(status: ModelStatus) {
    this.current = status;
    for (const listener of this.#listeners) listener(status);
  }

  /** Calls `listener` now and on every change, until the returned function is called. */
  watch(listener: (status: ModelStatus) => void): () => void {
    this.#listeners.add(listener);
    listener(this.current);
    return () => this.#listeners.delete(listener);
  }
}
