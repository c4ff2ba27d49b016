import type { ReactiveController, ReactiveElement } from 'lit';
import type { Assistant } from '../../src/composition/assistant.js';
import type { AssistantEvent } from '../../src/conversation/events.js';
import type { Attachment } from '../../src/conversation/types.js';
import { readTabState, writeTabState } from '../../src/storage/tab-state.js';

export interface DraftHost extends ReactiveElement {
  assistant?: Pick<Assistant, 'settings' | 'subscribe'>;
  inputValue: string;
  attachments: Attachment[];
}

const getDraftKey = (persist?: string | null) =>
  persist ? `assistant-shell.draft/${persist}` : undefined;

/** Restores unsent text after a reload when `persist` is set, and discards it when the session ends. */
export class DraftController implements ReactiveController {
  readonly #host;
  readonly #onDiscard;
  #storageKey?: string;
  #savedText = '';
  #assistant?: DraftHost['assistant'];
  #unsubscribe?: () => void;

  constructor(host: DraftHost, onDiscard: () => void) {
    this.#host = host;
    this.#onDiscard = onDiscard;
  }

  hostConnected(): void {
    this.#unsubscribe?.();
    this.#assistant = this.#host.assistant;
    this.#unsubscribe = this.#assistant?.subscribe((event) => this.#handleEvent(event));
  }

  hostDisconnected(): void {
    this.#unsubscribe?.();
  }

  hostUpdate(): void {
    const host = this.#host;
    if (host.isConnected && host.assistant !== this.#assistant) this.hostConnected();
    const key = getDraftKey(host.assistant?.settings.persist);
    if (key !== this.#storageKey) {
      // A draft belongs to the key that it was written under, which may be another user's.
      if (this.#storageKey) this.#discardDraft();
      const text = key && readTabState(key)?.text;
      this.#savedText = typeof text === 'string' ? text : '';
      host.inputValue ||= this.#savedText;
      this.#storageKey = key;
    }
    const text = host.inputValue;
    if (!key || text === this.#savedText) return;
    this.#savedText = text;
    writeTabState(key, text ? { text } : undefined);
  }

  #handleEvent(event: AssistantEvent) {
    if (event.type === 'conversation-opened') this.#host.requestUpdate();
    // When the keys differ, the input already contains the next user's draft.
    if (event.type === 'session-ended' && getDraftKey(event.persist) === this.#storageKey)
      this.#discardDraft();
  }

  #discardDraft() {
    this.#host.inputValue = '';
    this.#host.attachments = [];
    this.#onDiscard();
  }
}
