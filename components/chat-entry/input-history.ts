import type { ChatMessage } from '../../src/conversation/types.js';

export interface InputHistoryHost {
  assistant?: { messages: Iterable<ChatMessage> };
  messages?: Iterable<ChatMessage>;
  field: HTMLTextAreaElement;
  inputValue: string;
}

/** Recalls earlier user messages with the arrow keys. It never replaces text that the user typed. */
export class InputHistory {
  readonly #host;
  /** An index into `#getEntries()`. */
  #entryIndex = 0;

  constructor(host: InputHistoryHost) {
    this.#host = host;
  }

  /** Returns true if it handled the event. */
  handleKeyDown({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const isUp = key === 'ArrowUp';
    if ((!isUp && key !== 'ArrowDown') || shiftKey || altKey || ctrlKey || metaKey) return false;
    const { field } = this.#host;
    const { value, selectionStart, selectionEnd } = field;
    if (!value) this.#entryIndex = 0;

    // Within multi-line text, the arrow keys move the caret.
    const textBeyondCaret = isUp ? value.slice(0, selectionStart) : value.slice(selectionEnd);
    if (textBeyondCaret.includes('\n')) return false;

    const entries = this.#getEntries();
    const nextIndex = this.#entryIndex + (isUp ? 1 : -1);
    const nextEntry = entries[nextIndex];
    if (value !== entries[this.#entryIndex] || nextEntry === undefined) return false;
    this.#entryIndex = nextIndex;
    field.value = nextEntry;
    this.#host.inputValue = nextEntry;
    return true;
  }

  /** The empty string, then the distinct user messages, newest first. */
  #getEntries() {
    const messages = [...(this.#host.messages ?? this.#host.assistant?.messages ?? [])];
    const texts = messages
      .filter((message) => message.role === 'user')
      .map(({ content }) => content.replace(/\r\n?/g, '\n'));
    return [...new Set(['', ...texts.reverse()])];
  }
}
