import { ContextConsumer } from '@lit/context';
import { html, LitElement, nothing } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Interrupt, InterruptType } from '../../src/conversation/types.js';
import { toStableJson } from '../../src/utils/json.js';
import { assistantContext } from '../internal/context.js';
import { defineElement } from '../internal/define-element.js';
import { errorLabels, renderError } from '../errors/render-error.js';
import { emitEvent } from '../internal/emit-event.js';
import '../form/form.js';
import type { ArcgisAssistantForm } from '../form/form.js';
import { inputStyles } from '../styles/inputs.js';
import { renderIcon } from '../internal/icon.js';
import { isComposing } from '../internal/keyboard.js';
import { loadModule } from '../internal/load-module.js';
import { localize } from '../internal/localize.js';
import '../message-text/message-text.js';
import { controlStyles } from '../styles/controls.js';
import { tokenStyles } from '../styles/theme.js';
import { renderArgumentList, argumentStyles } from './arguments.js';
import { InterruptDrafts, type InterruptDraft } from './drafts.js';
import labels from './interrupt.labels.js';
import { styles } from './interrupt.styles.js';
import { OverflowController } from './overflow.js';
import { isUserTyping } from './typing.js';

const icons = {
  approval: 'M12 3 5 6v5c0 5 3 8 7 10 4-2 7-5 7-10V6zm0 5v4m0 3.5v.1',
  question: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5A2.5 2.5 0 1 1 12 12v1.5m0 3v.1',
  close: 'M7 7l10 10M17 7 7 17',
  more: 'm7 10 5 5 5-5',
};

/**
 * Renders an interrupt: an approval, a choice, a text input or a form.
 *
 * @fires {CustomEvent<unknown>} arcgisSubmit - `detail` is the answer, or `false` for a declined approval or form. `preventDefault()` stops the assistant from submitting it.
 * @fires {CustomEvent} arcgisCancel - The user canceled, which ends the turn. `preventDefault()` keeps the interrupt pending.
 * @csspart interrupt-card - The container.
 * @csspart interrupt-call - The tool and its arguments.
 * @csspart interrupt-actions - The row of buttons.
 * @csspart form-field - One field of a form.
 */
export class ArcgisAssistantInterrupt extends LitElement {
  static override styles = [tokenStyles, controlStyles, inputStyles, argumentStyles, styles];

  /** The kind of input to render. */
  @property() type: InterruptType = 'boolean-choice';
  /** The text above the input, as Markdown. */
  @property() message?: string;
  /** The options of a `single-select` or `multi-select`. */
  @property({ attribute: false }) options?: string[];
  /** The complete interrupt. It takes precedence over `type`, `message` and `options`. */
  @property({ attribute: false }) interrupt?: Interrupt;

  @state() private selectedOptions: string[] = [];
  @state() private text = '';
  @state() private pickerError?: Error;
  @query('arcgis-assistant-form') private form?: ArcgisAssistantForm | null;
  @query('.card') private card!: HTMLElement;

  readonly #t = localize(this, labels);
  readonly #translateError = localize(this, errorLabels);
  readonly #overflow = new OverflowController(this);
  readonly #assistant = new ContextConsumer(this, { context: assistantContext });
  /** What the user had entered before a reload. */
  #restoredDraft: InterruptDraft = {};
  #requestKey?: string;
  #lastRendered?: { key?: string; error?: string };
  #wasClicked = false;

  async componentOnReady(): Promise<this> {
    await this.updateComplete;
    await this.form?.updateComplete;
    return this;
  }

  /** Focuses the text input or the container, never a button, so that an accidental Enter approves nothing. */
  override focus(options?: FocusOptions): void {
    (this.renderRoot.querySelector('textarea') ?? this.card)?.focus(options);
  }

  get #request(): Partial<Interrupt> {
    return this.interrupt ?? { type: this.type, message: this.message, options: this.options };
  }

  /** The answer to a select or text input. Undefined while it is incomplete, and for other types. */
  get #answer(): unknown {
    const { type, options = [] } = this.#request;
    if (type === 'single-select') return this.selectedOptions[0];
    if (type === 'multi-select')
      return [...new Set(options)].filter((option) => this.selectedOptions.includes(option));
    return type === 'text-input' && this.text.trim() ? this.text : undefined;
  }

  get #drafts() {
    const assistant = this.#assistant.value;
    return assistant && new InterruptDrafts(assistant);
  }

  readonly #saveDraft = () => {
    const { selectedOptions: chosen, text, form } = this;
    this.#drafts?.write(this.interrupt?.id ?? '', { chosen, text, values: form?.storableValue });
  };

  #submitAnswer() {
    const { form } = this;
    if (form && !form.reportValidity()) return;
    const answer = form ? form.value : this.#answer;
    if (answer !== undefined) emitEvent(this, 'arcgisSubmit', answer);
  }

  readonly #emitCancel = () => emitEvent(this, 'arcgisCancel', undefined, { cancelable: true });

  /**
   * The second click of a double click can hit the next interrupt before the user has read it.
   * It must neither activate nor focus a button.
   */
  readonly #doubleClickGuard = {
    capture: true,
    handleEvent: (event: MouseEvent) => {
      const isOnAction = (event.target as Element).closest('button');
      if (event.detail < 2) this.#wasClicked = true;
      else if (isOnAction || !this.#wasClicked) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
  };

  #handleKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    const target = event.composedPath()[0] as Element;
    const isAnswerInput = target.id === 'answer';
    if (event.repeat && target.localName === 'button') return event.preventDefault();
    // In a date field, Enter may target the calendar button.
    if (!isAnswerInput && !target.matches('input:not([type^=date])')) return;
    if (this.#request.type === 'map-pick') return;
    event.preventDefault();
    if (!event.repeat) this.#submitAnswer();
  }

  protected override willUpdate() {
    const { id, type, message, options } = this.#request;
    const requestKey = id ?? toStableJson([type, message, options]);
    if (requestKey === this.#requestKey) return;
    this.#requestKey = requestKey;
    this.#wasClicked = false;
    this.#restoredDraft = (id && this.#drafts?.read(id)) || {};
    this.selectedOptions = this.#restoredDraft.chosen ?? [];
    this.text = this.#restoredDraft.text ?? '';
    this.pickerError = undefined;
    if (type === 'map-pick') this.#loadMapPicker();
  }

  protected override updated() {
    const previous = this.#lastRendered;
    const { error } = this.#request;
    this.#lastRendered = { key: this.#requestKey, error };
    if (previous?.key !== this.#requestKey) {
      if (!isUserTyping()) this.focus({ preventScroll: true });
    } else if (error && error !== previous?.error && this.shadowRoot?.activeElement) {
      void this.form?.updateComplete.then(() => this.form?.focus());
    }
  }

  protected override render() {
    return keyed(
      this.#requestKey,
      html`<div
        class="card"
        part="interrupt-card"
        role="group"
        tabindex="-1"
        aria-labelledby="heading"
        aria-describedby="message call"
        @mousedown=${this.#doubleClickGuard}
        @click=${this.#doubleClickGuard}
        @keydown=${this.#handleKeyDown}
      >
        ${this.#renderHeader()}
        <div class="body" tabindex=${this.#request.type === 'boolean-choice' ? 0 : nothing}>
          ${this.#renderMessage()} ${this.#renderToolCall()}${this.#renderControls()}
          <div class="end"></div>
        </div>
        ${this.#renderOverflowHint()} ${this.#renderError()}
        <div class="actions" part="interrupt-actions">${this.#renderActions()}</div>
      </div>`,
    );
  }

  #loadMapPicker() {
    const importPicker = async () => {
      await import('../map-pick/map-pick.js');
      this.pickerError = undefined;
    };
    loadModule(importPicker, (error) => {
      console.error(error);
      this.pickerError = error;
    });
  }

  #renderHeader() {
    const { type, tool } = this.#request;
    const isApproval = type === 'boolean-choice' && Boolean(tool);
    const defaultHeadingKey = type === 'form' ? 'promptReview' : 'promptQuestion';
    // The other types have Cancel among their actions.
    const hasCloseButton = type === 'boolean-choice' || type === 'form' || type === 'map-pick';
    const cancelLabel = this.#t('promptCancel');
    const closeButton = html`<button
      class="icon"
      aria-label=${cancelLabel}
      title=${cancelLabel}
      @click=${this.#emitCancel}
    >
      ${renderIcon(icons.close)}
    </button>`;
    return html`<div class="head">
      ${renderIcon(isApproval ? icons.approval : icons.question)}
      <span id="heading">${this.#t(isApproval ? 'promptApproval' : defaultHeadingKey)}</span>
      ${hasCloseButton ? closeButton : nothing}
    </div>`;
  }

  /** The messages of built-in interrupts are translated. */
  #getMessage() {
    if (this.#isPlaceChoice) return this.#t('promptAmbiguousPlace');
    if (this.interrupt?.name === 'confirm-restart') return this.#t('promptConfirmRestart');
    return this.#request.message;
  }

  #renderMessage() {
    const message = this.#getMessage();
    if (!message) return nothing;
    return html`<arcgis-assistant-message-text
      id="message"
      .content=${message}
    ></arcgis-assistant-message-text>`;
  }

  #renderError() {
    const rejection = this.#request.error;
    const error = this.pickerError ?? (rejection && { code: 'bad-answer', message: rejection });
    if (!error) return nothing;
    return html`<div class="alert" role="alert">${renderError(error, this.#translateError)}</div>`;
  }

  /** Hidden from assistive technology, which reaches the overflowing content without it. */
  #renderOverflowHint() {
    if (!this.#overflow.hasMore) return nothing;
    return html`<div class="more" aria-hidden="true">
      <span @click=${this.#overflow.scrollDown}
        >${renderIcon(icons.more)}${this.#t('promptMore')}</span
      >
    </div>`;
  }

  #renderToolCall() {
    const { tool } = this.#request;
    if (!tool) return nothing;
    // Editable arguments are shown by the form, with their current values.
    return html`<div class="call" id="call" part="interrupt-call">
      <div><span>${this.#t('promptTool')}</span> <code>${tool.name}</code></div>
      ${tool.editable ? nothing : renderArgumentList(tool.args)}
    </div>`;
  }

  #renderControls() {
    const { type, options = [], schema, values, error } = this.#request;
    switch (type) {
      case 'single-select':
      case 'multi-select':
        return html`<fieldset class="options" aria-label=${this.#t('promptOptions')}>
          ${[...new Set(options)].map((option) => this.#renderOption(option))}
        </fieldset>`;
      case 'text-input':
        return html`<textarea
          id="answer"
          rows="2"
          dir="auto"
          aria-label=${this.#t('promptAnswer')}
          aria-describedby="message call"
          .defaultValue=${this.#restoredDraft.text ?? ''}
          @input=${({ target }: Event) => {
            this.text = (target as HTMLTextAreaElement).value;
            this.#saveDraft();
          }}
        ></textarea>`;
      case 'form':
        return html`<arcgis-assistant-form
          exportparts="form-field"
          .schema=${schema}
          .values=${this.#restoredDraft.values ?? values}
          .onEdit=${this.#saveDraft}
          .error=${error}
        ></arcgis-assistant-form>`;
      case 'map-pick':
        // Its `arcgisSubmit` bubbles through this element.
        return html`<arcgis-assistant-map-pick
          .interrupt=${this.interrupt}
        ></arcgis-assistant-map-pick>`;
      default:
        return nothing;
    }
  }

  /** The map tools send this interrupt in English, so it is translated here. Its last option selects all places. */
  get #isPlaceChoice() {
    return this.interrupt?.name === 'ambiguous-place';
  }

  #renderOption(option: string) {
    const isAllPlaces = this.#isPlaceChoice && option === this.#request.options?.at(-1);
    const isSingle = this.#request.type === 'single-select';
    const handleChange = ({ target }: Event) => {
      const others = isSingle ? [] : this.selectedOptions.filter((other) => other !== option);
      this.selectedOptions = (target as HTMLInputElement).checked ? [...others, option] : others;
      this.#saveDraft();
    };
    return html`<label class="checkable">
      <input
        type=${isSingle ? 'radio' : 'checkbox'}
        name="option"
        .checked=${this.selectedOptions.includes(option)}
        @change=${handleChange}
      />
      <bdi>${isAllPlaces ? this.#t('promptAllPlaces') : option}</bdi>
    </label>`;
  }

  #renderActions() {
    const { type, tool } = this.#request;
    const accept = () => emitEvent(this, 'arcgisSubmit', true);
    const decline = () => emitEvent(this, 'arcgisSubmit', false);
    const submit = () => this.#submitAnswer();

    switch (type) {
      case 'boolean-choice':
        return [
          this.#renderButton(tool ? 'promptDecline' : 'promptNo', decline),
          this.#renderButton(tool ? 'promptApprove' : 'promptYes', accept, { primary: true }),
        ];
      case 'form':
        return [
          this.#renderButton('promptDecline', decline),
          this.#renderButton('promptSubmit', submit, { primary: true }),
        ];
      case 'single-select':
      case 'multi-select':
      case 'text-input':
        return [
          this.#renderButton('promptCancel', this.#emitCancel),
          this.#renderButton('promptSubmit', submit, {
            primary: true,
            disabled: this.#answer === undefined,
          }),
        ];
      case 'map-pick':
        // The picker renders its own buttons.
        return nothing;
      default:
        return this.#renderButton('promptCancel', this.#emitCancel);
    }
  }

  #renderButton(
    labelKey: keyof typeof labels,
    onClick: () => void,
    { primary = false, disabled = false } = {},
  ) {
    return html`<button class=${primary ? 'primary' : ''} ?disabled=${disabled} @click=${onClick}>
      ${this.#t(labelKey)}
    </button>`;
  }
}

defineElement('arcgis-assistant-interrupt', ArcgisAssistantInterrupt);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-interrupt': ArcgisAssistantInterrupt;
  }
}
