function getDeepActiveElement(root: DocumentOrShadowRoot): Element | null {
  const element = root.activeElement;
  return (element?.shadowRoot && getDeepActiveElement(element.shadowRoot)) ?? element;
}

/** Whether the user may be typing, in which case moving focus would misdirect their keystrokes. */
export function isUserTyping(): boolean {
  // Inside an iframe, the focused element of the parent page cannot be inspected.
  if (window.top !== window && !document.hasFocus()) return true;
  const element = getDeepActiveElement(document);
  if (element?.localName === 'iframe') return true;
  if (!element?.matches(':read-write')) return false;
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  // An empty message input has focus only because a message was just sent from it.
  return (
    host?.localName !== 'arcgis-assistant-chat-entry' ||
    Boolean((element as HTMLTextAreaElement).value)
  );
}
