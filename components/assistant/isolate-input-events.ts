const keyEvents = ['keydown', 'keyup', 'keypress'];
const pointerEvents = ['wheel', 'pointerdown', 'mousedown', 'touchstart', 'dblclick'];

/** Tab, Escape, modifiers, function keys and shortcuts propagate to the page. */
function isPageKey({ key = '', ctrlKey, metaKey }: KeyboardEvent): boolean {
  const isShortcut = (ctrlKey || metaKey) && key.length === 1;
  return isShortcut || /^(Tab|Escape|Shift|Control|Alt|Meta|F\d+)$/.test(key);
}

/**
 * Stops keyboard, pointer and wheel events from bubbling to a map that contains `host`, since the
 * map cannot see their target inside the shadow root. Listeners on `host` and capturing listeners
 * still receive them.
 */
export function isolateInputEvents(host: HTMLElement): void {
  const handleEvent = (event: Event) => {
    // Frameworks delegate the events of slotted children to the root of the app.
    if (event.target !== host && event.type !== 'wheel') return;
    if (event instanceof KeyboardEvent && isPageKey(event)) return;
    event.stopPropagation();
  };
  for (const type of [...keyEvents, ...pointerEvents])
    host.addEventListener(type, handleEvent, { passive: true });
}
