import type { ReactiveElement } from 'lit';
import { parseJson } from '../../src/utils/json.js';

/** Parses a list attribute: a JSON array, or items separated by spaces or commas. */
export function parseListAttribute(text: string | null): string[] | undefined {
  const json = parseJson(text ?? '');
  return Array.isArray(json) ? json.map(String) : (text?.match(/[^\s,]+/g) ?? undefined);
}

/**
 * Resolves `"id"` or `"#id"` to an element in the root node or the document of `host`. Any other
 * value is returned unchanged, as is an unknown id, which the map tools report.
 */
export function resolveReference(host: Element, reference: unknown): unknown {
  if (typeof reference !== 'string') return reference;
  const id = reference.replace(/^#/, '');
  const root = host.getRootNode() as Partial<Document>;
  return root.getElementById?.(id) ?? host.ownerDocument.getElementById(id) ?? reference;
}

/** Returns the attributes of an `arcgis-assistant*` element that are neither observed nor standard HTML. */
export function getUnknownAttributes(element: Element): string[] {
  const { observedAttributes } = element.constructor as Partial<typeof ReactiveElement>;
  if (!observedAttributes || !element.localName.startsWith('arcgis-assistant')) return [];
  const isStandardAttribute = (name: string) =>
    name in HTMLElement.prototype || /^(class$|data-|aria-)/.test(name);
  return element
    .getAttributeNames()
    .filter((name) => !observedAttributes.includes(name) && !isStandardAttribute(name));
}
