import { css } from 'lit';

export const styles = css`
  .head {
    border-bottom: 1px solid var(--_border);
  }
  .notice {
    margin: 0;
    padding: 10px 12px;
    color: var(--_muted);
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 24px;
    margin: 0;
    padding: 10px 12px;
  }
  dt {
    color: var(--_muted);
    font-size: 0.87em;
  }
  dd {
    margin: 0;
    font-size: 1.35em;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .unit {
    color: var(--_muted);
    font-weight: 400;
  }
  arcgis-assistant-chart::part(chart) {
    border: 0;
  }
  .scroller {
    position: relative;
    overflow-x: auto;
    outline-offset: -2px;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.9em;
  }
  th {
    padding: 0;
    text-align: start;
  }
  th button {
    display: block;
    width: 100%;
    padding: 6px 12px;
    border: 0;
    border-radius: 0;
    outline-offset: -2px;
    font-weight: 600;
    text-align: inherit;
  }
  th[aria-sort='ascending'] button::after {
    content: '\\00a0↑';
  }
  th[aria-sort='descending'] button::after {
    content: '\\00a0↓';
  }
  td {
    padding: 5px 12px;
    border-top: 1px solid var(--_border);
  }
  .number {
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
  td.number,
  td.date {
    white-space: nowrap;
  }
  td.locate {
    width: 0;
    padding-block: 0;
    padding-inline: 4px 0;
  }
  tr:has(.locate button) {
    cursor: pointer;
  }
  tr:has(.locate button):hover,
  tr.selected {
    background: var(--_surface);
  }
  tr.selected svg {
    color: var(--_accent);
    stroke-width: 2.6;
  }
  .footer {
    display: flex;
    gap: 4px;
    align-items: center;
    padding: 2px 4px;
    border-top: 1px solid var(--_border);
    color: var(--_muted);
    font-size: 0.87em;
  }
  .footer button {
    border: 0;
    color: inherit;
  }
  .footer [aria-disabled='true'] {
    opacity: 0.4;
    cursor: default;
  }
  .range {
    margin-inline-start: auto;
    font-variant-numeric: tabular-nums;
  }
  .footer svg:dir(rtl) {
    scale: -1 1;
  }
  pre {
    margin: 0;
    padding: 8px 12px;
    background: var(--_surface);
    font-size: 0.85em;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
`;
