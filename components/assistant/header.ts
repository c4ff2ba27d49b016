import { html, nothing } from 'lit';

interface HeaderText {
  heading?: string;
  description?: string;
}

/** A header with no text and no `buttons` has no height of its own, and renders only its slots. */
export function renderHeader({ heading, description }: HeaderText, buttons?: unknown[]) {
  const isEmpty = !heading && !description && !buttons;
  return html`<div class="header ${isEmpty ? 'collapsed' : ''}" part="header">
    <slot name="header-actions-start"></slot>
    <div class="titles">
      ${heading ? html`<h2 part="heading">${heading}</h2>` : nothing}
      ${description ? html`<p part="description">${description}</p>` : nothing}
    </div>
    <slot name="header-actions-end"></slot>
    ${buttons}
  </div>`;
}
