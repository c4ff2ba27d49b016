import { css, html, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { renderIconButton } from '../internal/icon-button.js';
import entryLabels from '../chat-entry/chat-entry.labels.js';
import { microphoneIcon } from '../internal/icons.js';
import { defineElement } from '../internal/define-element.js';
import { emitEvent } from '../internal/emit-event.js';
import { getElementLocale } from '../internal/element-locale.js';
import { localize } from '../internal/localize.js';
import { ReadyElement } from '../internal/ready-element.js';
import { controlStyles } from '../styles/controls.js';
import { tokenStyles } from '../styles/theme.js';
import labels from './speech-input.labels.js';
import {
  abortRecognition,
  getRecognitionClass,
  startRecognition,
  type DictationErrorKey,
  type Recognition,
} from './speech-recognition.js';

/**
 * A dictation button for an app's own message input. It renders nothing in a browser without speech recognition.
 *
 * @tagname arcgis-assistant-speech-input
 * @fires {CustomEvent<void>} arcgisVoiceInputStart - Dictation started.
 * @fires {CustomEvent<{ value: string }>} arcgisVoiceInputDraftChange - The transcript changed. `value` is all of it.
 * @fires {CustomEvent<void>} arcgisVoiceInputStop - Dictation ended, after the last transcript.
 */
export class ArcgisAssistantSpeechInput extends ReadyElement {
  static override styles = [
    tokenStyles,
    controlStyles,
    css`
      :host {
        display: inline-flex;
        align-items: center;
        gap: 6px;
      }
      [aria-pressed='true'] svg.icon {
        color: var(--_accent);
      }
    `,
  ];

  /** Ends dictation, and prevents it from starting. */
  @property({ type: Boolean }) disabled = false;

  @state() private recognition?: Recognition;
  @state() private errorKey?: DictationErrorKey;

  readonly #t = localize(this, { ...entryLabels, ...labels });

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.recognition) abortRecognition(this.recognition);
    this.recognition = undefined;
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('disabled') && this.disabled) this.recognition?.stop();
  }

  override render() {
    if (!getRecognitionClass()) return nothing;
    const buttonState = { pressed: Boolean(this.recognition), unavailable: this.disabled };
    return html`${renderIconButton(this.#t('entryDictate'), microphoneIcon, () => this.#toggleDictation(), buttonState)}
      <span role="alert">${this.errorKey && this.#t(this.errorKey)}</span>`;
  }

  #toggleDictation() {
    if (this.recognition) return this.recognition.stop();
    this.errorKey = undefined;
    this.recognition = startRecognition(getElementLocale(this), {
      onTranscript: (value) => emitEvent(this, 'arcgisVoiceInputDraftChange', { value }),
      onError: (labelKey) => (this.errorKey = labelKey),
      onEnd: () => {
        this.recognition = undefined;
        emitEvent(this, 'arcgisVoiceInputStop');
      },
    });
    emitEvent(this, 'arcgisVoiceInputStart');
  }
}

defineElement('arcgis-assistant-speech-input', ArcgisAssistantSpeechInput);

declare global {
  type HTMLArcgisAssistantSpeechInputElement = ArcgisAssistantSpeechInput;
  interface HTMLElementTagNameMap {
    'arcgis-assistant-speech-input': ArcgisAssistantSpeechInput;
  }
}
