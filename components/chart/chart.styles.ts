import { css } from 'lit';

export const styles = css`
  :host {
    display: block;
  }
  figure {
    margin: 0;
    padding: 12px 14px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  figcaption {
    margin-bottom: 8px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  p {
    margin: 0;
    color: var(--_muted);
  }
  .rows {
    position: relative;
    /* Fits 15 rows of two lines each without scrolling. */
    max-height: 44em;
    overflow: auto;
    scrollbar-width: thin;
  }
  table {
    width: 100%;
    border-spacing: 0;
    font-size: 0.9em;
    line-height: 1.25;
  }
  th,
  td {
    padding: 4px 0;
  }
  th {
    min-width: 5em;
    max-width: 10em;
    font-weight: 400;
    text-align: start;
    overflow-wrap: break-word;
  }
  .value {
    width: 1%;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    text-align: end;
    white-space: nowrap;
  }
  .bar {
    width: 50%;
    min-width: 2em;
    padding-inline: 10px;
  }
  svg {
    display: block;
    width: 100%;
    overflow: visible;
    fill: var(--_accent);
  }
  .bar svg {
    height: 16px;
  }
  .bar svg:dir(rtl) {
    scale: -1 1;
  }
  .line {
    display: grid;
    grid-template: 150px auto / auto minmax(0, 1fr);
    gap: 8px;
    padding: 10px 4px 0 0;
    color: var(--_muted);
    font-size: 0.8em;
    font-variant-numeric: tabular-nums;
  }
  .line > svg {
    height: 100%;
  }
  .ticks,
  .labels {
    display: flex;
    justify-content: space-between;
  }
  .ticks {
    flex-direction: column;
    line-height: 0;
    text-align: end;
  }
  .labels {
    grid-column: 2;
    gap: 8px;
  }
  .labels span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  line {
    stroke: var(--_border);
  }
  path {
    fill: none;
    stroke: var(--_accent);
    stroke-width: 2;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  circle {
    stroke: var(--_background);
    stroke-width: 1.5;
  }
  summary {
    width: fit-content;
    margin-top: 6px;
    padding-block: 3px;
    color: var(--_muted);
    font-size: 0.85em;
    cursor: pointer;
  }
  @media (forced-colors: active) {
    svg {
      --_accent: CanvasText;
    }
  }
`;
