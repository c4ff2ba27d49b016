import { css } from 'lit';

export const styles = css`
  :host {
    display: block;
  }
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 12px 14px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  p {
    margin: 0;
  }
  .lead {
    display: flex;
    gap: 8px;
    outline: 0;
  }
  .lead svg {
    margin-top: 0.15em;
    color: var(--_accent);
  }
  .saved .lead svg {
    color: var(--_success);
  }
  .dismissed {
    padding: 0;
    border: 0;
    color: var(--_muted);
    font-size: 0.9em;
  }
  .source {
    color: var(--_muted);
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  label {
    font-size: 0.9em;
    font-weight: 600;
  }
  label input {
    margin-top: 4px;
    font-size: 1.1em;
    font-weight: 400;
  }
  details {
    font-size: 0.9em;
  }
  summary {
    width: fit-content;
    padding-block: 2px;
    color: var(--_muted);
    cursor: pointer;
  }
  ol {
    display: grid;
    gap: 8px;
    margin: 6px 0;
    padding: 10px 12px;
    padding-inline-start: 30px;
    border-radius: calc(var(--_radius) * 0.6);
    background: var(--_surface);
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
  }
  .actions > button.icon {
    margin-inline-end: auto;
    margin-inline-start: -6px;
  }
  .saved .actions {
    justify-content: start;
  }
`;
