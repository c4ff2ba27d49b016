import type { ReactiveElement } from 'lit';
import type { AssistantEvent } from '../../src/conversation/events.js';
import { getErrorSentence } from '../errors/render-error.js';
import type { Translate } from '../internal/localize.js';
import type labels from './transcript.labels.js';

/** Several minutes of speech, which cannot be paused in a live region. */
const maxChars = 4000;

type AnnouncerHost = Pick<ReactiveElement, 'renderRoot' | 'updateComplete'> & {
  readonly awaitingResponseStep: string;
};

function convertToPlainText(markdown = ''): string {
  const element = document.createElement('arcgis-assistant-message-text');
  element.content = markdown;
  return element.plainText;
}

/** Announces turn starts, results and interrupts in a live region. Streamed deltas are not announced. */
export class Announcer {
  readonly #liveRegion;
  #lastAnnouncementId = 0;

  constructor(
    private readonly host: AnnouncerHost,
    private readonly t: Translate<keyof typeof labels>,
    private readonly translateError: Translate<string>,
  ) {
    this.#liveRegion = host.renderRoot.querySelector('[role=status]')!;
  }

  handleEvent(event: AssistantEvent): Promise<void> | undefined {
    switch (event.type) {
      case 'conversation-opened':
        return this.#announce(() => '');
      case 'turn-start':
      case 'turn-resume':
      case 'model-waiting':
        return this.#announce(() => this.host.awaitingResponseStep);
      case 'question-asked':
        return this.#announce(() => {
          const { tool, message } = event.interrupt;
          const values = { tool: tool?.name ?? '', question: convertToPlainText(message) };
          return this.t(tool ? 'announceApproval' : 'announceQuestion', values).trim();
        });
      case 'turn-end':
        return this.#announce(() => this.#describeTurnEnd(event));
      default:
        return undefined;
    }
  }

  /** Calls `getText` after the next render, unless a later announcement supersedes this one. */
  async #announce(getText: () => string) {
    const announcementId = ++this.#lastAnnouncementId;
    await this.host.updateComplete;
    if (announcementId !== this.#lastAnnouncementId) return;
    const text = getText();
    const suffix = text.length > maxChars ? `… ${this.t('announceMore')}` : '';
    // A new text node, so that a repeated announcement is spoken again.
    this.#liveRegion.replaceChildren(...(text ? [text.slice(0, maxChars) + suffix] : []));
  }

  #describeTurnEnd({ status, error, replyId }: Extract<AssistantEvent, { type: 'turn-end' }>) {
    const { t } = this;
    if (status === 'stopped') return t('announceStopped');
    if (error) return t('announceFailed', { reason: getErrorSentence(error, this.translateError) });
    const replies = [...this.host.renderRoot.querySelectorAll('arcgis-assistant-message')];
    const reply = replies.findLast(({ message }) => message?.id === replyId);
    const content = reply?.message?.content ?? '';
    // Reading `plainText` of a long reply would render the rest of it in one task.
    const isLong = content.length > 2 * maxChars;
    const text = isLong ? convertToPlainText(content.slice(0, 2 * maxChars)) : reply?.plainText;
    // Warnings come first, since a long reply is truncated.
    return [...(reply?.warnings ?? []), text || t('announceAnswered')].join(' ');
  }
}
