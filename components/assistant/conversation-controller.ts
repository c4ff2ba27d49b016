import { html, nothing, type LitElement } from 'lit';
import type { Assistant } from '../../src/composition/assistant.js';
import { createLoadError } from '../../src/utils/errors.js';
import { renderIconButton } from '../internal/icon-button.js';
import { historyIcon, plusIcon } from '../internal/icons.js';
import type { Translate } from '../internal/translations.js';
import { getUndoableReplies } from '../undo-offer/undoable.js';
import type labels from './assistant.labels.js';

interface ConversationHost extends LitElement {
  assistant: Assistant;
  persist?: string | null;
  storage?: unknown;
}

function throwLoadError(cause: unknown): never {
  throw createLoadError(cause);
}

/** Renders the controls for stored conversations: the header buttons, the list and the undo offer. */
export class ConversationController {
  readonly #host;
  readonly #t;
  readonly #onError;
  #isListOpen = false;
  #resolveUndoOffer?: (mayLeave: boolean) => void;

  constructor(
    host: ConversationHost,
    t: Translate<keyof typeof labels>,
    onError: (error: unknown) => void,
  ) {
    this.#host = host;
    this.#t = t;
    this.#onError = onError;
  }

  get #hasStorage() {
    return Boolean(this.#host.persist || this.#host.storage);
  }

  renderButtons() {
    if (!this.#hasStorage) return nothing;
    const createConversation = () => this.#createConversation().catch(this.#onError);
    const toggleList = () => this.#toggleList().catch(this.#onError);
    return [
      renderIconButton(this.#t('assistantNewConversation'), plusIcon, createConversation),
      renderIconButton(this.#t('assistantConversations'), historyIcon, toggleList, {
        expanded: this.#isListOpen,
      }),
    ];
  }

  /** Returns `undefined` while the list is closed. */
  renderList() {
    if (!this.#isListOpen || !this.#hasStorage) return undefined;
    const handleClose = (event: Event) => {
      event.stopPropagation();
      void this.#closeList();
    };
    return html`<arcgis-assistant-conversations
      exportparts="conversations-list"
      .mayLeave=${this.#confirmLeave}
      @arcgisClose=${handleClose}
    ></arcgis-assistant-conversations>`;
  }

  renderUndoOffer() {
    if (!this.#resolveUndoOffer) return nothing;
    return html`<arcgis-assistant-undo-offer
      .decide=${this.#resolveUndoOffer}
    ></arcgis-assistant-undo-offer>`;
  }

  /** Offers to undo changes first, since leaving a conversation discards its undo log. */
  readonly #confirmLeave = async (): Promise<boolean> => {
    if (!getUndoableReplies(this.#host.assistant).length) return true;
    await import('../undo-offer/undo-offer.js').catch(throwLoadError);
    const mayLeave = await new Promise<boolean>((resolve) => {
      this.#resolveUndoOffer = resolve;
      this.#host.requestUpdate();
    });
    this.#resolveUndoOffer = undefined;
    if (mayLeave) this.#host.requestUpdate();
    else void this.#closeList();
    return mayLeave;
  };

  async #createConversation() {
    if (!(await this.#confirmLeave())) return;
    void this.#closeList();
    const archive = await this.#host.assistant.archive();
    await archive?.create();
  }

  async #toggleList() {
    await import('../conversations/conversations.js').catch(throwLoadError);
    this.#isListOpen = !this.#isListOpen;
    this.#host.requestUpdate();
  }

  async #closeList() {
    this.#isListOpen = false;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    this.#host.focus();
  }
}
