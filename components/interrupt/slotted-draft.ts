import type { Assistant } from '../../src/composition/assistant.js';
import { toJson } from '../../src/utils/json.js';
import { InterruptDrafts, type InterruptDraft } from './drafts.js';

type SlottedDraftHost = HTMLElement & {
  assistant: Pick<Assistant, 'settings' | 'interrupt' | 'subscribe'>;
};
type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type ControlState = NonNullable<InterruptDraft['controls']>[string];

/** Secrets, and controls whose value the user does not edit. */
const excludedControls =
  '[type=password], [type=file], [type=hidden], [type=submit], [type=button], [type=reset], ' +
  '[autocomplete*=password], [autocomplete*=cc-], [autocomplete*=one-time-code]';

const isCheckable = (control: Control): control is HTMLInputElement =>
  control.type === 'checkbox' || control.type === 'radio';

/** The native controls under `element`, through open shadow roots. */
function findControls(element: Element): Control[] {
  // That element stores its own draft.
  if (element.localName === 'arcgis-assistant-interrupt') return [];
  if (element.matches('input, select, textarea'))
    return element.matches(excludedControls) ? [] : [element as Control];
  return [...(element.shadowRoot?.children ?? []), ...element.children].flatMap(findControls);
}

function readControl(control: Control): ControlState {
  if (control instanceof HTMLSelectElement)
    return [...control.selectedOptions].map(({ value }) => value);
  return isCheckable(control) ? control.checked : control.value;
}

/** Changes the control as the user would, so that a framework's state follows. */
function writeControl(control: Control, state: ControlState) {
  if (toJson(readControl(control)) === toJson(state)) return;
  if (isCheckable(control)) {
    // A radio button is unchecked by checking another one.
    if (state || control.type === 'checkbox') control.click();
    return;
  }
  if (control instanceof HTMLSelectElement) {
    for (const option of control.options) option.selected = [state].flat().includes(option.value);
  } else {
    // The prototype's setter, since React ignores a value that was set through the instance.
    Reflect.set(Object.getPrototypeOf(control) as object, 'value', state, control);
  }
  for (const type of ['input', 'change'])
    control.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}

/** Saves the edits of the app's own form in the `interrupt` slot, and restores them after a reload. */
export class SlottedDraft {
  readonly #drafts;
  readonly #observer = new MutationObserver(() => this.#scheduleRestore());
  #interruptId?: string;
  /** The stored states whose controls have not been rendered yet. */
  #pendingStates = new Map<string, ControlState>();

  constructor(private readonly host: SlottedDraftHost) {
    this.#drafts = new InterruptDrafts(host.assistant);
    host.addEventListener('input', (event) => this.#saveControls(event), true);
    host.assistant.subscribe(({ type }) => {
      // An interrupt in a conversation that the user has left is still pending there.
      this.#syncInterrupt(type !== 'conversation-opened');
    });
    this.#syncInterrupt(false);
  }

  #syncInterrupt(deletesPrevious: boolean) {
    const interruptId = this.host.assistant.interrupt?.id;
    if (interruptId === this.#interruptId) return;
    if (this.#interruptId && deletesPrevious) this.#drafts.delete(this.#interruptId);
    this.#interruptId = interruptId;
    const controls = interruptId && this.#drafts.read(interruptId).controls;
    this.#pendingStates = new Map(Object.entries(controls || {}));
    if (!this.#pendingStates.size) return this.#observer.disconnect();
    this.#observer.observe(this.host, {
      childList: true,
      subtree: true,
      attributeFilter: ['slot'],
    });
    this.#scheduleRestore();
  }

  /** The key is the type, the name and the index among the controls that share both. */
  #getControlsByKey(): Map<string, Control> {
    const controls = new Map<string, Control>();
    const counts = new Map<string, number>();
    const slotted = [...this.host.querySelectorAll(':scope > [slot=interrupt]')];
    for (const control of slotted.flatMap(findControls)) {
      // Frameworks generate ids that change on each load, so only `name` identifies a control.
      const name = `${control.type}:${control.name}`;
      const index = counts.get(name) ?? 0;
      counts.set(name, index + 1);
      controls.set(`${name}:${index}`, control);
    }
    return controls;
  }

  #saveControls(event: Event) {
    if (!this.#interruptId || !(event.target as Element).closest('[slot=interrupt]')) return;
    const states = [...this.#getControlsByKey()].map(([key, control]) => [
      key,
      readControl(control),
    ]);
    if (!states.length) return;
    const controls = Object.fromEntries([...states, ...this.#pendingStates]);
    this.#drafts.write(this.#interruptId, { ...this.#drafts.read(this.#interruptId), controls });
  }

  /** On the next frame, by which a custom element has rendered its controls. */
  #scheduleRestore() {
    requestAnimationFrame(() => {
      for (const [key, control] of this.#getControlsByKey()) {
        const state = this.#pendingStates.get(key);
        this.#pendingStates.delete(key);
        if (state !== undefined) writeControl(control, state);
      }
      if (!this.#pendingStates.size) this.#observer.disconnect();
    });
  }
}
