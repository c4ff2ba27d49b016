import { isRecord, toText } from './json.js';

export type ErrorCode =
  | 'bad-settings'
  | 'bad-command'
  | 'bad-skill'
  | 'bad-tool'
  | 'bad-arguments'
  | 'bad-answer'
  | 'bad-file'
  | 'ambiguous-file'
  | 'too-large'
  | 'declined'
  | 'endpoint-failed'
  | 'rate-limited'
  | 'context-overflow'
  | 'cut-short'
  | 'too-many-steps'
  | 'agent-failed'
  | 'load-failed'
  | 'storage-failed'
  | 'storage-conflict';

/**
 * Narrows the code `endpoint-failed`. `unauthorized`: HTTP 401 or 403. `unreachable`: no response,
 * as when the device is offline. `image-rejected`: the endpoint does not accept an attached image.
 * `storage-full` narrows `storage-failed`, and `conversation-deleted` narrows `storage-conflict`.
 */
export type ErrorSubcode =
  | 'empty-message'
  | 'unknown-skill'
  | 'nothing-to-save'
  | 'skill-name-taken'
  | 'skill-name-invalid'
  | 'invalid-conversation'
  | 'answer-not-used'
  | 'conversation-copied'
  | 'storage-full'
  | 'conversation-deleted'
  | 'unauthorized'
  | 'unreachable'
  | 'image-rejected';

/** The error class of the element, the headless API and the CLI. */
export class AssistantError extends Error {
  override readonly name = 'AssistantError';
  /** Stable across releases, unlike `message`. */
  readonly code: ErrorCode;
  readonly subcode?: ErrorSubcode;

  constructor(
    code: ErrorCode,
    message: string,
    options?: ErrorOptions & { subcode?: ErrorSubcode },
  ) {
    super(message, options);
    this.code = code;
    this.subcode = options?.subcode;
  }
}

/** Does not use `instanceof`, because a page may load two copies of this package. */
export function hasCode(error: unknown, code: ErrorCode): error is AssistantError {
  return isRecord(error) && error.code === code;
}

/** Returns a non-empty message for any thrown value. */
export function getErrorMessage(error: unknown): string {
  if (isRecord(error) && typeof error.message === 'string' && error.message) return error.message;
  return toText(error) || 'Unknown error';
}

/** Wraps the rejection of a dynamic `import()`, or the failed request for one of its modules. */
export function createLoadError(cause: unknown): AssistantError {
  return new AssistantError('load-failed', getErrorMessage(cause), { cause });
}

export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(getErrorMessage(thrown), { cause: thrown });
}
