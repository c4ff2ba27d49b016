import type { Assistant } from '../../src/composition/assistant.js';
import { mapOf } from '../../src/maps/index.js';
import { resolveReference } from '../internal/attributes.js';

interface MapReferenceHost extends Element {
  referenceElement?: string | object | null;
  assistant: Pick<Assistant, 'update' | 'busy'>;
}

/** Resolves `host.referenceElement` and passes the result to the headless assistant. */
export function applyMapReference(host: MapReferenceHost): void {
  const referenceElement = resolveReference(host, host.referenceElement);
  host.assistant.update({ referenceElement });
  if (!referenceElement) return;
  if (typeof referenceElement === 'object') {
    // Records the initial view before the user pans. An error is reported when a tool needs the map.
    mapOf(referenceElement).catch(() => {});
  } else if (host.assistant.busy) {
    console.warn(`reference-element is "${referenceElement}", but no element has that id.`);
  }
}

/** Resolves an id again, since the map element may have been added or replaced. */
export function refreshMapReference(host: MapReferenceHost): void {
  if (typeof host.referenceElement === 'string') applyMapReference(host);
}
