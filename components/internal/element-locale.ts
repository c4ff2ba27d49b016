import { normalizeLocale } from './translations.js';

/** Returns the nearest `lang` across shadow roots, or the browser's language if it is missing or invalid. */
export function getElementLocale(element?: Element): string {
  if (!element) return navigator.language;
  const lang = element.closest('[lang]')?.getAttribute('lang');
  if (lang) return normalizeLocale(lang) ?? navigator.language;
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return getElementLocale(host);
}
