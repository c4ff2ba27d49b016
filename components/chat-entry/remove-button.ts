import { html } from 'lit';
import { renderIcon } from '../internal/icon.js';
import { closeIcon } from '../internal/icons.js';

/** Renders a button that calls `remove`, which removes the button too, and then focuses `focusTarget`. */
export function renderRemoveButton(
  label: string,
  remove: () => void,
  focusTarget: HTMLOrSVGElement,
) {
  const handleClick = () => {
    remove();
    focusTarget.focus();
  };
  return html`<button class="icon" aria-label=${label} @click=${handleClick}>
    ${renderIcon(closeIcon)}
  </button>`;
}
