import { ContextConsumer } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { Assistant } from '../../src/composition/assistant.js';
import type { Archive } from '../../src/storage/archive.js';
import type { ConversationSummary } from '../../src/storage/stored-conversation.js';
import { assistantContext } from '../internal/context.js';

interface ListOptions {
  getQuery(): string;
  onError(error: unknown): void;
  /** Called after the previous user's summaries are removed. */
  onSessionEnd(): void;
}

/** Keeps `summaries` in sync with the archive of the enclosing assistant. */
export class ConversationListController implements ReactiveController {
  /** The conversations that match the query. `undefined` until the first read completes. */
  summaries?: ConversationSummary[];
  readonly #consumer;
  #archive?: Archive;
  #unsubscribeArchive?: () => void;
  #unsubscribeAssistant?: () => void;
  #pendingRefresh?: Promise<void>;
  #isStale = false;

  constructor(
    private readonly host: ReactiveElement,
    private readonly options: ListOptions,
  ) {
    this.#consumer = new ContextConsumer(host, { context: assistantContext, subscribe: true });
    host.addController(this);
  }

  get assistant(): Assistant | undefined {
    return this.#consumer.value;
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#setArchive(undefined);
    this.#unsubscribeAssistant?.();
    this.#unsubscribeAssistant = undefined;
  }

  hostUpdated(): void {
    if (!this.host.isConnected) return;
    this.#unsubscribeAssistant ??= this.assistant?.subscribe(({ type }) => {
      if (type === 'session-ended') this.#handleSessionEnd();
    });
    void this.#syncArchive();
  }

  /** Reads the summaries again. Calls during a read are coalesced, because a search reads every conversation. */
  refresh(): Promise<void> {
    this.#isStale = true;
    this.#pendingRefresh ??= this.#readUntilCurrent()
      .catch((error: unknown) => this.options.onError(error))
      .finally(() => (this.#pendingRefresh = undefined));
    return this.#pendingRefresh;
  }

  async #readUntilCurrent() {
    // Rejects if the storage cannot be opened.
    await this.assistant?.archive();
    while (this.#isStale) {
      this.#isStale = false;
      const archive = this.#archive;
      const summaries = await archive?.list(this.options.getQuery());
      if (archive !== this.#archive) continue;
      this.summaries = summaries;
      this.host.requestUpdate();
    }
  }

  /** The assistant's archive is replaced when `persist` changes. */
  async #syncArchive() {
    const archive = await this.assistant?.archive().catch(() => undefined);
    if (archive === this.#archive || !this.host.isConnected) return;
    this.#setArchive(archive);
    await this.refresh();
  }

  #setArchive(archive: Archive | undefined) {
    this.#unsubscribeArchive?.();
    this.#archive = archive;
    this.#unsubscribeArchive = archive?.subscribe(() => void this.refresh());
  }

  /** The requested update lists the next user's archive. */
  #handleSessionEnd() {
    this.#setArchive(undefined);
    this.summaries = undefined;
    this.options.onSessionEnd();
    this.host.requestUpdate();
  }
}
