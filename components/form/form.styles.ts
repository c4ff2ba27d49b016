import { css } from 'lit';

export const styles = css`
  :host,
  .fields {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  .field {
    min-width: 0;
  }
  .name {
    display: block;
    margin-bottom: 4px;
    padding: 0;
    font-size: 0.9em;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .checkable .name {
    margin: 0;
  }
  small,
  .hint {
    color: var(--_muted);
    font-size: 0.87em;
    font-weight: 400;
  }
  .hint.rejection {
    color: var(--_danger);
  }
  .hint {
    width: fit-content;
    margin: -3px 0 5px;
    overflow-wrap: anywhere;
  }
  .checkable + .hint {
    margin-block: -3px 0;
    margin-inline-start: 27px;
  }
  .nested {
    padding-inline-start: 12px;
    border-inline-start: 2px solid var(--_border);
  }
  .rows {
    gap: 6px;
  }
  .row {
    display: flex;
    align-items: start;
    gap: 4px;
  }
  .row > :first-child {
    flex: 1;
  }
  .row > button {
    margin-top: 2px;
  }
  button.add {
    justify-self: start;
    min-height: 30px;
    padding-inline: 6px 10px;
    font-size: 0.87em;
  }
  textarea {
    min-height: 4.5em;
  }
  textarea.json {
    font: 0.87em / 1.5 var(--_code-font);
  }
`;
