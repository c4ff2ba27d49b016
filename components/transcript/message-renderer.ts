import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { forkAt } from '../../src/conversation/branches.js';
import type { Conversation } from '../../src/conversation/types.js';
import { getMessageSlotName } from '../internal/slot-names.js';
import type { Translate } from '../internal/localize.js';
import { renderBlocks, getMessageMarkdown } from '../message/blocks.js';
import '../message/message.js';
import '../user-message/user-message.js';
import type { MessageOptions } from './host.js';
import type { MessageRenderer } from './message-list-controller.js';
import type labels from './transcript.labels.js';

const sharedParts = 'message-actions, icon-button';

/**
 * Creates the templates of a message: in full, with the app's slots, and as plain text.
 * `options` is read on each render. `onError` receives failed actions and module loads.
 */
export function createMessageRenderer(
  getConversation: () => Conversation,
  options: MessageOptions,
  t: Translate<keyof typeof labels>,
  onError: (error: unknown) => void,
): MessageRenderer {
  const getAuthorLabel = (role: string) =>
    t(role === 'user' ? 'transcriptYou' : 'transcriptAssistant');
  const handleError = (event: CustomEvent<Error>) => {
    // An app's element in a block can fire an event of the same name.
    const isFromText = (event.target as Element).localName === 'arcgis-assistant-message-text';
    if (event.target !== event.currentTarget && !isFromText) return;
    event.stopPropagation();
    onError(event.detail);
  };

  return {
    renderPlain(message) {
      const text = message.content || (message.role === 'user' ? '' : getMessageMarkdown(message));
      // prettier-ignore
      return html`<article class="plain" aria-label=${getAuthorLabel(message.role)}>${text}</article>`;
    },

    // Not keyed by id: another version of a message reuses the element, which preserves focus.
    renderFull(message, index) {
      const conversation = getConversation();
      const { messages } = conversation;
      const fork = forkAt(conversation, index);
      if (message.role === 'user') {
        return html`<arcgis-assistant-user-message
          role="article"
          aria-label=${getAuthorLabel(message.role)}
          exportparts="user-message, attachment, ${sharedParts}"
          editable
          .message=${message}
          .fork=${fork}
          .copyEnabled=${options.copyEnabled}
          @arcgisError=${handleError}
        ></arcgis-assistant-user-message>`;
      }
      const slotName = getMessageSlotName(message);
      return html`<arcgis-assistant-message
        role="article"
        aria-label=${getAuthorLabel(message.role)}
        exportparts="message, avatar, activity, tool-call, warnings, error, ${sharedParts}"
        .message=${message}
        .fork=${fork}
        .canRetry=${index === messages.length - 1}
        .canRegenerate=${messages[index - 1]?.role === 'user'}
        .copyEnabled=${options.copyEnabled}
        .feedbackEnabled=${options.feedbackEnabled}
        .logEnabled=${options.logEnabled}
        .readAloudEnabled=${options.readAloudEnabled}
        .assistantAvatarEnabled=${options.assistantAvatarEnabled}
        @arcgisError=${handleError}
      >
        ${keyed(slotName, html`<slot slot="body" name=${slotName}>${renderBlocks(message, options, onError)}</slot>`)}
      </arcgis-assistant-message>`;
    },
  };
}
