import { css } from 'lit';

export default css`
  :host {
    display: flex;
    flex-direction: column;
    align-items: end;
    padding-top: 12px;
  }
  .bubble {
    max-width: 88%;
    padding: 8px 14px;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 1.5);
    background: color-mix(in srgb, var(--_accent) 9%, var(--_surface));
    white-space: pre-wrap;
  }

  .actions button.icon {
    width: 28px;
    min-height: 26px;
  }
  #edit {
    display: flex;
  }
  @media (hover: hover) {
    :host(:not(:hover, :focus-within)) .actions > :not(.versions) {
      opacity: 0;
    }
  }
  .files {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    align-items: end;
    gap: 6px;
    max-width: 88%;
    margin-bottom: 6px;
  }
  .files > * {
    max-width: 100%;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  .files canvas {
    min-width: 48px;
    height: 96px;
    object-fit: cover;
  }
  .files span {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 6px 10px;
    font-size: 0.87em;
    overflow-wrap: anywhere;
  }
`;
