import { createConversation } from '../conversation/reducer.js';
import type { Conversation } from '../conversation/types.js';
import { AssistantError } from '../utils/errors.js';
import type { ArchiveHost, ArchiveSettings } from './archive-host.js';
import { CheckedStorage } from './checked-storage.js';
import { ConversationSync } from './conversation-sync.js';
import { StorageErrorReporter } from './error-reporter.js';
import { createIndexedDbStorage } from './indexed-db.js';
import { LastOpened } from './last-opened.js';
import { listConversations } from './list-conversations.js';
import { createInvalidDataError } from './serialization.js';
import { StoreIdentity } from './store-identity.js';
import {
  getSummaryKey,
  StoredConversation,
  type ConversationSummary,
} from './stored-conversation.js';
import { StoredSetting } from './stored-setting.js';
import type { ConversationStorage } from './types.js';

const createNotFoundError = (id: string) =>
  createInvalidDataError(`Conversation "${id}"`, 'it has been deleted');

/** An assistant's stored conversations. The current conversation is saved automatically. */
export class Archive {
  readonly #host: ArchiveHost;
  readonly #storage: CheckedStorage;
  readonly #errors: StorageErrorReporter;
  readonly #lastOpened: LastOpened;
  readonly #sync: ConversationSync;
  readonly #unsubscribeStorage?: () => void;
  readonly #storeIdentity = new StoreIdentity();
  readonly #listeners = new Set<() => void>();
  /** The newest storage object that is known to be this archive's store. */
  #verifiedStorage: ConversationStorage;

  private constructor({ persist, storage }: ArchiveSettings, host: ArchiveHost) {
    this.#host = host;
    this.#verifiedStorage = storage ?? createIndexedDbStorage(persist ?? '');
    this.#storage = new CheckedStorage(this.#verifiedStorage);
    this.#errors = new StorageErrorReporter((error) => host.store.emit({ type: 'problem', error }));
    this.#lastOpened = new LastOpened(
      persist ?? '',
      this.setting('open', (value) => typeof value === 'string'),
    );
    this.#sync = new ConversationSync({
      host,
      storage: this.#storage,
      errors: this.#errors,
      lastOpened: this.#lastOpened,
      onListChange: () => this.#notifyListeners(),
    });
    this.#unsubscribeStorage = this.#verifiedStorage.subscribe?.((keys) =>
      this.#handleRemoteWrite(keys),
    );
  }

  /** Starts saving, and restores this tab's conversation, or else the last opened one. @internal */
  static async open(settings: ArchiveSettings, host: ArchiveHost): Promise<Archive> {
    const archive = new Archive(settings, host);
    await archive.#restore().catch(archive.#errors.report);
    return archive;
  }

  /**
   * Switches to `candidate` if it is the same store, and otherwise resolves to false. If
   * `candidate` fails, its identity is unknown, and no store is used until the next call. @internal
   */
  adoptStorage(candidate: ConversationStorage): Promise<boolean> {
    return this.#sync.enqueue(async () => {
      try {
        if (!(await this.#isSameStore(candidate))) {
          this.#lastOpened.clearForTab();
          return false;
        }
        this.#verifiedStorage = candidate;
        this.#storage.target = candidate;
        if (this.#sync.current.hasUnsavedChanges) void this.#sync.save();
      } catch (error) {
        const reject = () => Promise.reject(error);
        this.#storage.target = { read: reject, write: reject };
        this.#errors.recordFailure(error);
      }
      return true;
    });
  }

  /** Whether the last `adoptStorage` call failed. @internal */
  get isSuspended(): boolean {
    return this.#storage.target !== this.#verifiedStorage;
  }

  /**
   * Lists the stored conversations, newest first.
   *
   * @param query - Keeps those that contain all its words, in their title or on any branch.
   */
  async list(query = ''): Promise<ConversationSummary[]> {
    await this.#sync.save();
    return listConversations(this.#storage, query);
  }

  /** Makes conversation `id` the current one. Rejects with code `storage-failed` if it is corrupt or deleted. */
  async open(id: string): Promise<void> {
    if (this.#isCurrent(id)) return;
    await this.#sync.save();
    if (!(await this.#sync.loadAndShow(id))) throw createNotFoundError(id);
    await this.#sync.save();
  }

  /** Reads conversation `id` without opening it. Rejects with code `storage-failed` if it is corrupt or deleted. */
  async read(id: string): Promise<Conversation> {
    if (this.#isCurrent(id)) return this.#host.store.conversation;
    const stored = await StoredConversation.load(this.#storage, id);
    if (!stored) throw createNotFoundError(id);
    return stored.latest;
  }

  /** Starts a new conversation. The current one stays in storage. */
  async create(): Promise<void> {
    if (this.#sync.isClosed) return;
    this.#host.showConversation(createConversation());
    await this.#sync.save();
  }

  /**
   * Sets the title of conversation `id`. Rejects with code `bad-arguments` if `title` is blank, or
   * `storage-conflict` if another tab changed or deleted the conversation.
   */
  async rename(id: string, title: string): Promise<void> {
    const trimmedTitle = title.trim();
    if (!trimmedTitle)
      throw new AssistantError(
        'bad-arguments',
        `Cannot rename conversation "${id}": title is empty.`,
      );
    if (this.#isCurrent(id)) {
      this.#host.store.emit({ type: 'conversation-renamed', title: trimmedTitle });
      await this.#sync.save();
      return;
    }
    await this.#sync.enqueue(async () => {
      const stored = await StoredConversation.load(this.#storage, id);
      if (stored) stored.latest = { ...stored.latest, title: trimmedTitle };
      if (await stored?.save()) return;
      throw new AssistantError(
        'storage-conflict',
        `Cannot rename conversation "${id}": it changed in another tab.`,
      );
    });
    this.#notifyListeners();
  }

  /** Deletes conversation `id`. If it is the current one, a new conversation starts. */
  async delete(id: string): Promise<void> {
    if (this.#isCurrent(id)) await this.create();
    await this.#sync.enqueue(() => StoredConversation.delete(this.#storage, id));
    this.#notifyListeners();
  }

  /** Calls `listener` when the list may have changed. Returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /**
   * Saves now. Rejects with code `storage-failed` only if the answer to a stored interrupt could not
   * be saved, because the approved call could then run again after a reload.
   */
  async commit(): Promise<void> {
    const stored = this.#sync.current;
    const isSaved = await this.#sync.save();
    if (isSaved || !stored.hasUnsavedAnswer) return;
    throw new AssistantError(
      'storage-failed',
      'It did not run: the answer could not be saved, so it might have run twice.',
    );
  }

  /** Stops a running turn, saves once more and stops saving. */
  async close(): Promise<void> {
    this.#unsubscribeStorage?.();
    await this.#sync.close();
  }

  /** Returns the setting `name`, which is stored with the conversations. `isValid` checks it on each read. */
  setting<T>(name: string, isValid: (value: unknown) => value is T): StoredSetting<T> {
    return new StoredSetting(name, isValid, this.#storage, this.#errors.report);
  }

  #isCurrent(id: string) {
    return id === this.#host.store.conversation.id;
  }

  async #isSameStore(candidate: ConversationStorage): Promise<boolean> {
    if (candidate === this.#verifiedStorage) return true;
    const checkedCandidate = new CheckedStorage(candidate);
    const { current } = this.#sync;
    if (current.saved) return Boolean(await current.readHead(checkedCandidate));
    return this.#storeIdentity.isSameStore(
      new CheckedStorage(this.#verifiedStorage),
      checkedCandidate,
    );
  }

  async #restore() {
    const isUnused = () =>
      !this.#host.store.conversation.messages.some(({ role }) => role === 'user');
    for (const id of await this.#lastOpened.readCandidateIds()) {
      if (!isUnused() || (await this.#sync.loadAndShow(id, isUnused))) return;
    }
  }

  #handleRemoteWrite(keys: string[]) {
    if (keys.length) this.#notifyListeners();
    if (keys.includes(getSummaryKey(this.#sync.current.latest.id))) this.#sync.scheduleReload();
  }

  #notifyListeners() {
    for (const listener of this.#listeners) listener();
  }
}
