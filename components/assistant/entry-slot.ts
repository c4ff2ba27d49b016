import { html } from 'lit';
import type { Assistant } from '../../src/composition/assistant.js';
import type { Attachment, ChatMessage } from '../../src/conversation/types.js';
import '../chat-entry/chat-entry.js';
import type { ArcgisAssistantChatEntry } from '../chat-entry/chat-entry.js';

const exportedParts =
  'entry-box, entry-input, attach-button, map-picture-button, dictate-button, send-button, stop-button, entry-attachment, completions';

interface EntryState {
  assistant: Pick<Assistant, 'busy' | 'settings' | 'stop'>;
  messages: Iterable<ChatMessage>;
  voiceInputEnabled: boolean;
}

interface EntryHandlers {
  onInput(): void;
  /** Returns a falsy value if the message was not sent, which keeps it in the input. */
  onSubmit(text: string, attachments?: readonly Attachment[]): unknown;
}

/** Renders the `chat-entry` slot, and handles the events of the built-in or slotted message input. */
export function renderEntrySlot(
  { assistant, messages, voiceInputEnabled }: EntryState,
  { onInput, onSubmit }: EntryHandlers,
) {
  const handleSubmit = (event: CustomEvent<string>) => {
    event.stopPropagation();
    if (event.defaultPrevented) return;
    const { attachments } = event.target as ArcgisAssistantChatEntry;
    if (!onSubmit(event.detail, attachments)) event.preventDefault();
  };
  const handleCancel = (event: Event) => {
    event.stopPropagation();
    assistant.stop();
  };
  return html`<slot
    name="chat-entry"
    @input=${onInput}
    @arcgisSubmit=${handleSubmit}
    @arcgisCancel=${handleCancel}
  >
    <arcgis-assistant-chat-entry
      exportparts=${exportedParts}
      .awaitingResponse=${assistant.busy}
      .status=${assistant.busy ? 'working' : 'ready'}
      .messages=${messages}
      .referenceElement=${assistant.settings.referenceElement}
      .voiceInputEnabled=${voiceInputEnabled}
    >
      <slot name="entry-actions-start" slot="entry-actions-start"></slot>
      <slot name="entry-actions-end" slot="entry-actions-end"></slot>
    </arcgis-assistant-chat-entry>
  </slot>`;
}
