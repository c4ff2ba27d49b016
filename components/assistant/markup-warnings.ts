import { distance } from 'fastest-levenshtein';
import type { ReactiveElement } from 'lit';
import type { Assistant } from '../../src/composition/assistant.js';
import { getUnknownAttributes } from '../internal/attributes.js';

const normalizeName = (name: string) => name.replaceAll('-', '').toLowerCase();

/** Frameworks and pages add their own attributes, so only a near match of a known name gets a hint. */
function getAttributeHint(element: Element, name: string): string | undefined {
  const { elementProperties, observedAttributes } = element.constructor as typeof ReactiveElement;
  for (const [key, { attribute }] of elementProperties)
    if (attribute === false && normalizeName(String(key)) === normalizeName(name))
      return `Set the property ${String(key)} from a script.`;
  const maxDistance = name.length > 6 ? 2 : 1;
  const closestName = observedAttributes.find(
    (knownName) => distance(normalizeName(knownName), normalizeName(name)) <= maxDistance,
  );
  return closestName && `Did you mean "${closestName}"?`;
}

/** Warns about markup that has no effect. The chat still answers, so the mistake is easy to miss. */
export function warnAboutMarkup(host: Element & { assistant: Pick<Assistant, 'agents'> }): void {
  for (const element of [host, ...host.children]) {
    for (const name of getUnknownAttributes(element)) {
      const hint = getAttributeHint(element, name);
      if (hint) console.warn(`<${element.localName}> ignores the attribute "${name}". ${hint}`);
    }
  }
  if (!host.assistant.agents.length)
    console.warn(
      '<arcgis-assistant> has no agent, so the model answers with no skills or tools. Put an <arcgis-assistant-agent> with a name and skills inside it.',
    );
}
