import type { AssistantEvent } from '../conversation/events.js';
import { createConversation } from '../conversation/reducer.js';
import { settleConversation } from '../conversation/settle.js';
import { replaceMessages } from '../conversation/shared-data.js';
import type { Conversation } from '../conversation/types.js';
import { AssistantError, type ErrorSubcode } from '../utils/errors.js';
import { createId } from '../utils/ids.js';
import type { ArchiveHost } from './archive-host.js';
import { createContractError, type CheckedStorage } from './checked-storage.js';
import type { StorageErrorReporter } from './error-reporter.js';
import type { LastOpened } from './last-opened.js';
import { RemoteWatcher, type RemoteWatcherDelegate } from './remote-watcher.js';
import { getRunningReplyId, StoredConversation } from './stored-conversation.js';
import { isReplyLocked, requestReplyStop, TurnLock } from './turn-lock.js';

/** The minimum interval between saves while a reply streams. */
const streamSaveIntervalMs = 100;

interface SyncOptions {
  host: ArchiveHost;
  storage: CheckedStorage;
  errors: StorageErrorReporter;
  lastOpened: LastOpened;
  /** Called when the list of conversations may have changed. */
  onListChange(): void;
}

/** Saves the current conversation as it changes, and resolves conflicts with other tabs. */
export class ConversationSync implements RemoteWatcherDelegate {
  current: StoredConversation;
  isClosed = false;
  readonly #host: ArchiveHost;
  readonly #storage: CheckedStorage;
  readonly #errors: StorageErrorReporter;
  readonly #lastOpened: LastOpened;
  readonly #onListChange: () => void;
  readonly #remoteWatcher: RemoteWatcher;
  readonly #unsubscribe: () => void;
  readonly #turnLock = new TurnLock(() => this.#host.stop());
  /** Passes a loaded conversation from `show` to the handler of its `conversation-opened` event. */
  readonly #storedBySnapshot = new WeakMap<Conversation, StoredConversation>();
  #writeQueue: Promise<unknown> = Promise.resolve();
  #saveTimer?: ReturnType<typeof setTimeout>;

  constructor({ host, storage, errors, lastOpened, onListChange }: SyncOptions) {
    this.#host = host;
    this.#storage = storage;
    this.#errors = errors;
    this.#lastOpened = lastOpened;
    this.#onListChange = onListChange;
    this.#remoteWatcher = new RemoteWatcher(this, errors);
    this.current = new StoredConversation(storage, host.store.conversation);
    this.#unsubscribe = host.store.subscribe((event, conversation) =>
      this.#handleEvent(event, conversation),
    );
  }

  /** Runs `task` after all earlier tasks and saves have settled. */
  enqueue<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#writeQueue.then(task);
    this.#writeQueue = result.catch(() => {});
    return result;
  }

  /** Saves the current conversation. Resolves to false if storage failed; the next change retries. */
  save(): Promise<boolean> {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const stored = this.current;
    const { timeoutCount } = this.#storage;
    return this.enqueue(async () => {
      const runningReplyId = stored.remoteReplyId ? undefined : getRunningReplyId(stored.latest);
      // Acquired before the reply is stored as running, and released after its end is stored.
      if (runningReplyId && this.#isCurrent(stored)) this.#turnLock.acquire(runningReplyId);
      try {
        // Saves that were queued behind a timeout fail with it, instead of timing out one by one.
        if (timeoutCount !== this.#storage.timeoutCount) return false;
        if (stored.hasUnsavedChanges && !stored.isSuperseded) await this.#writeChanges(stored);
        await this.#recordLastOpened();
        return true;
      } catch (error) {
        this.#errors.recordFailure(error);
        return false;
      } finally {
        if (!runningReplyId) this.#turnLock.release();
      }
    });
  }

  /** Resolves to false if the conversation does not exist, or if `shouldShow` fails after the load. */
  async loadAndShow(id: string, shouldShow = () => true): Promise<boolean> {
    const stored = await StoredConversation.load(this.#storage, id, isReplyLocked);
    if (!stored || this.isClosed || !shouldShow()) return false;
    this.show(stored);
    return true;
  }

  show(stored: StoredConversation): void {
    const replyId = stored.remoteReplyId;
    this.#storedBySnapshot.set(stored.latest, stored);
    this.#host.showConversation(
      stored.latest,
      replyId ? { replyId, requestStop: () => requestReplyStop(replyId) } : undefined,
    );
  }

  /** Call when another tab has written the current conversation. */
  scheduleReload(): void {
    this.#remoteWatcher.scheduleReload(this.current);
  }

  canReload(stored: StoredConversation): boolean {
    return (
      this.#isCurrent(stored) &&
      !stored.hasUnsavedChanges &&
      this.#host.getTurnState() !== 'running'
    );
  }

  /** Closes a conversation that another tab deleted. Messages sent since its last save start a new one. */
  handleDeletion(stored: StoredConversation): void {
    stored.isSuperseded = true;
    if (!this.#isCurrent(stored)) return;
    this.#stopLocalTurn();
    const savedIds = new Set(stored.saved?.messages.map(({ id }) => id));
    const unsavedMessages = this.#host.store.conversation.messages.filter(
      ({ id }) => !savedIds.has(id),
    );
    const messages = unsavedMessages[0]?.role === 'user' ? unsavedMessages : [];
    const conversation = replaceMessages(createConversation(), messages);
    this.#host.showConversation(settleConversation(conversation, { keepInterrupt: false }));
    this.#reportConflict('conversation-deleted', 'This conversation was deleted in another tab.');
  }

  async close(): Promise<void> {
    // A resumable interrupt stays pending, so that it is restored with the conversation.
    if (this.#host.getTurnState() === 'running') this.#host.stop();
    this.isClosed = true;
    this.#unsubscribe();
    this.#remoteWatcher.close();
    await this.save();
    this.#turnLock.release();
  }

  #isCurrent(stored: StoredConversation) {
    return stored === this.current && !this.isClosed;
  }

  #stopLocalTurn() {
    if (this.#host.getTurnState() !== 'remote') this.#host.stop();
  }

  #handleEvent({ type }: AssistantEvent, conversation: Conversation) {
    const hasIdChanged = conversation.id !== this.current.latest.id;
    if (hasIdChanged) void this.save();
    if (hasIdChanged || type === 'conversation-opened') this.#setCurrent(conversation);
    else if (conversation === this.current.latest) return;
    this.current.latest = conversation;

    if (type === 'text-delta' || type === 'reasoning-delta')
      this.#saveTimer ??= setTimeout(() => void this.save(), streamSaveIntervalMs);
    else void this.save();
  }

  #setCurrent(conversation: Conversation) {
    this.current =
      this.#storedBySnapshot.get(conversation) ??
      new StoredConversation(this.#storage, conversation);
    void this.#remoteWatcher.watchTurn(this.current);
    this.#lastOpened.setForTab(this.current.saved ? conversation.id : null);
    this.#onListChange();
  }

  async #writeChanges(stored: StoredConversation) {
    const { saved, latest } = stored;
    const hasSummaryChanged =
      saved?.messages.length !== latest.messages.length || saved.title !== latest.title;
    if (!(await stored.save())) await this.#resolveConflict(stored);
    this.#errors.recordSuccess();
    if (hasSummaryChanged) this.#onListChange();
  }

  async #recordLastOpened() {
    const { saved, latest } = this.current;
    if (saved && !this.isClosed) this.#lastOpened.setForTab(latest.id);
    await this.#lastOpened.setForStore(latest.id, !latest.messages.length);
  }

  /** Handles a save that failed because another tab wrote first. */
  async #resolveConflict(stored: StoredConversation) {
    if (await stored.isDeleted()) this.handleDeletion(stored);
    else if (stored.hasUnsavedAnswer || stored.remoteReplyId) await this.#discardChanges(stored);
    else await this.#saveAsCopy(stored);
  }

  /** When two tabs answer one interrupt, the answer that was stored first applies. */
  async #discardChanges(stored: StoredConversation) {
    const isCurrent = () => this.#isCurrent(stored);
    stored.isSuperseded = true;
    if (!isCurrent()) return;
    this.#stopLocalTurn();
    const isShown = await this.loadAndShow(stored.latest.id, isCurrent);
    if (!isShown && isCurrent()) this.#host.showConversation(createConversation());
    this.#reportConflict(
      'answer-not-used',
      'This conversation changed in another tab, so your answer here was not used.',
    );
  }

  async #saveAsCopy(stored: StoredConversation) {
    const id = createId();
    const snapshot = stored.latest;
    const copy = new StoredConversation(this.#storage, { ...snapshot, id });
    if (!(await copy.save()))
      throw createContractError(`write() resolved to false for the new conversation "${id}"`);
    stored.isSuperseded = true;
    if (this.#isCurrent(stored)) {
      this.current = copy;
      this.#host.store.emit({ type: 'conversation-copied', id });
    } else if (stored.latest !== snapshot) {
      copy.latest = { ...stored.latest, id };
      await copy.save();
    }
    // Without `saved`, the app itself opened a duplicate of a stored conversation: no tab conflicts.
    if (stored.saved)
      this.#reportConflict(
        'conversation-copied',
        'This conversation changed in another tab, so it continues here as a copy.',
      );
  }

  #reportConflict(subcode: ErrorSubcode, message: string) {
    this.#errors.report(new AssistantError('storage-conflict', message, { subcode }));
  }
}
