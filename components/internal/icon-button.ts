import { html } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { renderIcon } from './icon.js';

export interface ButtonState {
  pressed?: boolean;
  expanded?: boolean;
  /** Sets `aria-disabled`. Unlike `disabled`, it lets the button keep focus. */
  unavailable?: boolean;
}

export const renderIconButton = (
  label: string,
  path: string,
  onClick: (event: MouseEvent) => unknown,
  { pressed, expanded, unavailable }: ButtonState = {},
) =>
  html`<button
    class="icon"
    part="icon-button"
    title=${label}
    aria-label=${label}
    aria-pressed=${ifDefined(pressed)}
    aria-expanded=${ifDefined(expanded)}
    aria-disabled=${ifDefined(unavailable)}
    @click=${unavailable ? undefined : onClick}
  >
    ${renderIcon(path)}
  </button>`;
