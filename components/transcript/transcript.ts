import { html, nothing, type ReactiveController } from 'lit';

import type { AssistantEvent } from '../../src/conversation/events.js';

import { restoreFocus } from '../internal/focus.js';

import { errorLabels } from '../errors/render-error.js';
import { renderIcon } from '../internal/icon.js';
import type { Label, Translate, Translations } from '../internal/translations.js';
import { Announcer } from './announcer.js';
import { AutoScrollController } from './auto-scroll-controller.js';
import type { TranscriptHost } from './host.js';
import { createMessageRenderer } from './message-renderer.js';
import { MessageListController } from './message-list-controller.js';
import { InterruptController } from './interrupt-controller.js';
import labels from './transcript.labels.js';
import styles from './transcript.styles.js';

interface LabelProvider {
  /** Has a new identity after each change of language or labels. */
  readonly labels: Translations['labels'];
  translator<Key extends string>(english: Record<Key, Label>): Translate<Key>;
}

/**
 * The lazily loaded part of `<arcgis-assistant>`: messages, interrupts, scrolling and announcements.
 * It renders into the host's shadow root, because only a slot there can project the app's children.
 */
export class Transcript implements ReactiveController {
  readonly #t;
  readonly #messageList;
  readonly #autoScroll;
  readonly #interrupts;
  readonly #announcer;

  constructor(
    private readonly host: TranscriptHost,
    private readonly labelProvider: LabelProvider,
    private readonly onError: (error: unknown) => void,
  ) {
    const root = host.shadowRoot!;
    const scroller = root.querySelector<HTMLElement>('.scroller')!;
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, styles.styleSheet!];
    this.#t = labelProvider.translator(labels);
    this.#autoScroll = new AutoScrollController(host, scroller);
    const getConversation = () => host.assistant.conversation;
    const renderer = createMessageRenderer(getConversation, host, this.#t, onError);
    this.#messageList = new MessageListController(host, scroller, renderer, getConversation().id);
    this.#interrupts = new InterruptController(host, onError);
    this.#announcer = new Announcer(host, this.#t, labelProvider.translator(errorLabels));
    host.addController(this);
    // A stored conversation may have opened, with a pending interrupt, before this module loaded.
    this.#revealInterrupt();
  }

  /** Whether the current click is the second of a double click that began on an earlier interrupt. */
  get isStrayClick(): boolean {
    return this.#interrupts.isStrayClick;
  }

  handleEvent(event: AssistantEvent): void {
    const autoScroll = this.#autoScroll;
    switch (event.type) {
      case 'conversation-opened':
        this.#messageList.setConversation(event.conversation.id);
        autoScroll.followLatest();
        this.#revealInterrupt();
        break;
      case 'messages-spliced':
        this.#messageList.invalidateFrom(event.start);
        break;
      case 'branch-chosen':
        if (event.version === undefined) autoScroll.ignoreNextScroll();
        else autoScroll.pinMessage(() => this.#messageList.findMessageElement(event.start));
        break;
      case 'turn-start':
      case 'turn-resume':
        autoScroll.followLatest();
        // The message button that started the turn is about to be removed.
        if (this.host.shadowRoot?.activeElement?.closest('.page')) restoreFocus(this.host);
        break;
      case 'block-added':
        autoScroll.revealStart(() => this.#findBlockSlot(event.block.id));
        break;
      case 'question-asked':
        autoScroll.followLatest();
        this.#revealInterrupt();
        break;
      case 'question-answered':
        autoScroll.followLatest();
        break;
      case 'question-refused':
      case 'turn-end':
        autoScroll.ignoreNextScroll();
        break;
    }
    this.#interrupts.handleEvent(event);
    this.#announcer.handleEvent(event)?.catch(this.onError);
  }

  #findBlockSlot(blockId: string | undefined) {
    const { slottableRequests, renderRoot } = this.host;
    const request = slottableRequests.findLast(({ data }) => data?.block?.id === blockId);
    return request && renderRoot.querySelector(`slot[name="${request.slotName}"]`);
  }

  #revealInterrupt() {
    this.#autoScroll.revealStart(() => this.host.renderRoot.querySelector('.interrupt'));
  }

  hostUpdated(): void {
    // Scrolls before the first frame, which would otherwise hydrate the oldest page.
    if (this.#messageList.consumeInitialScroll()) this.#autoScroll.scrollToEnd();
  }

  renderMessages() {
    const { host } = this;
    return this.#messageList.render(host.assistant.messages, [
      this.labelProvider.labels,
      host.assistant.conversation.forks,
      host.copyEnabled,
      host.feedbackEnabled,
      host.logEnabled,
      host.readAloudEnabled,
      host.assistantAvatarEnabled,
      host.streamingDisabled,
      String(host.allowedImageOrigins),
    ]);
  }

  /** Renders the pending interrupt, or else the progress indicator of the running turn. */
  renderPending() {
    const { interrupt, awaitingResponse, awaitingResponseStep, assistantAvatarEnabled } = this.host;
    if (interrupt) return this.#interrupts.render(interrupt);
    if (!awaitingResponse) return nothing;
    const step = this.host.assistant.pendingReply?.runs?.at(-1)?.steps.at(-1);
    const isStreamingText = step?.text && !step.complete && !this.host.streamingDisabled;
    return html`<slot name="message-loading">
      <div
        class="loading ${assistantAvatarEnabled ? 'inset' : ''} ${isStreamingText ? 'still' : ''}"
        part="loading"
      >
        ${awaitingResponseStep}
      </div>
    </slot>`;
  }

  renderScrollButton() {
    if (!this.#autoScroll.isScrolledUp) return nothing;
    const label = this.#t('transcriptLatest');
    const handleClick = () => {
      restoreFocus(this.host);
      this.#autoScroll.followLatest();
    };
    return html`<button
      class="way-down"
      part="way-down"
      aria-label=${label}
      title=${label}
      @click=${handleClick}
    >
      ${renderIcon('M12 5v14m-6-6 6 6 6-6')}
    </button>`;
  }
}
