import { AssistantError } from '../utils/errors.js';
import { limits } from '../utils/limits.js';
import type { ConversationStorage, StorageWrite } from './types.js';
import { withTimeout } from '../utils/async.js';
import { isRecord } from '../utils/json.js';

/** Applies from a timeout until any operation settles, so that a hung store does not stall each step. */
const unresponsiveTimeoutMs = 1000;
/** A large write gets more time, at the rate of a slow uplink. */
const writeCharsPerMs = 50;

type Method = 'read' | 'write';

export const createContractError = (violation: string) =>
  new AssistantError(
    'storage-failed',
    `storage violates the ConversationStorage contract: ${violation}.`,
  );

const describeType = (value: unknown) =>
  value == null ? String(value) : `a value of type ${value.constructor?.name}`;

/** Wraps a store so that every operation settles, and a contract violation is an error. */
export class CheckedStorage implements ConversationStorage {
  timeoutCount = 0;
  #isUnresponsive = false;
  /** The error of each method that is failing. It is thrown again, so that it is reported once. */
  readonly #failures = new Map<Method, AssistantError>();

  constructor(public target: ConversationStorage) {}

  async read(prefix: string): Promise<Record<string, string>> {
    const records: unknown = await this.#callWithTimeout('read', () => this.target.read(prefix));
    if (!isRecord(records) || Symbol.iterator in records) {
      throw this.#recordFailure(
        'read',
        createContractError(
          `read("${prefix}") resolved to ${describeType(records)}; expected a plain object, which is empty when no key matches`,
        ),
      );
    }
    const entries = Object.entries(records).filter(
      ([key, value]) => value != null && key.startsWith(prefix),
    );
    for (const [key, value] of entries) {
      if (typeof value !== 'string')
        throw this.#recordFailure(
          'read',
          createContractError(
            `read() returned ${describeType(value)} for "${key}"; expected the string that was written`,
          ),
        );
    }
    this.#failures.delete('read');
    return Object.fromEntries(entries) as Record<string, string>;
  }

  async write(change: StorageWrite): Promise<boolean> {
    const { values, expect } = change;
    const charCount = Object.values(values).reduce((sum, text) => sum + (text?.length ?? 0), 0);
    const isWritten: unknown = await this.#callWithTimeout(
      'write',
      () => this.target.write(change),
      Math.floor(charCount / writeCharsPerMs / 1000) * 1000,
    );
    if (typeof isWritten !== 'boolean') {
      throw this.#recordFailure(
        'write',
        createContractError(
          `write() resolved to ${describeType(isWritten)}; expected true, or false when expect does not hold`,
        ),
      );
    }
    if (!isWritten && (!expect || (await readRecord(this, expect.key)) === expect.value)) {
      throw this.#recordFailure(
        'write',
        createContractError(
          'write() resolved to false although expect holds. For a missing key, expect.value is undefined, not null',
        ),
      );
    }
    this.#failures.delete('write');
    return isWritten;
  }

  #recordFailure(method: Method, error: AssistantError): AssistantError {
    const [firstError = error] = this.#failures.values();
    this.#failures.set(method, firstError);
    return firstError;
  }

  #callWithTimeout<T>(method: Method, call: () => Promise<T>, extraMs = 0): Promise<T> {
    const timeoutMs = this.#isUnresponsive ? unresponsiveTimeoutMs : limits.storageMs;
    const operation = (async () => call())().finally(() => (this.#isUnresponsive = false));
    return withTimeout(operation, timeoutMs + extraMs, () => {
      this.#isUnresponsive = true;
      this.timeoutCount++;
      const message = `storage.${method}() timed out after ${timeoutMs + extraMs} ms.`;
      return this.#recordFailure(method, new AssistantError('storage-failed', message));
    });
  }
}

export async function readRecord(
  storage: ConversationStorage,
  key: string,
): Promise<string | undefined> {
  return (await storage.read(key))[key];
}
