import { css } from 'lit';

export default css`
  :host {
    display: flex;
    position: relative;
    box-sizing: border-box;
    height: 100%;
    min-height: 240px;
    min-width: 0;
    --_gutter: max(16px, (100% - var(--arcgis-assistant-content-width, 760px)) / 2);
  }
  :host([hidden]) {
    display: none;
  }
  .panel,
  .body,
  .chat {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    position: relative;
  }
  .panel {
    overflow: clip;
    border-radius: inherit;
    background: var(--_background);
    color: var(--_text);
    text-align: start;
  }
  h2,
  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
  .header {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  .header:not(.collapsed) {
    min-height: 52px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--_border);
  }
  .titles {
    flex: 1;
    padding-inline: 4px;
    line-height: 1.35;
  }
  h2 {
    font-size: 1.05em;
    font-weight: 600;
  }
  .titles p {
    color: var(--_muted);
    font-size: 0.85em;
  }
  .scroller {
    flex: 1;
    min-height: 0;
    position: relative;
    /* The intrinsic size applies only when the container has no definite size. */
    container-type: size;
    contain-intrinsic-size: 360px 420px;
    overflow: hidden auto;
    overscroll-behavior: contain;
    scrollbar-width: thin;
    outline-offset: -2px;
  }
  .content {
    min-height: 100%;
    padding: 12px var(--_gutter);
  }
  .empty {
    display: flex;
    flex-direction: column;
    justify-content: center;
    --_prompts-align: center;
  }
  .welcome {
    padding: 12px 8px 16px;
    text-align: center;
    text-wrap: balance;
    font-size: 1.07em;
  }
  .welcome p {
    max-width: 28em;
    margin: auto;
    white-space: pre-line;
  }
  .welcome svg.icon {
    display: block;
    width: 48px;
    height: 48px;
    margin: 0 auto 16px;
    padding: 11px;
    border-radius: 50%;
    background: color-mix(in srgb, var(--_accent) 12%, transparent);
    color: var(--_accent);
  }
  .fallback p {
    margin-bottom: 12px;
    white-space: pre-wrap;
  }
  .fallback .user:not(:empty) {
    width: fit-content;
    margin-inline-start: auto;
    padding: 8px 14px;
    border-radius: var(--_radius);
    background: var(--_surface);
  }
  .footer {
    position: relative;
    padding: 4px calc(var(--_gutter) - 4px) 12px;
  }
  /* In its own row, so that it does not cover the buttons of an interrupt. */
  .footer.has-interrupt button.way-down {
    display: flex;
    position: static;
    margin-bottom: 6px;
  }
  @media (max-height: 480px) {
    .header:not(.collapsed) {
      min-height: 40px;
      padding-block: 2px;
    }
    .titles p {
      display: none;
    }
    .content,
    .footer {
      padding-block: 4px;
    }
  }
  .notice {
    display: flex;
    align-items: start;
    gap: 8px;
    margin-bottom: 8px;
    padding-block: 4px;
    padding-inline: 12px 4px;
    border: 1px solid color-mix(in srgb, var(--_danger) 35%, transparent);
    border-radius: var(--_radius);
    background: color-mix(in srgb, var(--_danger) 7%, transparent);
    font-size: 0.9em;
  }
  .notice > div {
    flex: 1;
    min-width: 0;
    padding-block: 4px;
  }
  arcgis-assistant-conversations {
    position: absolute;
    inset: 0;
    background: var(--_background);
  }
`;
