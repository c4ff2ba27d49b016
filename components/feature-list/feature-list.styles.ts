import { css } from 'lit';

export const styles = css`
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .row,
  .more {
    display: flex;
    gap: 10px;
    align-items: center;
    width: 100%;
    padding: 6px 12px;
    border: 0;
    border-top: 1px solid var(--_border);
    border-radius: 0;
    outline-offset: -2px;
    font-size: 0.93em;
    text-align: start;
  }
  .row {
    justify-content: start;
    font-weight: 400;
  }
  .row > span {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .row svg {
    color: var(--_muted);
  }
  .row[aria-pressed='true'] {
    background: var(--_surface);
    font-weight: 600;
  }
  .row[aria-pressed='true'] svg {
    color: var(--_accent);
    stroke-width: 2.6;
  }
  small {
    display: block;
    color: var(--_muted);
    font-size: 0.9em;
    font-weight: 400;
    line-height: 1.3;
  }
  .more {
    color: var(--_accent);
  }
`;
