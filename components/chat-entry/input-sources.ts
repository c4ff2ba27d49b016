import { html } from 'lit';
import { AttachmentList, type AttachmentHost } from './attachment-list.js';
import { DictationController, type DictationHost } from './dictation.js';
import { InputErrorList } from './input-error-list.js';
import { styles } from './input-sources.styles.js';

/** Attachments and dictation, which share one list of errors. */
export class InputSources {
  readonly attachments;
  readonly dictation;
  readonly #errors;

  constructor(host: AttachmentHost & DictationHost) {
    host.shadowRoot?.adoptedStyleSheets.push(styles.styleSheet!);
    this.#errors = new InputErrorList(host);
    this.attachments = new AttachmentList(host, this.#errors);
    this.dictation = new DictationController(host, (labelKey) => this.#errors.add(labelKey));
  }

  /** Clears the errors and ends dictation, after the message was sent or discarded. */
  reset(): void {
    this.attachments.clearStatus();
    this.dictation.abort();
  }

  render() {
    return html`${this.#errors.render()} ${this.attachments.render()}`;
  }
}
