import { css } from 'lit';

export const styles = css`
  :host {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  .card {
    display: flex;
    flex-direction: column;
    min-height: 0;
    border: 1px solid color-mix(in srgb, var(--_accent) 55%, var(--_border));
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: 0 2px 12px #0001;
  }
  .card:focus-visible {
    outline-offset: -1px;
  }
  .head {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    min-height: 42px;
    padding-block: 6px 2px;
    padding-inline: 14px 6px;
  }
  .head > svg {
    color: var(--_accent);
  }
  #heading {
    flex: 1;
    font-size: 0.93em;
    font-weight: 600;
  }
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    position: relative;
    padding: 2px 14px 10px;
    overflow-y: auto;
    scrollbar-width: thin;
    scroll-padding-bottom: 40px;
    outline-offset: -2px;
  }
  /* The sentinel of OverflowController. The margin cancels the grid gap before it. */
  .end {
    height: 1px;
    margin-top: -13px;
  }
  .more {
    display: flex;
    flex: none;
    align-items: end;
    justify-content: center;
    position: relative;
    height: 44px;
    margin: -44px 2px 0;
    padding-bottom: 4px;
    border-bottom: 1px solid var(--_border);
    background: linear-gradient(transparent, var(--_background) 80%);
    pointer-events: none;
  }
  .more span {
    display: flex;
    align-items: center;
    gap: 2px;
    padding-block: 2px;
    padding-inline: 6px 12px;
    border: 1px solid var(--_accent);
    border-radius: 1em;
    background: var(--_background);
    color: var(--_accent);
    font-size: 0.87em;
    font-weight: 600;
    cursor: pointer;
    user-select: none;
    pointer-events: auto;
  }
  .call {
    display: grid;
    gap: 6px;
    padding: 8px 12px;
    border-radius: calc(var(--_radius) * 0.6);
    background: var(--_surface);
    font-size: 0.9em;
  }
  .call span {
    color: var(--_muted);
  }
  .call dl {
    padding-top: 6px;
    border-top: 1px solid var(--_border);
  }
  textarea {
    min-height: 4em;
  }
  .options {
    display: grid;
    gap: 6px;
  }
  .options .checkable {
    padding: 6px 12px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.6);
  }
  .options .checkable:hover {
    background: var(--_surface);
  }
  .options .checkable:has(:checked) {
    border-color: var(--_accent);
    background: color-mix(in srgb, var(--_accent) 8%, var(--_background));
  }
  .alert {
    flex: none;
    margin: 6px 14px 4px;
  }
  .actions {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
    padding: 6px 14px 12px;
  }
  .actions:not(:has(button)) {
    padding: 2px;
  }
  .actions button {
    min-width: 5.5em;
  }
  /* In a short transcript the heading shares a row with the buttons, which leaves more height for the body. */
  @container (max-height: 300px) {
    .card {
      display: grid;
      grid-template: minmax(2.5em, 1fr) auto auto auto / minmax(0, 1fr) auto;
    }
    .body,
    .more,
    .alert {
      grid-column: 1 / -1;
    }
    .body {
      padding-top: 8px;
    }
    .more {
      justify-content: end;
      padding-inline: 12px;
      background: none;
    }
    .head {
      grid-area: 4 / 1;
      padding-block: 0;
    }
    .actions {
      grid-area: 4 / 2;
      padding-block: 6px;
      padding-inline: 0 8px;
    }
  }
  @container (max-height: 300px) and (max-width: 440px) {
    #heading {
      display: none;
    }
  }
`;
