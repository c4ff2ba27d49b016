import { html, nothing, type LitElement } from 'lit';
import type { Assistant } from '../../src/composition/assistant.js';
import type { AssistantEvent } from '../../src/conversation/events.js';
import { emitEvent } from '../internal/emit-event.js';
import { restoreFocus } from '../internal/focus.js';
import '../suggested-prompts/suggested-prompts.js';

interface PromptHost extends LitElement {
  assistant: Pick<Assistant, 'busy' | 'messages'>;
  suggestedPrompts?: string[];
  keepSuggestedPrompts: boolean;
}

/** Renders the suggested prompts until a message is sent, and submits the one that the user selects. */
export class PromptController {
  readonly #host;
  readonly #submitPrompt;
  #isDismissed = false;

  /** `submitPrompt` returns a falsy value if the message was not sent. */
  constructor(host: PromptHost, submitPrompt: (prompt: string) => unknown) {
    this.#host = host;
    this.#submitPrompt = submitPrompt;
  }

  /** Shows the prompts again after `suggestedPrompts` was assigned. */
  handlePromptsChange(previousPrompts: unknown): void {
    // A framework assigns an equal array on each render that a running turn causes.
    const isEqual = String(previousPrompts) === String(this.#host.suggestedPrompts);
    if (!isEqual || !this.#host.assistant.busy) this.#isDismissed = false;
  }

  handleEvent({ type }: AssistantEvent): void {
    if (type === 'turn-start' || type === 'turn-resume') this.#isDismissed = true;
    if (type === 'conversation-opened')
      this.#isDismissed = this.#host.assistant.messages.some(({ role }) => role === 'user');
  }

  /** Emits the event of a built-in or slotted prompt list again, with the host as its target. */
  readonly handleSelect = (event: CustomEvent<{ prompt: string }>): void => {
    event.stopPropagation();
    if (event.defaultPrevented || !emitEvent(this.#host, event.type, event.detail)) return;
    if (this.#submitPrompt(event.detail.prompt)) restoreFocus(this.#host);
  };

  render(preload: () => void) {
    const { suggestedPrompts, keepSuggestedPrompts } = this.#host;
    if (!suggestedPrompts?.length || (this.#isDismissed && !keepSuggestedPrompts)) return nothing;
    return html`<arcgis-assistant-suggested-prompts
      exportparts="suggested-prompt"
      .prompts=${suggestedPrompts}
      @pointerover=${preload}
      @focusin=${preload}
    ></arcgis-assistant-suggested-prompts>`;
  }
}
