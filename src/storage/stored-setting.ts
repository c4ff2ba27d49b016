import { parseJson, toJson } from '../utils/json.js';
import { readRecord } from './checked-storage.js';
import { checkVersion, createInvalidDataError, formatVersion } from './serialization.js';
import type { ConversationStorage } from './types.js';

const maxUpdateAttempts = 5;

interface ReadOptions {
  /** Suppresses the report of a failure. */
  isRetry?: boolean;
  onFailure?(): void;
}

/** A value stored with the conversations. `read` and `change` report an invalid record and leave it intact. */
export class StoredSetting<T> {
  readonly #key: string;

  constructor(
    private readonly name: string,
    private readonly isValid: (value: unknown) => value is T,
    private readonly storage: ConversationStorage,
    private readonly reportError: (error: unknown) => void,
  ) {
    this.#key = `setting/${name}`;
  }

  /** Resolves to `undefined` if the setting is absent or cannot be read. */
  async read({ isRetry, onFailure }: ReadOptions = {}): Promise<T | undefined> {
    try {
      return this.#parse(await readRecord(this.storage, this.#key));
    } catch (error) {
      if (!isRetry) this.reportError(error);
      onFailure?.();
      return undefined;
    }
  }

  /** Overwrites the value. Resolves to false if the record is not `expect.value`. Rejects if storage fails. */
  write(value: T, expect?: { value: string | undefined }): Promise<boolean> {
    const values = { [this.#key]: toJson({ version: formatVersion, value }) };
    return this.storage.write({ values, expect: expect && { key: this.#key, ...expect } });
  }

  /** Replaces the value by compare-and-swap, so that another tab's update is not lost. Never rejects. */
  async change(getNextValue: (value: T | undefined) => T): Promise<void> {
    try {
      for (let attempt = 0; attempt < maxUpdateAttempts; attempt++) {
        const record = await readRecord(this.storage, this.#key);
        if (await this.write(getNextValue(this.#parse(record)), { value: record })) return;
      }
      throw new Error(
        `setting "${this.name}" had ${maxUpdateAttempts} consecutive write conflicts`,
      );
    } catch (error) {
      this.reportError(error);
    }
  }

  #parse(record: string | undefined): T | undefined {
    if (record === undefined) return undefined;
    const { version, value } = (parseJson(record) ?? {}) as Record<string, unknown>;
    const subject = `The stored setting "${this.name}"`;
    checkVersion(version, subject);
    if (!this.isValid(value)) throw createInvalidDataError(subject, 'its value is invalid');
    return value;
  }
}
