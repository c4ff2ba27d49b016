import { css } from 'lit';

export const styles = css`
  :host {
    display: grid;
    gap: 8px;
  }
  label[for],
  p {
    margin: 0;
    color: var(--_muted);
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }
  .selected p {
    color: inherit;
    font-weight: 500;
  }
  .line {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
  #search {
    flex: 1;
    width: 0;
    min-height: 34px;
    padding: 4px 10px;
    border: 1px solid var(--_muted);
    border-radius: calc(var(--_radius) * 0.7);
    background: var(--_background);
  }
  [role='radiogroup'] label {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 28px;
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }
  [type='radio'] {
    flex: none;
    margin: 0;
    accent-color: var(--_accent);
  }
`;
