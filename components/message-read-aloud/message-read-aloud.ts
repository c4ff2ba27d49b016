import { css, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { AssistantMessage } from '../../src/conversation/types.js';
import { renderIconButton } from '../internal/icon-button.js';
import { defineElement } from '../internal/define-element.js';
import { localize } from '../internal/localize.js';
import { ArcgisAssistantMessageText } from '../message-text/message-text.js';
import { getVisibleBlocks } from '../message/blocks.js';
import { icons } from '../message/icons.js';
import english from '../message/message.labels.js';
import { ReadAloudController } from '../message/read-aloud-controller.js';
import { ReadyElement } from '../internal/ready-element.js';
import { controlStyles } from '../styles/controls.js';
import { tokenStyles } from '../styles/theme.js';

/** The text of a reply without Markdown syntax. */
function getPlainText(message: AssistantMessage): string {
  const texts = getVisibleBlocks(message).map(({ text }) => text);
  const content = texts.filter(Boolean).join('\n\n');
  return Object.assign(new ArcgisAssistantMessageText(), { content }).plainText;
}

/**
 * A button that reads a reply aloud. It renders nothing in a browser without speech synthesis.
 *
 * @tagname arcgis-assistant-message-read-aloud
 */
export class ArcgisAssistantMessageReadAloud extends ReadyElement {
  static override styles = [
    tokenStyles,
    controlStyles,
    css`
      :host {
        display: inline-flex;
      }
    `,
  ];

  /** The reply to read. */
  @property({ attribute: false }) message?: AssistantMessage;
  /** Shows the button. */
  @property({ attribute: 'read-aloud-enabled', type: Boolean }) readAloudEnabled = false;

  readonly #t = localize(this, english);
  readonly #speech = new ReadAloudController(this);

  protected override willUpdate(changed: PropertyValues<this>): void {
    const isOtherMessage =
      changed.has('message') && changed.get('message')?.id !== this.message?.id;
    if (isOtherMessage || !this.readAloudEnabled) this.#speech.stop();
  }

  override render() {
    const { message } = this;
    const speech = this.#speech;
    const hasText = message && getVisibleBlocks(message).some(({ text }) => text);
    if (!this.readAloudEnabled || !speech.isAvailable || !hasText) return nothing;
    return speech.isSpeaking
      ? renderIconButton(this.#t('messageStopReading'), icons.stop, () => speech.stop())
      : renderIconButton(this.#t('messageReadAloud'), icons.speak, () =>
          speech.start(getPlainText(message)),
        );
  }
}

defineElement('arcgis-assistant-message-read-aloud', ArcgisAssistantMessageReadAloud);

declare global {
  type HTMLArcgisAssistantMessageReadAloudElement = ArcgisAssistantMessageReadAloud;
  interface HTMLElementTagNameMap {
    'arcgis-assistant-message-read-aloud': ArcgisAssistantMessageReadAloud;
  }
}
