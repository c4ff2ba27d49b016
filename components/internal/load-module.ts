import { createLoadError } from '../../src/utils/errors.js';

/** Calls `load`. If it rejects, calls `onError`, and calls `load` again on the next `online` event. */
export function loadModule(load: () => Promise<unknown>, onError: (error: Error) => void): void {
  load().catch((cause: unknown) => {
    addEventListener('online', () => loadModule(load, onError), { once: true });
    onError(createLoadError(cause));
  });
}
