import { html, nothing } from 'lit';
import type { ChatMessage } from '../../src/conversation/types.js';
import type { Translate } from '../internal/translations.js';

/** Renders `messages` as plain text with a Retry button, for when the transcript module failed to load. */
export function renderFallbackTranscript(
  messages: readonly ChatMessage[],
  onRetry: () => void,
  t: Translate<'messageRetry'>,
) {
  if (!messages.length) return nothing;
  const renderMessage = ({ role, content }: ChatMessage) =>
    html`<p class=${role} dir="auto" .textContent=${content ?? ''}></p>`;
  return html`<div class="fallback">
    ${messages.map(renderMessage)}
    <button @click=${onRetry}>${t('messageRetry')}</button>
  </div>`;
}
