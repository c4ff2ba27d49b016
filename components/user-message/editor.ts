import { css, html } from 'lit';
import { isComposing } from '../internal/keyboard.js';
import { buttonRowStyles } from '../message/button-row.styles.js';

export const styles = css`
  ${buttonRowStyles}
  .editor {
    align-self: stretch;
    margin-bottom: 8px;
    padding: 10px 12px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.5);
    background: var(--_surface);
  }
  .editor:has(textarea:focus) {
    outline: 2px solid var(--_accent);
    outline-offset: -1px;
  }
  textarea {
    display: block;
    width: 100%;
    max-height: 13em;
    border: 0;
    background: none;
    resize: none;
    field-sizing: content;
  }
  textarea:focus {
    outline: none;
  }
`;

interface EditorOptions {
  text: string;
  labels: { field: string; cancel: string; submit: string };
  /** Makes the field read-only and hides the buttons. */
  isLocked: boolean;
  onCancel: () => void;
  onSubmit: () => void;
}

/** Renders the inline editor of a user message. Enter submits, and Escape cancels. */
export function renderEditor({ text, labels, isLocked, onCancel, onSubmit }: EditorOptions) {
  const handleKeyDown = (event: KeyboardEvent) => {
    if (isComposing(event)) return;
    if (event.key === 'Escape') {
      event.preventDefault();
      onCancel();
    } else if (event.key === 'Enter' && !event.shiftKey) {
      event.preventDefault();
      onSubmit();
    }
  };
  return html`<div class="editor">
    <textarea
      dir="auto"
      aria-label=${labels.field}
      .value=${text}
      ?readonly=${isLocked}
      @keydown=${handleKeyDown}
    ></textarea>
    <div class="buttons" ?hidden=${isLocked}>
      <button @click=${onCancel}>${labels.cancel}</button>
      <button class="primary" @click=${onSubmit}>${labels.submit}</button>
    </div>
  </div>`;
}
