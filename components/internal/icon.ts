import { html } from 'lit';

/** Renders a decorative icon from SVG `path` data on a 24 by 24 grid. */
export const renderIcon = (path: string) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;
