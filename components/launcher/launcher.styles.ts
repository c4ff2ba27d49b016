import { css } from 'lit';

export default css`
  :host([floating]) {
    position: fixed;
    z-index: 1000;
    inset-block-end: 20px;
    inset-inline-end: 20px;
    height: auto;
    min-height: 0;
  }
  :host([floating][open]) {
    width: var(--arcgis-assistant-floating-width, 400px);
    height: var(--arcgis-assistant-floating-height, 640px);
    max-height: calc(100% - 40px);
    border-radius: calc(var(--_radius) * 1.4);
  }
  :host([floating]:not([open])) .panel {
    display: none;
  }
  :host([floating]) .panel,
  button.launcher {
    box-shadow: 0 8px 32px #0004;
  }
  :host([floating]) .panel {
    border: 1px solid var(--_border);
  }
  button.launcher {
    width: 56px;
    height: 56px;
    border-radius: 50%;
  }
  .launcher svg.icon {
    scale: 1.5;
  }
  button.has-interrupt::after {
    content: '';
    position: absolute;
    top: 0;
    inset-inline-end: 0;
    padding: 6px;
    border: 2px solid var(--_background);
    border-radius: 50%;
    background: var(--_danger);
  }
  @media (max-width: 520px) {
    :host([floating][open]) {
      inset: auto 0 0;
      width: auto;
      height: 85dvh;
      max-height: none;
      border-end-start-radius: 0;
      border-end-end-radius: 0;
    }
    /* During a map-pick interrupt, the center of the map stays visible above the panel. */
    :host([floating][open][data-picking]) {
      height: 48dvh;
    }
    :host([floating][data-picking]) .footer {
      padding-block: 0;
    }
    :host([floating][data-picking]) .header,
    :host([floating][data-picking]) [name='chat-entry']:not(:focus-within) {
      display: none;
    }
  }
`;
