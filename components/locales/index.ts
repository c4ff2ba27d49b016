import type { Label } from '../internal/translations.js';

type Labels = Record<string, Label>;

const loadersByLanguage = new Map<string, () => Promise<{ default: Labels }>>([
  ['ar', () => import('./ar.js')],
  ['de', () => import('./de.js')],
  ['es', () => import('./es.js')],
  ['fr', () => import('./fr.js')],
  ['ja', () => import('./ja.js')],
  ['pt', () => import('./pt.js')],
  ['zh', () => import('./zh.js')],
]);

/** Loads the labels for a language tag such as `pt-BR`. Resolves to `{}` for an unsupported language. */
export async function loadLabels(lang: string): Promise<Labels> {
  const [language = ''] = lang.trim().toLowerCase().split(/[-_]/);
  const localeModule = await loadersByLanguage.get(language)?.();
  return localeModule?.default ?? {};
}
