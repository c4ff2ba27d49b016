import { html, nothing } from 'lit';
import type { ChatMessage } from '../../src/conversation/types.js';
import { renderIcon } from '../internal/icon.js';
import { sparkleIcon } from '../internal/icons.js';
import type { Translate } from '../internal/translations.js';

/** Renders the welcome message and its slots until `messages` contains a user message. */
export function renderWelcome(
  messages: readonly ChatMessage[],
  entryMessage: string | undefined,
  t: Translate<'assistantWelcome'>,
) {
  if (messages.some(({ role }) => role === 'user')) return nothing;
  const welcome = html`<div class="welcome" part="welcome">
    ${renderIcon(sparkleIcon)}
    <p dir="auto">${entryMessage || t('assistantWelcome')}</p>
  </div>`;
  return html`<slot name="entry-message"
      >${entryMessage || !messages.length ? welcome : nothing}</slot
    >
    <slot name="message-starter"></slot>`;
}
