import { css } from 'lit';

export default css`
  :host {
    display: block;
  }
  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
  .actions,
  .versions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    color: var(--_muted);
    font-size: 0.87em;
  }
  .actions svg.icon {
    width: 17px;
    height: 17px;
  }
  .versions {
    font-variant-numeric: tabular-nums;
  }
  .versions:dir(rtl) svg {
    scale: -1 1;
  }
`;
