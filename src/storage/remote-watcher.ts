import { settleConversation } from '../conversation/settle.js';
import type { StorageErrorReporter } from './error-reporter.js';
import type { StoredConversation } from './stored-conversation.js';
import { waitForReplyLock } from './turn-lock.js';

/** Longer than the save interval of a streaming reply, so a reload waits until the other tab pauses. */
const reloadDebounceMs = 300;

export interface RemoteWatcherDelegate {
  /** Whether the stored version can replace `stored` without losing this tab's work. */
  canReload(stored: StoredConversation): boolean;
  loadAndShow(id: string, shouldShow: () => boolean): Promise<boolean>;
  show(stored: StoredConversation): void;
  handleDeletion(stored: StoredConversation): void;
}

/** Applies other tabs' changes to the current conversation. */
export class RemoteWatcher {
  #turnWatchController?: AbortController;
  #reloadTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly delegate: RemoteWatcherDelegate,
    private readonly errors: StorageErrorReporter,
  ) {}

  /** If another tab runs a reply of `stored`, reloads when that reply ends or the tab closes. */
  async watchTurn(stored: StoredConversation): Promise<void> {
    this.#turnWatchController?.abort();
    if (!stored.remoteReplyId) return;
    this.#turnWatchController = new AbortController();
    const { signal } = this.#turnWatchController;
    try {
      await waitForReplyLock(stored.remoteReplyId, signal);
      const isShown = await this.delegate.loadAndShow(stored.latest.id, () => !signal.aborted);
      if (!isShown && !signal.aborted) this.delegate.handleDeletion(stored);
    } catch (error) {
      if (signal.aborted) return;
      stored.remoteReplyId = undefined;
      stored.latest = settleConversation(stored.latest, { keepInterrupt: false });
      stored.saved = stored.latest;
      this.delegate.show(stored);
      this.errors.recordFailure(error);
    }
  }

  /** Reloads `stored` unless this tab is using it. A deletion is applied in either case. */
  scheduleReload(stored: StoredConversation): void {
    clearTimeout(this.#reloadTimer);
    this.#reloadTimer = setTimeout(
      () => void this.#reload(stored).catch(this.errors.report),
      reloadDebounceMs,
    );
  }

  close(): void {
    this.#turnWatchController?.abort();
    clearTimeout(this.#reloadTimer);
  }

  async #reload(stored: StoredConversation) {
    const canReload = () => this.delegate.canReload(stored);
    if (canReload() && (await this.delegate.loadAndShow(stored.latest.id, canReload))) return;
    if (await stored.isDeleted()) this.delegate.handleDeletion(stored);
  }
}
