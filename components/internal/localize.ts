import { ContextConsumer } from '@lit/context';
import type { ReactiveElement } from 'lit';
import { labelsContext } from './context.js';
import { createTranslator, type Label, type Translate } from './translations.js';

export type { Translate };

/**
 * Returns a translate function for `host`, which re-renders when the language changes.
 *
 * @param defaultLabels - The English labels, from `<element>.labels.ts`. Keys are unique across the package.
 */
export function localize<Key extends string>(
  host: ReactiveElement,
  defaultLabels: Record<Key, Label>,
): Translate<Key> {
  const consumer = new ContextConsumer(host, { context: labelsContext, subscribe: true });
  return createTranslator(() => consumer.value, defaultLabels);
}
