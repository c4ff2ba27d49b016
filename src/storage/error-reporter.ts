import { AssistantError, getErrorMessage } from '../utils/errors.js';
import { isRecord } from '../utils/json.js';

function toStorageError(cause: unknown): AssistantError {
  if (cause instanceof AssistantError) return cause;
  const isFull = isRecord(cause) && cause.name === 'QuotaExceededError';
  const reason = isFull
    ? 'storage is full. Delete a conversation to free space'
    : getErrorMessage(cause).replace(/\.$/, '');
  return new AssistantError('storage-failed', `The conversation is not being saved: ${reason}.`, {
    cause,
    subcode: isFull ? 'storage-full' : undefined,
  });
}

/** Reports storage errors as `AssistantError`s, without repeating them. */
export class StorageErrorReporter {
  #isFailing = false;
  #lastCause?: unknown;

  constructor(private readonly onError: (error: AssistantError) => void) {}

  readonly report = (cause: unknown): void => {
    if (cause === this.#lastCause) return;
    this.#lastCause = cause;
    this.onError(toStorageError(cause));
  };

  /** Reports only the first of a series of failures. `recordSuccess` ends the series. */
  recordFailure(cause: unknown): void {
    if (!this.#isFailing) this.report(cause);
    this.#isFailing = true;
  }

  recordSuccess(): void {
    this.#isFailing = false;
  }
}
