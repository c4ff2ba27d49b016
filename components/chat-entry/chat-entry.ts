import { consume } from '@lit/context';
import { html, nothing } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import type { Assistant } from '../../src/composition/assistant.js';
import type { Attachment, ChatMessage } from '../../src/conversation/types.js';
import assistantLabels from '../assistant/assistant.labels.js';
import { assistantContext } from '../internal/context.js';
import { defineElement } from '../internal/define-element.js';
import { errorLabels, renderError } from '../errors/render-error.js';
import { emitEvent } from '../internal/emit-event.js';
import { renderIcon } from '../internal/icon.js';
import { microphoneIcon } from '../internal/icons.js';
import { isComposing } from '../internal/keyboard.js';
import { LazyFeature } from '../internal/lazy-feature.js';
import { localize } from '../internal/localize.js';
import { ReadyElement } from '../internal/ready-element.js';
import { controlStyles } from '../styles/controls.js';
import { tokenStyles } from '../styles/theme.js';
import type { AttachmentList } from './attachment-list.js';
import labels from './chat-entry.labels.js';
import { styles } from './chat-entry.styles.js';

/** Icon paths, by the label key of their button. */
const icons = {
  entryAttach: 'm20 11-8 8a5 5 0 0 1-7-7l8-8a3.3 3.3 0 0 1 5 5l-8 8a1.6 1.6 0 0 1-2.4-2.4L15 7',
  entryMapPicture: 'M9 4 3 6v14l6-2 6 2 6-2V4l-6 2-6-2v14m6-12v14',
  entryDictate: microphoneIcon,
};

/** Text beyond this length cannot affect the height of the field, which has a maximum. */
const maxMeasuredChars = 5000;

/**
 * The message input, with attachments, dictation and command completion.
 *
 * @slot entry-actions-start - Controls after the attach buttons.
 * @slot entry-actions-end - Controls before Send.
 * @fires {CustomEvent<string>} arcgisSubmit - The user submitted the text in `detail` and the element's `attachments`. `preventDefault()` keeps both in the input.
 * @fires {CustomEvent} arcgisCancel - The user pressed Stop.
 * @csspart entry-box - The container.
 * @csspart entry-input - The text field.
 * @csspart attach-button - Opens the file chooser.
 * @csspart map-picture-button - Attaches a screenshot of the map.
 * @csspart dictate-button - Starts and ends dictation.
 * @csspart send-button - Send.
 * @csspart stop-button - Stop.
 * @csspart entry-attachment - One attached file.
 * @csspart completions - The list of commands.
 * @cssprop [--arcgis-assistant-entry-max-height=min(13em, 30vh)] - The height at which the text starts to scroll.
 */
export class ArcgisAssistantChatEntry extends ReadyElement {
  static override styles = [tokenStyles, controlStyles, styles];

  /** The current text. */
  @property({ attribute: 'input-value' }) inputValue = '';
  /** Replaces the default placeholder. */
  @property({ attribute: 'entry-placeholder' }) entryPlaceholder?: string;
  /** Shows the Stop button. */
  @property({ type: Boolean, attribute: 'awaiting-response' }) awaitingResponse = false;
  /** Disables typing, attaching and sending. */
  @property({ type: Boolean }) disabled = false;
  /** Disables Enter to send, the arrow keys to recall messages, and Escape to stop. */
  @property({ type: Boolean, attribute: 'keyboard-shortcuts-disabled' })
  keyboardShortcutsDisabled = false;
  /** Adds a Dictate button, if the browser supports speech recognition. */
  @property({ type: Boolean, attribute: 'voice-input-enabled' }) voiceInputEnabled = false;
  /** The messages that the arrow keys recall. Defaults to the assistant's messages. */
  @property({ attribute: false }) messages?: Iterable<ChatMessage>;
  /** `working` shows the Stop button, and `error` highlights the border. */
  @property() status: 'ready' | 'working' | 'error' = 'ready';
  /** The attachments of the next message. */
  @property({ attribute: false }) attachments: Attachment[] = [];
  /** The map for screenshots. Defaults to the assistant's map. */
  @property({ attribute: false }) referenceElement?: unknown;

  /** @internal */
  @consume({ context: assistantContext, subscribe: true })
  @state()
  assistant?: Assistant;

  /** @internal */
  @query('textarea') field!: HTMLTextAreaElement;
  @query('input') private fileInput!: HTMLInputElement;
  /** Set when an action failed because its module did not load. */
  @state() private loadError?: { error: Error; retry(): unknown };

  private readonly editing = new LazyFeature(this, async () => {
    const { createEditingFeatures } = await import('./editing-features.js');
    return createEditingFeatures(this, () => this.#resetSources());
  });
  readonly #completions = new LazyFeature(this, async () => {
    const { CompletionController } = await import('./completions.js');
    return new CompletionController(this);
  });
  readonly #sources = new LazyFeature(this, async () => {
    const { InputSources } = await import('./input-sources.js');
    return new InputSources(this);
  });
  readonly #t = localize<string>(this, { ...errorLabels, ...assistantLabels, ...labels });
  /** Resolves to false if any of the queued attachments was rejected. */
  #pendingAttachments?: Promise<boolean>;
  #attachmentController = new AbortController();

  override connectedCallback(): void {
    super.connectedCallback();
    document.addEventListener('dragenter', this.#preloadFeatures);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    document.removeEventListener('dragenter', this.#preloadFeatures);
  }

  override focus(options?: FocusOptions): void {
    if (this.hasUpdated) this.field.focus(options);
    else void this.updateComplete.then(() => this.field.focus(options));
  }

  /** Attaches `files`. Resolves to false if any was rejected, in which case the element shows the reason. */
  addFiles(files: Iterable<File>): Promise<boolean> {
    // A `FileList` is live, so it is copied before the file input is cleared.
    const fileArray = [...files];
    return this.#queueAttachment((list, signal) => list.addFiles(fileArray, signal));
  }

  /** Waits for the files that are being read, then emits `arcgisSubmit` and clears the input. */
  async submitMessage(): Promise<void> {
    if (this.#pendingAttachments && !(await this.#pendingAttachments)) return;
    if (!this.#canSend || !emitEvent(this, 'arcgisSubmit', this.inputValue.trim())) return;
    this.inputValue = '';
    this.attachments = [];
    this.loadError = undefined;
    this.#resetSources();
  }

  protected override updated() {
    // Assigning an equal value would end an IME composition.
    const text = this.inputValue ?? '';
    if (this.field.value !== text) this.field.value = text;
    if (this.assistant?.settings.persist || this.attachments.length) this.editing.preload();
    if (this.attachments.length) this.#sources.preload();
    if (text.startsWith('/') || text.startsWith('@')) this.#completions.preload();
  }

  protected override render() {
    const completions = this.#completions.value;
    const sources = this.#sources.value;
    // The live regions precede their modules, since screen readers announce only changes to a region.
    return html`<span class="visually-hidden" role="status">${completions?.statusText}</span>
      <span class="visually-hidden" role="status">${sources?.attachments.statusText}</span>
      ${completions?.render()}
      <div
        part="entry-box"
        class="entry ${this.status} ${this.editing.value?.dropZone.isActive ? 'dropping' : ''}"
        @focusin=${this.#preloadFeatures}
        @pointerenter=${this.#preloadFeatures}
      >
        ${this.#renderLoadError()} ${sources?.render()} ${this.#renderField()}
        <div class="actions">
          ${this.#renderAttachButtons()}
          <slot name="entry-actions-start"></slot>
          <span class="spacer"></span>
          <slot name="entry-actions-end"></slot>
          ${this.#renderDictateButton()} ${this.#renderSubmitButtons()}
        </div>
      </div>`;
  }

  get #canSend() {
    return !this.disabled && Boolean(this.inputValue?.trim() || this.attachments.length);
  }

  get #canDictate() {
    return (
      this.voiceInputEnabled &&
      ('SpeechRecognition' in window || 'webkitSpeechRecognition' in window)
    );
  }

  get #isWorking() {
    return this.awaitingResponse || this.status === 'working';
  }

  readonly #preloadFeatures = () => {
    this.editing.preload();
    // Dictation must start while the click's user activation lasts.
    if (this.#canDictate) this.#sources.preload();
  };

  /** Discards the files that are still being read, clears the errors and ends dictation. */
  #resetSources() {
    this.#attachmentController.abort();
    this.#attachmentController = new AbortController();
    this.#sources.value?.reset();
  }

  /** Calls `attach` after the earlier calls have finished, so that attachments keep their order. */
  #queueAttachment(
    attach: (list: AttachmentList, signal: AbortSignal) => Promise<boolean>,
  ): Promise<boolean> {
    this.loadError = undefined;
    const { signal } = this.#attachmentController;
    const result = Promise.all([
      this.#sources.load(),
      this.#pendingAttachments,
      this.editing.load(),
    ])
      .then(async ([sources, wereEarlierAttached = true]) => {
        const isAttached = await attach(sources.attachments, signal);
        return isAttached && wereEarlierAttached;
      })
      .catch((error: Error) => {
        this.#showLoadError(error, () => this.#queueAttachment(attach));
        return false;
      })
      .finally(() => {
        if (this.#pendingAttachments === result) this.#pendingAttachments = undefined;
      });
    this.#pendingAttachments = result;
    return result;
  }

  readonly #toggleDictation = () => {
    this.loadError = undefined;
    this.#sources.load().then(
      ({ dictation }) => dictation.toggle(),
      (error: Error) => this.#showLoadError(error, this.#toggleDictation),
    );
  };

  #showLoadError(error: Error, retry: () => unknown) {
    this.loadError = { error, retry };
    // `retry` can contain the previous user's files.
    this.assistant?.onSessionEnd(() => {
      this.loadError = undefined;
    });
  }

  #handleKeyDown(event: KeyboardEvent) {
    if (isComposing(event) || event.defaultPrevented) return;
    if (this.#completions.value?.handleKeyDown(event) || this.keyboardShortcutsDisabled) return;
    // During an interrupt, an accidental Escape would discard a partly filled form.
    const isStoppable = this.#isWorking && !this.assistant?.interrupt;
    if (event.key === 'Enter' && !event.shiftKey) void this.submitMessage();
    else if (event.key === 'Escape' && isStoppable) emitEvent(this, 'arcgisCancel');
    else if (!this.editing.value?.history.handleKeyDown(event)) return;
    event.preventDefault();
  }

  #handlePaste(event: ClipboardEvent) {
    const data = event.clipboardData;
    // Office programs copy an image of the selection along with its text.
    if (!data?.files.length || (data.getData('text/html') && data.getData('text/plain'))) return;
    event.preventDefault();
    void this.addFiles(data.files);
  }

  #handleFileSelection() {
    void this.addFiles(this.fileInput.files ?? []);
    this.fileInput.value = '';
  }

  #createClickHandler(action: () => unknown) {
    return ({ detail: clickCount }: MouseEvent) => {
      // Stop replaces Send, so the second click of a double click would undo the first.
      if (clickCount < 2) action();
      this.focus();
    };
  }

  #renderLoadError() {
    if (!this.loadError) return nothing;
    const { error, retry } = this.loadError;
    return html`<div class="load-error" role="alert">
      <div>${renderError(error, this.#t)}</div>
      <button @click=${this.#createClickHandler(retry)}>${this.#t('messageRetry')}</button>
    </div>`;
  }

  #renderField() {
    const text = this.inputValue ?? '';
    const activeId = this.#completions.value?.activeId;
    return html`<div class="text" data-text=${text.slice(0, maxMeasuredChars)}>
      <textarea
        part="entry-input"
        rows="1"
        dir=${text ? 'auto' : nothing}
        enterkeyhint=${this.keyboardShortcutsDisabled ? 'enter' : 'send'}
        aria-label=${this.#t('entryLabel')}
        aria-autocomplete="list"
        aria-haspopup="listbox"
        aria-controls=${activeId ? 'completions' : nothing}
        aria-activedescendant=${activeId ?? nothing}
        placeholder=${this.entryPlaceholder ?? this.#t('entryPlaceholder')}
        ?disabled=${this.disabled}
        @input=${() => (this.inputValue = this.field.value)}
        @keydown=${this.#handleKeyDown}
        @paste=${this.#handlePaste}
      ></textarea>
    </div>`;
  }

  #renderAttachButtons() {
    const map = this.referenceElement ?? this.assistant?.settings.referenceElement;
    const attachScreenshot = () =>
      this.#queueAttachment((list, signal) => list.addMapScreenshot(map, signal));
    return html`<input type="file" multiple hidden @change=${this.#handleFileSelection} />
      ${this.#renderActionButton('entryAttach', 'attach-button', () => this.fileInput.click())}
      ${map ? this.#renderActionButton('entryMapPicture', 'map-picture-button', attachScreenshot) : nothing}`;
  }

  #renderDictateButton() {
    if (!this.#canDictate) return nothing;
    const isListening = this.#sources.value?.dictation.isListening ?? false;
    return this.#renderActionButton(
      'entryDictate',
      'dictate-button',
      this.#toggleDictation,
      isListening,
    );
  }

  #renderActionButton(
    labelKey: keyof typeof icons,
    part: string,
    onClick: () => unknown,
    pressed?: boolean,
  ) {
    return html`<button
      class="icon"
      part=${part}
      aria-label=${this.#t(labelKey)}
      title=${this.#t(labelKey)}
      aria-pressed=${pressed ?? nothing}
      ?disabled=${this.disabled}
      @click=${onClick}
    >
      ${renderIcon(icons[labelKey])}
    </button>`;
  }

  #renderSubmitButtons() {
    return html`<button
        class="icon primary"
        part="stop-button"
        aria-label=${this.#t('entryStop')}
        ?hidden=${!this.#isWorking}
        @click=${this.#createClickHandler(() => emitEvent(this, 'arcgisCancel'))}
      >
        ${renderIcon('M8 8h8v8H8z')}
      </button>
      <button
        class="icon primary"
        part="send-button"
        aria-label=${this.#t('entrySend')}
        ?hidden=${this.#isWorking && !this.#canSend}
        ?disabled=${!this.#canSend}
        @click=${this.#createClickHandler(() => this.submitMessage())}
      >
        ${renderIcon('M12 19V5m-6 6 6-6 6 6')}
      </button>`;
  }
}

defineElement('arcgis-assistant-chat-entry', ArcgisAssistantChatEntry);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-chat-entry': ArcgisAssistantChatEntry;
  }
}
