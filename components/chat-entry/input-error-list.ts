import { html, nothing, type ReactiveElement } from 'lit';
import { errorLabels, renderErrorDetails } from '../errors/render-error.js';
import { localize } from '../internal/localize.js';
import type { LabelValues } from '../internal/translations.js';
import dictationLabels from '../speech-input/speech-input.labels.js';
import attachmentLabels from './attachments.labels.js';
import { InputError, type InputErrorKey } from './input-error.js';
import { renderRemoveButton } from './remove-button.js';

const maxVisibleErrors = 4;

/** Renders the latest attachment and dictation errors above the text field. */
export class InputErrorList {
  readonly #host;
  readonly #t;
  #errors: InputError[] = [];

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.#t = localize<string>(host, { ...errorLabels, ...attachmentLabels, ...dictationLabels });
  }

  get isEmpty(): boolean {
    return !this.#errors.length;
  }

  add(labelKey: InputErrorKey, values?: LabelValues): void {
    this.#errors.push(new InputError(labelKey, values));
    this.#host.requestUpdate();
  }

  clear(): void {
    this.#errors = [];
    this.#host.requestUpdate();
  }

  render() {
    if (this.isEmpty) return nothing;
    const visibleErrors = this.#errors.slice(-maxVisibleErrors);
    const hiddenCount = this.#errors.length - visibleErrors.length;
    return html`<div class="input-errors">
      <div role="alert">
        ${visibleErrors.map((error) => this.#renderError(error))}
        ${hiddenCount ? html`<p>+${hiddenCount}</p>` : nothing}
      </div>
      ${renderRemoveButton(this.#t('attachDismiss'), () => this.clear(), this.#host)}
    </div>`;
  }

  /** `values.reason` is an exception's English message, so it is collapsed instead of interpolated. */
  #renderError({ labelKey, values }: InputError) {
    return html`<p>${this.#t(labelKey, { ...values, reason: '' })}</p>
      ${values.reason ? renderErrorDetails(String(values.reason), this.#t) : nothing}`;
  }
}
