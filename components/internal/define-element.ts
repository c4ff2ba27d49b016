const packageMarker = Symbol.for('assistant-shell.element');

/**
 * Registers `elementClass` unless `tagName` is already defined. Warns if another library defined
 * it, but not if a second copy of this package did.
 */
export function defineElement(tagName: string, elementClass: CustomElementConstructor): void {
  // Undefined during server-side rendering.
  const registry = globalThis.customElements as CustomElementRegistry | undefined;
  const existingClass = registry?.get(tagName);
  if (!existingClass) {
    registry?.define(tagName, Object.assign(elementClass, { [packageMarker]: true }));
  } else if (!(packageMarker in existingClass)) {
    console.warn(
      `<${tagName}> is already defined by another library, so assistant-shell did not define it.`,
    );
  }
}
