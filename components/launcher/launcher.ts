import { html, nothing, type LitElement } from 'lit';
import type { Interrupt } from '../../src/conversation/types.js';
import { emitEvent } from '../internal/emit-event.js';
import { renderIconButton } from '../internal/icon-button.js';
import { renderIcon } from '../internal/icon.js';
import { closeIcon, sparkleIcon } from '../internal/icons.js';
import { isComposing } from '../internal/keyboard.js';
import type { Translate } from '../internal/translations.js';

interface LauncherHost extends LitElement {
  floating: boolean;
  open: boolean;
  readonly interrupt: Interrupt | null;
}

/** Opens and closes the floating panel. The panel is not modal, so the map stays interactive. */
export class LauncherController {
  readonly #host;
  readonly #t;

  constructor(host: LauncherHost, t: Translate<'assistantOpen' | 'assistantClose' | 'stepAsking'>) {
    this.#host = host;
    this.#t = t;
  }

  readonly handleKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return;
    if (this.#host.floating) void this.#setOpen(false);
  };

  renderOpenButton(mode?: string) {
    const { floating, open, interrupt } = this.#host;
    if (!floating || open) return nothing;
    const label = this.#t('assistantOpen');
    return html`<button
      class="launcher primary ${mode} ${interrupt ? 'has-interrupt' : ''}"
      part="launcher"
      title=${interrupt ? this.#t('stepAsking') : label}
      aria-label=${label}
      @click=${() => this.#setOpen(true)}
    >
      ${renderIcon(sparkleIcon)}
    </button>`;
  }

  renderCloseButton() {
    if (!this.#host.floating) return nothing;
    return renderIconButton(this.#t('assistantClose'), closeIcon, () => this.#setOpen(false));
  }

  async #setOpen(open: boolean) {
    const host = this.#host;
    host.open = open;
    emitEvent(host, 'arcgisToggle', { open });
    await host.updateComplete;
    const focusTarget = open ? host : host.renderRoot.querySelector<HTMLElement>('.launcher');
    focusTarget?.focus();
  }
}
