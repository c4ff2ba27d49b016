import { css } from 'lit';

export const styles = css`
  details,
  dl,
  figure {
    margin: 0.75em 0 0;
  }
  :host > :first-child > :first-child > :first-child,
  :is(td, th, dd) > :first-child {
    margin-top: 0;
  }
  details {
    padding: 6px 12px;
    border: 1px solid var(--_line);
    border-radius: var(--_corner);
  }
  summary {
    cursor: pointer;
  }
  summary,
  caption,
  dt {
    font-weight: 600;
  }
  summary > * {
    display: inline;
  }
  caption {
    padding: 7px 12px;
    text-align: start;
  }
  dd {
    margin-inline-start: 1.6em;
  }
  :is(tbody, tfoot) > tr > * {
    border-top: 1px solid var(--_line);
  }
  tbody:first-child > :first-child > * {
    border-top: 0;
  }
`;
