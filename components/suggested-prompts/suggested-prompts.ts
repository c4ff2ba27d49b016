import { css, html } from 'lit';
import { property } from 'lit/decorators.js';
import { defineElement } from '../internal/define-element.js';
import { emitEvent } from '../internal/emit-event.js';
import { localize } from '../internal/localize.js';
import { ReadyElement } from '../internal/ready-element.js';
import { controlStyles } from '../styles/controls.js';
import { tokenStyles } from '../styles/theme.js';
import labels from './suggested-prompts.labels.js';

/**
 * Renders suggested prompts as buttons. Inside `<arcgis-assistant>`, clicking one sends it.
 *
 * @tagname arcgis-assistant-suggested-prompts
 * @fires {CustomEvent<{ prompt: string }>} arcgisPromptSelect - The user selected a prompt.
 * @csspart suggested-prompt - One prompt.
 */
export class ArcgisAssistantSuggestedPrompts extends ReadyElement {
  static override styles = [
    tokenStyles,
    controlStyles,
    css`
      div {
        display: flex;
        flex-wrap: wrap;
        justify-content: var(--_prompts-align);
        gap: 8px;
        padding-block: 8px;
      }
      button {
        padding-block: 7px;
        border-radius: calc(var(--_radius) * 1.5);
        font-weight: 400;
        line-height: 1.35;
        text-align: var(--_prompts-align, start);
        overflow-wrap: anywhere;
      }
      button:hover {
        border-color: var(--_accent);
      }
    `,
  ];

  /** The text of each button. */
  @property({ attribute: false }) prompts: string[] = [];
  /** The accessible name of the group. */
  @property() label?: string;

  readonly #t = localize(this, labels);

  override render() {
    const prompts = Array.isArray(this.prompts) ? this.prompts : [];
    return html`<div role="group" aria-label=${this.label || this.#t('suggestedPrompts')}>
      ${prompts.map((prompt) => {
        const handleClick = () => emitEvent(this, 'arcgisPromptSelect', { prompt });
        return html`<button part="suggested-prompt" dir="auto" @click=${handleClick}>
          ${prompt}
        </button>`;
      })}
    </div>`;
  }
}

defineElement('arcgis-assistant-suggested-prompts', ArcgisAssistantSuggestedPrompts);

declare global {
  type HTMLArcgisAssistantSuggestedPromptsElement = ArcgisAssistantSuggestedPrompts;
  interface HTMLElementTagNameMap {
    'arcgis-assistant-suggested-prompts': ArcgisAssistantSuggestedPrompts;
  }
}
