import type { LitElement } from 'lit';

/** Focuses the built-in or slotted message input. */
export function focusEntry(host: LitElement, options?: FocusOptions): void {
  const slot = host.shadowRoot?.querySelector<HTMLSlotElement>('slot[name=chat-entry]');
  const [entry] = slot?.assignedElements({ flatten: true }) ?? [];
  (entry as HTMLElement | undefined)?.focus(options);
}

/**
 * Restores focus after the focused control is removed. On a touch screen it focuses the transcript,
 * since the message input would open the virtual keyboard.
 */
export function restoreFocus(host: LitElement): void {
  const options = { preventScroll: true };
  host.shadowRoot?.querySelector<HTMLElement>('.scroller')?.focus(options);
  if (!matchMedia('(pointer: coarse)').matches) focusEntry(host, options);
}
