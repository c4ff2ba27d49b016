import { html, nothing } from 'lit';
import { getErrorMessage } from '../../src/utils/errors.js';
import shellLabels from '../assistant/assistant.labels.js';
import { toLabelKey, type Label, type Translate } from '../internal/translations.js';
import labels from './errors.labels.js';

/** The English labels that `translate` needs. */
export const errorLabels: Record<string, Label> = {
  ...labels,
  assistantReload: shellLabels.assistantReload,
};

/** Returns the label for `error.subcode`, falling back to `error.code` and then to a generic label. */
export function getErrorSentence(error: unknown, translate: Translate<string>): string {
  const { code, subcode } = (error ?? {}) as { code?: string; subcode?: string };
  if (code === 'load-failed') return translate('assistantReload');
  const sentences = [subcode, code].map((key) => key && translate(toLabelKey('error', key)));
  return sentences.find(Boolean) ?? translate('errorUnknown');
}

/** Renders the translated sentence for `error`, with its technical message collapsed beneath it. */
export function renderError(error: unknown, translate: Translate<string>) {
  if (error === undefined) return nothing;
  return html`<p dir="auto">${getErrorSentence(error, translate)}</p>
    ${renderErrorDetails(getErrorMessage(error), translate)}`;
}

export function renderErrorDetails(message: string, translate: Translate<string>) {
  return html`<details class="error-details">
    <summary>${translate('errorDetails')}</summary>
    <p dir="auto" tabindex="0">${message}</p>
  </details>`;
}
