import type { ReactiveController, ReactiveElement } from 'lit';
import { getElementLocale } from '../internal/element-locale.js';
import {
  abortRecognition,
  startRecognition,
  type DictationErrorKey,
  type Recognition,
} from '../speech-input/speech-recognition.js';

export interface DictationHost extends ReactiveElement {
  inputValue: string;
  disabled: boolean;
  voiceInputEnabled: boolean;
}

/** Appends recognized speech to `host.inputValue`. It never submits, so the user can review the text. */
export class DictationController implements ReactiveController {
  readonly #host;
  readonly #onError;
  #recognition?: Recognition;
  #lastWrittenValue = '';

  constructor(host: DictationHost, onError: (labelKey: DictationErrorKey) => void) {
    this.#host = host;
    this.#onError = onError;
    host.addController(this);
  }

  get isListening(): boolean {
    return Boolean(this.#recognition);
  }

  toggle(): void {
    if (this.#recognition) this.#recognition.stop();
    else this.#startRecognition();
  }

  abort(): void {
    const recognition = this.#recognition;
    if (!recognition) return;
    this.#recognition = undefined;
    abortRecognition(recognition);
    this.#host.requestUpdate();
  }

  /** An edit ends dictation, since the next transcript would overwrite it. */
  hostUpdate(): void {
    const { inputValue, disabled, voiceInputEnabled } = this.#host;
    if (inputValue !== this.#lastWrittenValue || disabled || !voiceInputEnabled) this.abort();
  }

  hostDisconnected(): void {
    this.abort();
  }

  #startRecognition() {
    const host = this.#host;
    const prefix = /\S$/.test(host.inputValue) ? `${host.inputValue} ` : host.inputValue;
    this.#lastWrittenValue = host.inputValue;
    this.#recognition = startRecognition(getElementLocale(host), {
      onTranscript: (transcript) => {
        this.#lastWrittenValue = prefix + transcript;
        host.inputValue = this.#lastWrittenValue;
      },
      onError: this.#onError,
      onEnd: () => this.abort(),
    });
    host.requestUpdate();
  }
}
