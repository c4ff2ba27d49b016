import { consume } from '@lit/context';
import { css } from 'lit';
import { property } from 'lit/decorators.js';
import type { Assistant } from '../../src/composition/assistant.js';
import type { AssistantMessage } from '../../src/conversation/types.js';
import { renderIconButton } from '../internal/icon-button.js';
import { assistantContext } from '../internal/context.js';
import { defineElement } from '../internal/define-element.js';
import { emitEvent } from '../internal/emit-event.js';
import { localize } from '../internal/localize.js';
import { ReadyElement } from '../internal/ready-element.js';
import { controlStyles } from '../styles/controls.js';
import { tokenStyles } from '../styles/theme.js';
import labels from './message-feedback.labels.js';

const thumbIcon =
  'M8 10.5V20H4v-9.5h4l3.5-7A2.5 2.5 0 0 1 14 6.5L13.5 9.5h4.7a2 2 0 0 1 2 2.4l-1.4 6.5a2 2 0 0 1-2 1.6H8';

/**
 * Renders thumbs-up and thumbs-down buttons that rate a reply.
 *
 * @tagname arcgis-assistant-message-feedback
 * @fires {CustomEvent<AssistantMessage>} arcgisFeedback - The message, with `feedback` set. If an `<arcgis-assistant>` owns the message, it fires this event instead.
 */
export class ArcgisAssistantMessageFeedback extends ReadyElement {
  static override styles = [
    tokenStyles,
    controlStyles,
    css`
      :host {
        display: inline-flex;
      }
      svg.icon {
        width: 17px;
        height: 17px;
      }
      button:last-of-type svg {
        rotate: 180deg;
      }
      [aria-pressed='true'] svg.icon {
        color: var(--_accent);
        fill: currentColor;
        fill-opacity: 0.3;
      }
    `,
  ];

  /** The reply to rate. */
  @property({ attribute: false }) message?: AssistantMessage;

  @consume({ context: assistantContext, subscribe: true })
  private assistant?: Assistant;

  readonly #t = localize(this, labels);

  override render() {
    return [true, false].map((positive) =>
      renderIconButton(
        this.#t(positive ? 'feedbackGood' : 'feedbackBad'),
        thumbIcon,
        () => this.#setRating(positive),
        {
          pressed: this.message?.feedback?.positive === positive,
        },
      ),
    );
  }

  #setRating(positive: boolean) {
    const { message, assistant } = this;
    // Apps read `feedback.positive` from every event, so a rating can be changed but not cleared.
    if (!message || message.feedback?.positive === positive) return;
    this.message = { ...message, feedback: { positive } };
    if (assistant?.messages.some(({ id }) => id === message.id))
      assistant.setFeedback(message.id, { positive });
    else emitEvent(this, 'arcgisFeedback', this.message);
  }
}

defineElement('arcgis-assistant-message-feedback', ArcgisAssistantMessageFeedback);

declare global {
  type HTMLArcgisAssistantMessageFeedbackElement = ArcgisAssistantMessageFeedback;
  interface HTMLElementTagNameMap {
    'arcgis-assistant-message-feedback': ArcgisAssistantMessageFeedback;
  }
}
