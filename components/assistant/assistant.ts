import { ContextProvider } from '@lit/context';
import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { pageAssistants } from '../../src/assistant/page-assistants.js';
import type { AssistantEvent } from '../../src/conversation/events.js';
import type {
  Attachment,
  ChatMessage,
  Conversation,
  Interrupt,
} from '../../src/conversation/types.js';
import { writeTabState } from '../../src/storage/tab-state.js';
import { errorLabels } from '../errors/render-error.js';
import { getUnknownAttributes, parseListAttribute } from '../internal/attributes.js';
import { assistantContext } from '../internal/context.js';
import { defineElement } from '../internal/define-element.js';
import { emitEvent } from '../internal/emit-event.js';
import { focusEntry, restoreFocus } from '../internal/focus.js';
import { LazyFeature } from '../internal/lazy-feature.js';
import type { Label } from '../internal/translations.js';
import { getInterruptDraftsKey } from '../interrupt/draft-key.js';
import { LauncherController } from '../launcher/launcher.js';
import launcherStyles from '../launcher/launcher.styles.js';
import { controlStyles } from '../styles/controls.js';
import { themeStyles } from '../styles/theme.js';
import defaultLabels from './assistant.labels.js';
import styles from './assistant.styles.js';
import type { ConversationController } from './conversation-controller.js';
import { describeCurrentStep } from './current-step.js';
import { renderEntrySlot } from './entry-slot.js';
import { createEventRelay, type AssistantEventDetails, type AssistantEventMap } from './events.js';
import { renderFallbackTranscript } from './fallback-transcript.js';
import { renderHeader } from './header.js';
import { isolateInputEvents } from './isolate-input-events.js';
import { applyMapReference, refreshMapReference } from './map-reference.js';
import { MessageCollection } from './message-collection.js';
import { NoticeController } from './notice-controller.js';
import { PageSettingsController } from './page-settings.js';
import { PromptController } from './prompt-controller.js';
import { createRenderScheduler } from './render-scheduler.js';
import { SettingsElement } from './settings-element.js';
import { SlotController } from './slot-controller.js';
import type { SlottableRequest } from './slot-requests.js';
import { TranscriptLoader } from './transcript-loader.js';
import { renderWelcome } from './welcome.js';

const booleanProperty = (attribute: string) => property({ attribute, type: Boolean });

/**
 * A chat UI that routes each user message to the agents that its child elements register.
 *
 * @tagname arcgis-assistant
 * @slot - Agent elements.
 * @slot header-actions-start - Content before the heading.
 * @slot header-actions-end - Content after the heading.
 * @slot entry-message - Replaces the welcome message.
 * @slot message-starter - Content below the welcome message, shown until the first message is sent.
 * @slot messages - Replaces the transcript.
 * @slot message-loading - Replaces the progress indicator.
 * @slot interrupt - Replaces the UI of a pending interrupt. Submit the answer with `submitInterrupt`.
 * @slot chat-entry - Replaces the message input.
 * @slot entry-actions-start - Controls in the message input, after the attachment buttons.
 * @slot entry-actions-end - Controls in the message input, before the Send button.
 * @slot footer-content - Content below the message input.
 * @fires {CustomEvent<void>} arcgisReady - The element is ready to accept messages.
 * @fires {CustomEvent<string>} arcgisSubmit - A message is about to be sent. `preventDefault()` keeps it in the message input.
 * @fires {CustomEvent<AssistantMessage>} arcgisResponse - A reply has finished or failed.
 * @fires {CustomEvent<void>} arcgisCancel - A turn was stopped.
 * @fires {CustomEvent<AssistantMessage>} arcgisFeedback - The user rated a reply.
 * @fires {CustomEvent<Error>} arcgisError - A turn failed, a message was rejected, or a non-fatal error occurred.
 * @fires {CustomEvent<Interrupt>} arcgisInterrupt - An interrupt is pending, or its answer was rejected.
 * @fires {CustomEvent<unknown>} arcgisInterruptSubmit - The answer to an interrupt was accepted.
 * @fires {CustomEvent<void>} arcgisInterruptCancel - An interrupt ended without an answer.
 * @fires {CustomEvent<{ prompt: string }>} arcgisPromptSelect - A suggested prompt was selected. `preventDefault()` stops it from being sent.
 * @fires {CustomEvent<SlottableRequest>} arcgisSlottableRequest - A reply or block was added, changed or removed.
 * @fires {CustomEvent<{ open: boolean }>} arcgisToggle - The user opened or closed the floating panel.
 * @csspart panel - The container of the chat.
 * @csspart header - The header row.
 * @csspart heading - The heading.
 * @csspart description - The text below the heading.
 * @csspart transcript - The scroll container.
 * @csspart welcome - The welcome message.
 * @csspart suggested-prompt - One suggested prompt.
 * @csspart user-message - The bubble of a user message.
 * @csspart message - One reply.
 * @csspart message-actions - The row of buttons under a message.
 * @csspart avatar - The icon beside a reply.
 * @csspart activity - The collapsible list of the agents, skills and tool calls of a reply.
 * @csspart warnings - The warnings of a reply's tool calls.
 * @csspart error - The error of a failed reply.
 * @csspart loading - The progress indicator.
 * @csspart notice - An error that belongs to no reply, such as a rejected message or a storage error.
 * @csspart way-down - The button that scrolls to the latest message.
 * @csspart tool-call - One tool call.
 * @csspart attachment - One file on a sent message.
 * @csspart footer - The container of the message input.
 * @csspart icon-button - Each button that shows only an icon.
 * @csspart launcher - The button that opens the floating panel.
 * @cssprop --arcgis-assistant-accent - The color of buttons, links and focus rings.
 * @cssprop --arcgis-assistant-on-accent - The color of text on the accent color.
 * @cssprop --arcgis-assistant-background - The background color of the panel.
 * @cssprop --arcgis-assistant-surface - The background color of bubbles, code and cards.
 * @cssprop --arcgis-assistant-text - The text color.
 * @cssprop --arcgis-assistant-muted - The color of secondary text and icons.
 * @cssprop --arcgis-assistant-border - The border color.
 * @cssprop --arcgis-assistant-danger - The color of errors.
 * @cssprop --arcgis-assistant-warning - The color of warnings.
 * @cssprop --arcgis-assistant-success - The color of successful tool calls.
 * @cssprop [--arcgis-assistant-radius=12px] - The border radius.
 * @cssprop --arcgis-assistant-font-family - The font family.
 * @cssprop [--arcgis-assistant-code-font-family=ui-monospace] - The font family of code.
 * @cssprop [--arcgis-assistant-font-size=15px] - The base font size.
 * @cssprop [--arcgis-assistant-content-width=760px] - The maximum width of messages.
 * @cssprop [--arcgis-assistant-floating-width=400px] - The floating panel's width.
 * @cssprop [--arcgis-assistant-floating-height=640px] - The floating panel's height.
 */
export class ArcgisAssistant extends SettingsElement {
  static override styles = [themeStyles, controlStyles, styles, launcherStyles];

  /** Type-only: the `detail` of each event, by name. */
  declare readonly '@eventTypes': AssistantEventDetails;
  declare readonly arcgisSlottableRequest: AssistantEventMap['arcgisSlottableRequest'];
  declare addEventListener: (<Name extends keyof AssistantEventMap>(
    type: Name,
    listener: (event: AssistantEventMap[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement['addEventListener'];
  declare removeEventListener: ArcgisAssistant['addEventListener'];

  /** The title in the header. */
  @property() heading?: string;
  /** Text below the heading. */
  @property() description?: string;
  /** The welcome message, as plain text, shown until the first message is sent. */
  @property({ attribute: 'entry-message' }) entryMessage?: string;
  /** Prompts that the user can select. They are hidden after a message is sent, until a new array is assigned. */
  @property({ attribute: false }) suggestedPrompts?: string[];
  /** Keeps the suggested prompts visible after a message is sent. */
  @booleanProperty('keep-suggested-prompts') keepSuggestedPrompts = false;
  /** Adds a Copy button to replies. */
  @booleanProperty('copy-enabled') copyEnabled = false;
  /** Adds rating buttons to replies. */
  @booleanProperty('feedback-enabled') feedbackEnabled = false;
  /** Adds a button that shows the `log` of a reply. */
  @booleanProperty('log-enabled') logEnabled = false;
  /** Adds a Read aloud button to replies, if the browser supports speech synthesis. */
  @booleanProperty('read-aloud-enabled') readAloudEnabled = false;
  /** Adds a Dictate button, if the browser supports speech recognition. */
  @booleanProperty('voice-input-enabled') voiceInputEnabled = false;
  /** Shows an icon beside each reply. */
  @booleanProperty('assistant-avatar-enabled') assistantAvatarEnabled = false;
  /** Renders text only after the model has finished generating it. */
  @booleanProperty('streaming-disabled') streamingDisabled = false;
  /** Loads the observation panel. */
  @booleanProperty('runtime-events-enabled') runtimeEventsEnabled = false;
  /** Renders a launcher button and a floating panel, instead of a panel that fills its container. */
  @property({ type: Boolean, reflect: true }) floating = false;
  /** Whether the floating panel is open. */
  @property({ type: Boolean, reflect: true }) open = false;
  /** The map, the element that contains it, or that element's id. */
  @property({ attribute: 'reference-element' }) referenceElement?: string | object | null;
  /** The origins from which a reply may load images. */
  @property({ attribute: 'allowed-image-origins', converter: parseListAttribute })
  allowedImageOrigins?: string[];
  /** Tag names by block type. Each element receives the properties `block`, `message` and `data`. */
  @property({ attribute: false }) blockElements?: Record<string, string>;
  /** Overrides of the built-in labels, by key. */
  @property({ attribute: false }) labels?: Record<string, Label>;

  readonly #messages = new MessageCollection(this.assistant);
  readonly #pageSettings: PageSettingsController = new PageSettingsController(this, (error) =>
    this.#notices.reportError(error),
  );
  readonly #t = this.#pageSettings.translator<string>({ ...errorLabels, ...defaultLabels });
  readonly #notices: NoticeController = new NoticeController(this, this.#t);
  readonly #slots: SlotController = new SlotController(this);
  readonly #launcher: LauncherController = new LauncherController(this, this.#t);
  readonly #prompts: PromptController = new PromptController(this, (text) =>
    this.#sendMessage(text),
  );
  readonly #conversations: LazyFeature<ConversationController> = new LazyFeature(this, async () => {
    const { ConversationController } = await import('./conversation-controller.js');
    return new ConversationController(this, this.#t, this.#notices.showError);
  });
  readonly #transcriptLoader: TranscriptLoader = new TranscriptLoader(this, {
    create: (Transcript) => new Transcript(this, this.#pageSettings, this.#notices.showError),
    onError: this.#notices.showError,
    onRetry: () => this.#notices.clearLoadError(),
  });
  readonly #scheduleRender = createRenderScheduler(this.assistant, (messages, splicedMessages) => {
    this.requestUpdate();
    this.#slots.updateSlots(messages, splicedMessages);
  });
  readonly #relayEvent = createEventRelay(this, this.assistant);
  #hasPreloaded = false;
  #hasCheckedMarkup = false;
  #initialization?: Promise<void>;
  #progressEvent?: AssistantEvent;

  constructor() {
    super();
    new ContextProvider(this, { context: assistantContext, initialValue: this.assistant });
    this.assistant.subscribe((event, conversation) => this.#handleEvent(event, conversation));
    isolateInputEvents(this);
  }

  /** A live collection of the conversation's messages. Assigning an array replaces them. */
  get messages(): MessageCollection {
    return this.#messages;
  }

  @property({ attribute: false })
  set messages(messages: Iterable<ChatMessage> | null | undefined) {
    if (messages !== this.#messages) this.#messages.splice(0, Infinity, ...(messages ?? []));
  }

  /** The slots that the app can fill. The array keeps its identity until a request changes. */
  get slottableRequests(): readonly SlottableRequest[] {
    return this.#slots.requests;
  }

  /** The pending interrupt, or `null`. */
  get interrupt(): Interrupt | null {
    return this.assistant.interrupt ?? null;
  }

  /** Whether a turn is in progress. */
  get awaitingResponse(): boolean {
    return this.assistant.busy;
  }

  /** A translated description of the current step of the turn. Empty when no turn is in progress. */
  get awaitingResponseStep(): string {
    if (this.assistant.isRunningElsewhere) return this.#t('stepElsewhere');
    const reply = this.assistant.pendingReply;
    return reply ? describeCurrentStep(reply, this.#progressEvent, this.#t) : '';
  }

  /** Sends `text` and resolves when its turn ends. It never rejects: errors are emitted as `arcgisError`. */
  async submitMessage(text: string): Promise<void> {
    await this.#sendMessage(text);
  }

  /** Stops the current turn and clears the conversation, with its shared state, resources and slots. */
  async clearChatHistory(): Promise<void> {
    await this.assistant.clear();
  }

  /** Submits `answer` to the pending interrupt. If `id` is given, the interrupt must have that id. */
  submitInterrupt(answer: unknown, id?: string): void {
    refreshMapReference(this);
    if (!this.#transcript?.isStrayClick) this.assistant.answer(answer, id);
  }

  /** Cancels the pending interrupt, which ends its turn. */
  cancelInterrupt(): void {
    if (this.interrupt && !this.#transcript?.isStrayClick) this.assistant.stop();
  }

  /** Resolves after the element has rendered and any stored conversation has been restored. */
  async componentOnReady(): Promise<this> {
    await this.updateComplete;
    await this.#initialization;
    return this;
  }

  /** Focuses the message input. */
  override focus(options?: FocusOptions): void {
    focusEntry(this, options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    pageAssistants.add(this.assistant);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    pageAssistants.delete(this.assistant);
  }

  protected override willUpdate(changed: PropertyValues) {
    if (this.hasUpdated && changed.has('suggestedPrompts'))
      this.#prompts.handlePromptsChange(changed.get('suggestedPrompts'));
    if (changed.has('referenceElement')) applyMapReference(this);
    if (changed.has('blockElements')) this.#slots.updateBlockElements();
    if (changed.has('persist'))
      this.renderRoot.querySelector('arcgis-assistant-chat-entry')?.requestUpdate();
    if (this.runtimeEventsEnabled && changed.has('runtimeEventsEnabled')) this.#startTracing();
    if (this.#hasStorage) this.#conversations.preload();
    this.toggleAttribute('data-picking', this.interrupt?.type === 'map-pick');
  }

  protected override firstUpdated() {
    this.#initialization = this.#initialize();
  }

  protected override async getUpdateComplete() {
    await super.getUpdateComplete();
    await this.#transcriptLoader.pendingLoad;
    return super.getUpdateComplete();
  }

  override render() {
    const { mode } = this.#pageSettings;
    const conversations = this.#conversations.value;
    const conversationList = conversations?.renderList();
    const headerButtons =
      this.#hasStorage || this.floating
        ? [conversations?.renderButtons(), this.#launcher.renderCloseButton()]
        : undefined;
    return html`<section
        class="panel ${mode}"
        part="panel"
        aria-label=${this.heading || this.#t('assistantName')}
        @arcgisPromptSelect=${this.#prompts.handleSelect}
        @keydown=${this.#launcher.handleKeyDown}
      >
        ${renderHeader(this, headerButtons)} ${conversations?.renderUndoOffer()}
        <div class="body">
          <div class="chat" ?inert=${Boolean(conversationList)}>
            ${this.#renderScroller()} ${this.#renderFooter()}
          </div>
          ${conversationList}
        </div>
      </section>
      ${this.#launcher.renderOpenButton(mode)}
      <div class="visually-hidden" role="status"></div>
      <slot hidden></slot>`;
  }

  get #hasStorage() {
    return Boolean(this.persist || this.storage);
  }

  get #transcript() {
    return this.#transcriptLoader.transcript;
  }

  #renderScroller() {
    const { messages } = this.assistant;
    return html`<div
      class="scroller"
      part="transcript"
      role="group"
      aria-label=${this.#t('assistantTranscript')}
      tabindex="0"
    >
      <div class="content ${messages.length ? '' : 'empty'}">
        ${renderWelcome(messages, this.entryMessage, this.#t)}
        <slot name="messages">${this.#renderMessages()}</slot>
        ${this.#transcript?.renderPending()} ${this.#prompts.render(this.#preloadModules)}
      </div>
    </div>`;
  }

  #renderMessages() {
    if (this.#transcript) return this.#transcript.renderMessages();
    if (!this.#transcriptLoader.hasFailed) return nothing;
    const { messages } = this.assistant;
    const handleRetry = () => {
      this.#transcriptLoader.retryLoad();
      restoreFocus(this);
      const lastMessage = messages.at(-1);
      if (lastMessage?.role === 'assistant' && lastMessage.status === 'failed')
        this.assistant.retry().catch(this.#notices.showError);
    };
    return renderFallbackTranscript(messages, handleRetry, this.#t);
  }

  #renderFooter() {
    return html`<div class="footer ${this.interrupt ? 'has-interrupt' : ''}" part="footer">
      ${this.#transcript?.renderScrollButton()}
      <div role="alert">${this.#notices.render()}</div>
      ${renderEntrySlot(this, { onInput: this.#preloadModules, onSubmit: this.#sendMessage })}
      <slot name="footer-content"></slot>
    </div>`;
  }

  async #initialize() {
    // A storage error is reported as a `problem` event.
    await this.assistant.archive().catch(() => {});
    if (this.#hasStorage) await this.#conversations.load().catch(this.#notices.reportError);
    // Waits one task, so that a framework's effects have added their listeners.
    await new Promise((resolve) => setTimeout(resolve));
    refreshMapReference(this);
    this.requestUpdate();
    if (document.querySelector('arcgis-assistant-observation-panel')) this.#startTracing();
    emitEvent(this, 'arcgisReady');
  }

  /** Returns the turn's promise, or `undefined` if the message is invalid or `arcgisSubmit` was canceled. */
  readonly #sendMessage = (text: string, attachments: readonly Attachment[] = []) => {
    // Properties that were set before the element's upgrade are applied by the first update.
    if (this.isConnected && !this.hasUpdated) this.performUpdate();
    try {
      this.assistant.check(text, { attachments });
    } catch (error) {
      this.#notices.showError(error);
      return undefined;
    }
    if (!emitEvent(this, 'arcgisSubmit', text)) return undefined;
    return this.assistant
      .send(text, { attachments: [...attachments] })
      .catch(this.#notices.showError);
  };

  /** Updates the element's state first, so that the app's listeners read current values. */
  #handleEvent(event: AssistantEvent, { messages }: Conversation) {
    if (event.type !== 'problem')
      this.#progressEvent =
        event.type === 'model-waiting' || event.type === 'tool-progress' ? event : undefined;
    this.#notices.handleEvent(event, this.assistant.busy);
    this.#prompts.handleEvent(event);
    switch (event.type) {
      case 'turn-start':
      case 'turn-resume':
        refreshMapReference(this);
        this.#transcriptLoader.retryLoad();
        break;
      case 'turn-end':
        this.#checkMarkup();
        break;
      case 'session-ended':
        writeTabState(getInterruptDraftsKey(event.persist), undefined);
    }
    this.#scheduleRender(event, messages);
    this.#transcriptLoader.forwardEvent(event);
    this.#relayEvent(event, messages);
  }

  /** Loads the modules that a turn needs when the user first types or points at a suggested prompt. */
  readonly #preloadModules = () => {
    if (this.#hasPreloaded) return;
    this.#hasPreloaded = true;
    void this.assistant.preload();
    void this.#transcriptLoader.load();
  };

  /** Runs once. The warnings module is imported only if the markup may contain a mistake. */
  #checkMarkup() {
    // A disconnected element has no registered agents.
    if (this.#hasCheckedMarkup || !this.isConnected) return;
    this.#hasCheckedMarkup = true;
    const unknownAttributes = [this, ...this.children].flatMap(getUnknownAttributes);
    if (!unknownAttributes.length && this.assistant.agents.length) return;
    import('./markup-warnings.js')
      .then(({ warnAboutMarkup }) => warnAboutMarkup(this))
      .catch(() => {});
  }

  #startTracing() {
    import('../observation-panel/trace.js')
      .then(({ getTrace }) => getTrace(this.assistant))
      .then(() => import('../observation-panel/observation-panel.js'))
      .catch(this.#notices.reportError);
  }
}

defineElement('arcgis-assistant', ArcgisAssistant);

declare global {
  type HTMLArcgisAssistantElement = ArcgisAssistant;
  interface HTMLElementTagNameMap {
    'arcgis-assistant': ArcgisAssistant;
  }
}
