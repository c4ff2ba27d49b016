import { css } from 'lit';

export default css`
  :host {
    display: block;
    color: var(--_muted);
    font-size: 0.85em;
  }
  .line {
    position: relative;
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 28px;
    border-radius: 6px;
    white-space: nowrap;
  }
  summary {
    cursor: pointer;
    list-style: none;
  }
  summary:hover {
    color: var(--_text);
  }
  b,
  .ellipsis {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  b {
    flex: none;
    max-width: 70%;
    font-weight: 600;
  }
  svg.icon {
    display: block;
    width: 16px;
    height: 16px;
  }
  summary > svg:last-child {
    margin-inline-start: -4px;
    transition: rotate 0.15s;
  }
  details:not([open]) > summary:dir(rtl) > svg:last-child {
    rotate: 180deg;
  }
  [open] > summary > svg:last-child {
    rotate: 90deg;
  }
  p {
    margin: 0 0 6px;
    overflow-wrap: anywhere;
  }
  .failed,
  .unknown {
    color: var(--_danger);
  }
`;
