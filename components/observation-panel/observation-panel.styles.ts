import { css } from 'lit';

export const styles = css`
  :host {
    display: block;
    height: 100%;
  }
  :host([hidden]) {
    display: none;
  }
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
    border-radius: inherit;
    background: var(--_background);
    color: var(--_text);
    font-size: 0.9em;
    container-type: inline-size;
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 2px;
    min-height: 52px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--_border);
  }
  h2 {
    flex: 1;
    margin: 0 4px;
    font-size: 1.17em;
    font-weight: 600;
  }
  .turns {
    flex: 1;
    overflow-y: auto;
    scrollbar-width: thin;
  }
  .none {
    margin: 32px 16px;
    color: var(--_muted);
    text-align: center;
  }
  ol {
    margin: 0;
    padding: 0 8px 10px;
    list-style: none;
  }
  .turn {
    border-bottom: 1px solid var(--_border);
  }
  summary,
  .row {
    display: grid;
    grid-template-columns: 14px minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 0 8px;
    padding: 5px 8px;
    border-radius: calc(var(--_radius) * 0.5);
    outline-offset: -2px;
  }
  summary {
    cursor: pointer;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary:hover {
    background: var(--_surface);
  }
  summary::before,
  .row::before {
    content: '';
    justify-self: center;
    width: 6px;
    height: 6px;
    translate: 0 -2px;
  }
  summary::before {
    border: solid var(--_muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: -45deg;
  }
  summary:dir(rtl)::before {
    rotate: 135deg;
  }
  [open] > summary::before {
    rotate: 45deg;
  }
  .turn > summary {
    padding: 10px 16px;
    border-radius: 0;
  }
  .title {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .turn > summary .title,
  .kind {
    font-weight: 600;
  }
  .kind {
    margin-inline-end: 4px;
  }
  .note,
  .time {
    color: var(--_muted);
    font-size: 0.92em;
    font-variant-numeric: tabular-nums;
  }
  :is(summary, .row) > .note,
  .span {
    grid-column: 2 / -1;
  }
  .note {
    display: flex;
    flex-wrap: wrap;
    gap: 0 10px;
  }
  .note .failed,
  .problem .kind {
    color: var(--_danger);
    font-weight: 600;
  }
  .span {
    width: 100%;
    height: 4px;
    margin: 3px 0 2px;
    border-radius: 2px;
    background: var(--_surface);
    fill: var(--_muted);
  }
  .span:dir(rtl) {
    scale: -1 1;
  }
  .model .span {
    fill: var(--_accent);
  }
  .tool .span {
    fill: var(--_success);
  }
  .details {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    margin-block: 2px 8px;
    margin-inline: 30px 8px;
  }
  .details summary {
    margin-inline-start: -4px;
    padding: 3px 0;
    color: var(--_muted);
    font-weight: 500;
  }
  .details p {
    margin: 0;
    overflow-wrap: anywhere;
  }
  pre {
    max-height: 22em;
    margin: 0;
    padding: 8px 10px;
    overflow-y: auto;
    border-radius: calc(var(--_radius) * 0.5);
    background: var(--_surface);
    font: 0.9em / 1.5 var(--_code-font);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    outline-offset: -2px;
    scrollbar-width: thin;
  }
  @container (min-width: 620px) {
    li > details > summary,
    .row {
      grid-template-columns: 14px minmax(0, 1fr) 40% 5em;
    }
    li .span {
      grid-area: 1 / 3;
      align-self: center;
      height: 8px;
    }
    li .time {
      grid-area: 1 / 4;
      text-align: end;
    }
  }
`;
