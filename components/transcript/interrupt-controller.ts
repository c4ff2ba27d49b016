import { html, type ReactiveController } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { AssistantEvent } from '../../src/conversation/events.js';
import type { Interrupt } from '../../src/conversation/types.js';

import { restoreFocus } from '../internal/focus.js';
import { isUserTyping } from '../interrupt/typing.js';
import { loadModule } from '../internal/load-module.js';
import type { InterruptHost } from './host.js';

function getFocusedElement(): HTMLElement | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element === document.body ? undefined : (element as HTMLElement);
}

/** Renders the pending interrupt, submits its answer, and restores focus when it closes. */
export class InterruptController implements ReactiveController {
  /** Whether the current click repeats a click that was made before this interrupt appeared. */
  isStrayClick = false;
  #firstClickInterruptId?: string;
  #renderedInterruptId?: string;
  #previousFocus?: HTMLElement;
  #shouldRestoreFocus = false;
  #isTrackingDrafts = false;

  constructor(
    private readonly host: InterruptHost,
    private readonly onError: (error: unknown) => void,
  ) {
    host.addController(this);
  }

  // Listens on the document, because the app's own buttons can be outside the host.
  hostConnected(): void {
    document.addEventListener('click', this.#handleDocumentClick, true);
  }

  hostDisconnected(): void {
    document.removeEventListener('click', this.#handleDocumentClick, true);
  }

  handleEvent({ type }: AssistantEvent): void {
    if (!this.#renderedInterruptId || this.#renderedInterruptId === this.host.interrupt?.id) return;
    // Recorded now, because the app can remove its form before the next render.
    this.#shouldRestoreFocus ||=
      this.#hasFocus || (type === 'question-answered' && !getFocusedElement());
  }

  hostUpdated(): void {
    const id = this.host.interrupt?.id;
    if (id === this.#renderedInterruptId) return;
    this.#renderedInterruptId = id;
    if (this.#shouldRestoreFocus) {
      this.#previousFocus?.focus({ preventScroll: true });
      if (!getFocusedElement() || this.#hasFocus) restoreFocus(this.host);
    }
    this.#shouldRestoreFocus = false;
    if (!id) return;
    if (!this.#hasFocus) this.#previousFocus = getFocusedElement();
    // The built-in element focuses itself. A framework has rendered the app's element by the next frame.
    requestAnimationFrame(() => {
      const isSlotted = this.#container?.querySelector('slot')?.assignedNodes().length;
      if (isSlotted && !this.#hasFocus && !isUserTyping())
        this.#container?.focus({ preventScroll: true });
    });
  }

  render(interrupt: Interrupt) {
    if (interrupt.id !== this.#renderedInterruptId)
      loadModule(() => this.#loadElement(), this.onError);
    const createHandler = (action: (answer: unknown) => void) => (event: CustomEvent) => {
      event.stopPropagation();
      if (!event.defaultPrevented) action(event.detail);
    };
    return html`<div
      class="interrupt"
      tabindex="-1"
      @arcgisSubmit=${createHandler((answer) => this.host.submitInterrupt(answer, interrupt.id))}
      @arcgisCancel=${createHandler(() => this.host.cancelInterrupt())}
    >
      <slot name="interrupt">
        ${keyed(
          interrupt.id,
          html`<arcgis-assistant-interrupt
            exportparts="interrupt-card, interrupt-call, interrupt-actions, form-field"
            .interrupt=${interrupt}
          ></arcgis-assistant-interrupt>`,
        )}
      </slot>
    </div>`;
  }

  async #loadElement() {
    const [{ SlottedDraft }] = await Promise.all([
      import('../interrupt/slotted-draft.js'),
      import('../interrupt/interrupt.js'),
    ]);
    if (!this.#isTrackingDrafts) new SlottedDraft(this.host);
    this.#isTrackingDrafts = true;
  }

  get #container() {
    return this.host.renderRoot.querySelector<HTMLElement>('.interrupt');
  }

  get #hasFocus() {
    return Boolean(this.#container?.matches(':focus-within'));
  }

  readonly #handleDocumentClick = ({ detail }: MouseEvent) => {
    const id = this.host.interrupt?.id;
    if (detail === 1) this.#firstClickInterruptId = id;
    this.isStrayClick = detail > 1 && id !== this.#firstClickInterruptId;
    // A form is submitted after its button's click, in the same task.
    if (this.isStrayClick) setTimeout(() => (this.isStrayClick = false));
  };
}
