/** `preventDefault()` on these events stops the message or answer from being submitted. */
const cancelableEventTypes = ['arcgisSubmit', 'arcgisPromptSelect'];

/**
 * Dispatches a bubbling, composed `CustomEvent`.
 *
 * @returns False if a listener called `preventDefault()` on a cancelable event.
 */
export function emitEvent(
  target: EventTarget,
  type: string,
  detail?: unknown,
  { cancelable = cancelableEventTypes.includes(type) } = {},
): boolean {
  const event = new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable });
  return target.dispatchEvent(event);
}
