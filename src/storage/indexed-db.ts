import { openDB, type IDBPObjectStore } from 'idb';
import { limits } from '../utils/limits.js';
import type { ConversationStorage } from './types.js';
import { withTimeout } from '../utils/async.js';

const storeName = 'records';

type RecordStore<Mode extends IDBTransactionMode> = IDBPObjectStore<
  unknown,
  [string],
  string,
  Mode
>;
type Listeners = Set<(keys: string[]) => void>;

/**
 * An open channel or database is never garbage-collected, so it must not retain the assistant. This
 * is a class because minifiers inline a function into its only caller, where its closures would
 * capture the caller's scope.
 */
class Connection {
  channel?: BroadcastChannel;
  #opening?: ReturnType<typeof openDB>;

  readonly #transactions = new Set<{ abort(): void }>();
  /** Pending from `pagehide` until `pageshow`. */
  #pageShown?: Promise<unknown>;

  constructor(private readonly name: string) {
    globalThis.addEventListener?.('pagehide', this.#suspend);
  }

  /** Runs `callback` in a transaction. One that `pagehide` aborts runs again after `pageshow`. */
  async runTransaction<Mode extends IDBTransactionMode, T>(
    mode: Mode,
    callback: (store: RecordStore<Mode>) => Promise<T>,
  ): Promise<T> {
    for (;;) {
      const pageShown = this.#pageShown;
      await pageShown;
      let transaction;
      try {
        transaction = (await this.#openDatabase()).transaction(storeName, mode);
        this.#transactions.add(transaction);
        const store = transaction.store as unknown as RecordStore<Mode>;
        return (await Promise.all([callback(store), transaction.done]))[0];
      } catch (error) {
        if (pageShown !== this.#pageShown) continue;
        // The open may have failed, or the connection may be lost: the next operation reopens.
        this.#closeDatabase();
        throw error;
      } finally {
        if (transaction) this.#transactions.delete(transaction);
      }
    }
  }

  /** WebKit freezes a cached page's open transaction, which blocks the database for every page. */
  readonly #suspend = () => {
    this.#pageShown = new Promise((resolve) =>
      addEventListener('pageshow', resolve, { once: true }),
    );
    for (const transaction of this.#transactions) {
      try {
        transaction.abort();
      } catch {
        // It is already committing.
      }
    }
    this.#closeDatabase();
  };

  #openDatabase() {
    this.#opening ??= openDB(this.name, 1, {
      upgrade(database, _oldVersion, _newVersion, transaction) {
        // A failed upgrade also rejects the open request, which is where it is handled.
        transaction.done.catch(() => {});
        database.createObjectStore(storeName);
      },
      // Closes the connection when this page or another tab deletes the database.
      blocking: () => this.#closeDatabase(),
      terminated: () => (this.#opening = undefined),
    });
    return withTimeout(
      this.#opening,
      limits.storageMs,
      () => new Error(`indexedDB.open("${this.name}") timed out after ${limits.storageMs} ms.`),
    );
  }

  listen(listeners: WeakRef<Listeners>) {
    if (this.channel) return;
    this.channel = new BroadcastChannel(this.name);
    this.channel.onmessage = ({ data }) =>
      listeners.deref()?.forEach((listener) => listener(data as string[]));
    // In Node an open channel would keep the process alive.
    (this.channel as { unref?(): void }).unref?.();
  }

  close() {
    globalThis.removeEventListener?.('pagehide', this.#suspend);
    this.channel?.close();
    this.#closeDatabase();
  }

  #closeDatabase() {
    this.#opening?.then((database) => database.close()).catch(() => {});
    this.#opening = undefined;
  }
}

const connectionFinalizer = new FinalizationRegistry<Connection>((connection) =>
  connection.close(),
);

/** Creates a store backed by one IndexedDB database per `persist` key. */
export function createIndexedDbStorage(key: string): ConversationStorage {
  const connection = new Connection(`assistant-shell:${key}`);
  const listeners: Listeners = new Set();
  connectionFinalizer.register(listeners, connection);

  return {
    read: (prefix) =>
      connection.runTransaction('readonly', async (store) => {
        const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
        const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
        return Object.fromEntries(keys.map((recordKey, index) => [recordKey, values[index]]));
      }),

    async write({ values, expect }) {
      const isWritten = await connection.runTransaction('readwrite', async (store) => {
        const { transaction } = store;
        if (expect && (await store.get(expect.key)) !== expect.value) return false;
        try {
          await Promise.all(
            Object.entries(values).map(async ([recordKey, value]) =>
              value === undefined ? store.delete(recordKey) : store.put(value, recordKey),
            ),
          );
        } catch (error) {
          // A request that throws synchronously does not abort the transaction.
          if (!transaction.error) transaction.abort();
          throw error;
        }
        return true;
      });
      if (isWritten)
        connection.channel?.postMessage(
          Object.keys(values).filter((recordKey) => recordKey.startsWith('summary/')),
        );
      return isWritten;
    },

    subscribe(listener) {
      listeners.add(listener);
      connection.listen(new WeakRef(listeners));
      return () => listeners.delete(listener);
    },
  };
}
