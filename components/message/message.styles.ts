import { css } from 'lit';

export default css`
  .message {
    display: flex;
    gap: 10px;
    padding-bottom: 6px;
  }
  .avatar {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    border-radius: 50%;
    background: color-mix(in srgb, var(--_accent) 12%, transparent);
    color: var(--_accent);
  }
  .column {
    flex: 1;
    min-width: 0;
  }
  .blocks {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
  .actions {
    margin-top: 6px;
    margin-inline-start: -7px;
  }
  #regenerate {
    display: flex;
  }
  button.undo {
    min-height: 28px;
    margin-inline-start: 7px;
    padding: 0 10px;
    border-radius: 14px;
    color: var(--_text);
    font-size: 1em;
  }
  button.undo[aria-disabled='true'] {
    border-color: transparent;
    background: none;
    color: var(--_muted);
  }
  .stopped {
    display: flex;
    align-items: center;
    gap: 4px;
    margin-top: 6px;
    color: var(--_muted);
    font-size: 0.9em;
  }
  .stopped button {
    min-height: 28px;
    margin-inline-start: 8px;
    padding-block: 0;
    color: var(--_text);
  }
  .error {
    display: flex;
    gap: 10px;
    margin-top: 8px;
    padding: 10px 12px;
    border: 1px solid color-mix(in srgb, var(--_danger) 35%, transparent);
    border-radius: var(--_radius);
    background: color-mix(in srgb, var(--_danger) 7%, transparent);
    font-size: 0.93em;
  }
  .error > svg {
    margin-top: 2px;
    color: var(--_danger);
  }
  .error strong {
    font-weight: 600;
  }
  .error button {
    margin-block: 8px 2px;
  }
  .error > div {
    min-width: 0;
  }
  .warnings {
    display: flex;
    gap: 8px;
    margin-top: 10px;
    padding: 8px 12px;
    border: 1px solid color-mix(in srgb, var(--_warning) 45%, transparent);
    border-radius: var(--_radius);
    background: color-mix(in srgb, var(--_warning) 9%, transparent);
    font-size: 0.9em;
    --_warning: var(--arcgis-assistant-warning, light-dark(#9a6700, #e3b341));
  }
  .warnings > svg {
    margin-top: 1px;
    color: var(--_warning);
  }
  .warnings ul {
    display: grid;
    gap: 4px;
    margin: 0;
    padding: 0;
    list-style: none;
    overflow-wrap: anywhere;
  }
  .log {
    margin: 4px 0;
    padding: 8px 12px;
    border-radius: var(--_radius);
    background: var(--_surface);
    font: 0.8em / 1.7 var(--_code-font);
    list-style: none;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
`;
