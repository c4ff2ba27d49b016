export interface StorageWrite {
  /** JSON text by key. `undefined` deletes the key. */
  values: Record<string, string | undefined>;
  /** A precondition: `key` must currently have this `value`, or be absent if `value` is `undefined`. */
  expect?: { key: string; value: string | undefined };
}

/** A key-value store of JSON text. Pass an implementation as the `storage` setting. */
export interface ConversationStorage {
  /** Resolves to the entries whose key starts with `prefix`. */
  read(prefix: string): Promise<Record<string, string>>;
  /** Writes all values atomically. Resolves to false, and writes nothing, if `expect` does not match. */
  write(change: StorageWrite): Promise<boolean>;
  /** Calls `listener` with the keys that another tab or device wrote. Returns a function that unsubscribes. */
  subscribe?(listener: (keys: string[]) => void): () => void;
}
