import { css } from 'lit';

export const styles = css`
  :host {
    display: block;
    position: relative;
  }
  .entry {
    border: 1px solid color-mix(in srgb, var(--_muted) 45%, var(--_border));
    border-radius: calc(var(--_radius) * 1.3);
    background: var(--_background);
  }
  .entry:has(textarea:focus),
  .dropping {
    border-color: var(--_accent);
    outline: 1px solid var(--_accent);
  }
  .dropping {
    outline: 2px dashed var(--_accent);
    background: var(--_surface);
  }
  .error {
    border-color: var(--_danger);
  }
  .load-error {
    display: flex;
    align-items: start;
    gap: 8px;
    padding: 10px 14px 0;
    font-size: 0.9em;
  }
  .load-error div {
    flex: 1;
  }
  .load-error p {
    margin: 0;
  }
  .text {
    display: grid;
  }
  /* A hidden copy of the text gives the field its height, at any width. */
  .text::after {
    content: attr(data-text) ' ';
    visibility: hidden;
    white-space: pre-wrap;
    overflow: hidden;
  }
  .text::after,
  textarea {
    grid-area: 1 / 1;
    min-width: 0;
    max-height: var(--arcgis-assistant-entry-max-height, min(13em, 30vh));
    margin: 10px 0 2px;
    padding: 0 14px;
    overflow-wrap: anywhere;
  }
  textarea,
  textarea:focus-visible {
    border: 0;
    outline: 0;
    background: none;
    resize: none;
  }
  ::placeholder {
    color: var(--_muted);
  }
  .actions {
    display: flex;
    align-items: center;
    gap: 2px;
    padding: 4px 7px 7px;
  }
  .spacer {
    flex: 1;
  }
  button.primary {
    margin-inline-start: 4px;
    border-radius: 50%;
  }
  [part='stop-button'] svg {
    fill: currentColor;
  }
  /* One row on a phone in landscape, which leaves the height to the transcript. */
  @media (max-height: 480px) {
    .entry {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      align-items: end;
    }
    .entry > :not(.text, .actions) {
      grid-column: 1 / -1;
    }
    .text::after,
    textarea {
      margin-block: 9px;
    }
    .actions {
      padding: 4px;
    }
  }
  /* iOS zooms the page in on a field with smaller text. */
  @media (pointer: coarse) {
    .text {
      font-size: max(1em, 16px);
    }
  }
`;
