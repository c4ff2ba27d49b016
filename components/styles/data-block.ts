import { css } from 'lit';

/** The frame and header of a block that shows query data. */
export const dataBlockStyles = css`
  :host {
    display: block;
  }
  .frame {
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    overflow: hidden;
  }
  .head {
    display: flex;
    justify-content: space-between;
    gap: 12px;
    padding: 8px 12px;
    background: var(--_surface);
    font-size: 0.87em;
  }
  #title {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .count {
    flex: none;
    color: var(--_muted);
    font-variant-numeric: tabular-nums;
  }
`;
