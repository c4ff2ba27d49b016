import { consume } from '@lit/context';
import { css, html, LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { Assistant } from '../../src/composition/assistant.js';
import { assistantContext } from '../internal/context.js';
import { defineElement } from '../internal/define-element.js';
import { localize } from '../internal/localize.js';
import actionLabels from '../message/actions.labels.js';
import { controlStyles } from '../styles/controls.js';
import { getUndoableReplies } from './undoable.js';
import labels from './undo-offer.labels.js';

/** Asks whether to undo a conversation's map changes before leaving it, after which Undo is unavailable. */
export class ArcgisAssistantUndoOffer extends LitElement {
  static override styles = [
    controlStyles,
    css`
      [role='group'] {
        padding: 12px 16px;
        border-bottom: 1px solid var(--_border);
        background: var(--_surface);
        outline-offset: -2px;
      }
      p {
        margin: 0 0 10px;
      }
      .buttons {
        display: flex;
        flex-wrap: wrap;
        justify-content: end;
        gap: 8px;
      }
    `,
  ];

  /** Called with the result. `mayLeave` is false if the user cancels or an undo fails. */
  @property({ attribute: false }) decide?: (mayLeave: boolean) => void;

  @consume({ context: assistantContext, subscribe: true }) private assistant!: Assistant;

  readonly #t = localize(this, { ...actionLabels, ...labels });
  #isUndoing = false;

  protected override firstUpdated() {
    this.renderRoot.querySelector('div')?.focus({ preventScroll: true });
  }

  async #undoReplies() {
    if (this.#isUndoing) return;
    this.#isUndoing = true;
    const { assistant } = this;
    assistant.stop();
    for (const { id } of getUndoableReplies(assistant).reverse()) await assistant.undo(id);
    this.decide?.(!getUndoableReplies(assistant).length);
  }

  #handleKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    this.decide?.(false);
  }

  protected override render() {
    const t = this.#t;
    return html`<div
      role="group"
      aria-labelledby="prompt"
      tabindex="-1"
      @keydown=${this.#handleKeyDown}
    >
      <p id="prompt">${t('leaveQuestion')}</p>
      <div class="buttons">
        <button @click=${() => this.decide?.(false)}>${t('actionCancel')}</button>
        <button @click=${() => this.decide?.(true)}>${t('offerKeep')}</button>
        <button class="primary" @click=${this.#undoReplies}>${t('offerUndo')}</button>
      </div>
    </div>`;
  }
}

defineElement('arcgis-assistant-undo-offer', ArcgisAssistantUndoOffer);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-undo-offer': ArcgisAssistantUndoOffer;
  }
}
