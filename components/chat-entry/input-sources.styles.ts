import { css } from 'lit';

export const styles = css`
  .attachments {
    margin: 0;
    list-style: none;
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    max-height: min(9.5em, 25vh);
    padding: 8px 8px 0;
    overflow-y: auto;
  }
  .attachments li {
    display: flex;
    align-items: center;
    gap: 6px;
    max-width: min(100%, 15em);
    padding: 3px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.8);
    background: var(--_surface);
    font-size: 0.87em;
  }
  .attachments li > svg {
    margin: 6px 0 6px;
    margin-inline-start: 6px;
    color: var(--_accent);
  }
  .name {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  canvas {
    flex: none;
    width: 30px;
    height: 30px;
    border-radius: calc(var(--_radius) * 0.5);
  }
  :is(.attachments, .input-errors) button.icon {
    width: 26px;
    min-height: 26px;
  }
  :is(.attachments, .input-errors) button svg {
    width: 14px;
  }
  .input-errors {
    display: flex;
    align-items: start;
    gap: 4px;
    margin: 8px 8px 0;
    padding: 4px;
    border-radius: calc(var(--_radius) * 0.8);
    background: color-mix(in srgb, var(--_danger) 9%, var(--_background));
    color: var(--_danger);
    font-size: 0.87em;
  }
  .input-errors div {
    flex: 1;
    min-width: 0;
  }
  .input-errors p {
    margin: 3px 6px;
    overflow-wrap: anywhere;
  }
  button.icon[aria-pressed='true']:not(.primary) {
    border-color: currentColor;
    color: var(--_danger);
    animation: listen 1s alternate infinite;
  }
  @keyframes listen {
    to {
      box-shadow: 0 0 0 4px color-mix(in srgb, currentColor 20%, transparent);
    }
  }
`;
