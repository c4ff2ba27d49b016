import { css } from 'lit';

export const styles = css`
  #completions {
    margin: 0;
    list-style: none;
    position: absolute;
    z-index: 3;
    inset: auto 0 calc(100% + 6px);
    max-height: min(18em, 40vh);
    padding: 4px;
    overflow-y: auto;
    overscroll-behavior: contain;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: 0 6px 24px #0002;
  }
  [role='option'] {
    display: grid;
    justify-items: start;
    padding: 6px 10px;
    border-radius: calc(var(--_radius) * 0.7);
    font-size: 0.93em;
    cursor: pointer;
  }
  [role='option'] > * {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  [role='option'] b {
    font-weight: 600;
  }
  [role='option'] span {
    color: var(--_muted);
    font-size: 0.93em;
  }
  [role='option']:hover {
    background: var(--_surface);
  }
  [role='option'][aria-selected='true'] {
    background: color-mix(in srgb, var(--_accent) 12%, var(--_background));
    /* Visible in forced-colors mode, which removes backgrounds. */
    outline: 2px solid transparent;
  }
`;
