import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadLabels } from '../../../components/locales/index.js';
import { createTranslator, toLabelKey } from '../../../components/internal/translations.js';

const files = import.meta.glob('../../../components/**/*.labels.ts', { eager: true });
const defined = Object.values(files).flatMap((file) => Object.entries(file.default));
const english = Object.fromEntries(defined);

const getPlaceholders = (template) => [...new Set(template.match(/\{\w+\}/g))].sort();
const getForms = (label) => (typeof label === 'string' ? { other: label } : label);

const getPlaceholdersByKey = (labels) =>
  Object.fromEntries(
    Object.entries(labels).map(([key, text]) => [key, getPlaceholders(text.other ?? text)]),
  );

it('no key is defined twice with different English', () => {
  expect(english).toHaveProperty('entrySend');
  expect(defined.filter(([key, text]) => english[key] !== text)).toEqual([]);
});

it('every error code and subcode has a sentence', () => {
  const codes = readFileSync('src/utils/errors.ts', 'utf8').matchAll(/\| '([a-z-]+)'/g);
  const missing = [...codes]
    .map(([, code]) => code)
    .filter((code) => !english[toLabelKey('error', code)]);
  // Its sentence has the key `assistantReload`.
  expect(missing).toEqual(['load-failed']);
});

it('a count selects the plural form, and a string override replaces every form', async () => {
  const formatCounts = (translations, ...counts) =>
    counts.map((count) => createTranslator(() => translations, english)('listCount', { count }));
  expect(formatCounts({ locale: 'ru', labels: {} }, 1, 21)).toEqual([
    '1 conversation found',
    '21 conversations found',
  ]);
  expect(formatCounts({ locale: 'fr', labels: await loadLabels('fr') }, 0, 2)).toEqual([
    '0 conversation trouvée',
    '2 conversations trouvées',
  ]);
  expect(formatCounts({ locale: 'en', labels: { listCount: 'Hits: {count}' } }, 1, 2)).toEqual([
    'Hits: 1',
    'Hits: 2',
  ]);
});

describe.each(['es', 'fr', 'de', 'pt', 'ja', 'zh', 'ar'])('%s', (language) => {
  it('has every key and no other, each with the placeholders of the English', async () => {
    const labels = await loadLabels(language);
    expect(getPlaceholdersByKey(labels)).toEqual(getPlaceholdersByKey(english));
    expect(Object.keys(labels).filter((key) => !getForms(labels[key]).other.trim())).toEqual([]);
  });

  it('uses only its own plural categories, and no form loses a placeholder but {count}', async () => {
    const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
    for (const [key, label] of Object.entries(await loadLabels(language))) {
      const forms = getForms(label);
      expect(pluralCategories, key).toEqual(expect.arrayContaining(Object.keys(forms)));
      for (const form of Object.values(forms))
        expect(getPlaceholders(`${form}{count}`), key).toEqual(
          getPlaceholders(`${forms.other}{count}`),
        );
    }
  });
});

it('a tag with a region finds its language, and an unknown one leaves English', async () => {
  for (const tag of ['pt-BR', 'PT_pt']) expect((await loadLabels(tag)).promptNo).toBe('Não');
  for (const tag of ['en-GB', 'est', '', 'constructor']) expect(await loadLabels(tag)).toEqual({});
});
