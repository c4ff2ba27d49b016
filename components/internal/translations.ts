/** A template, or one template per CLDR plural category, which `values.count` selects. */
export type Label = string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string });

export type LabelValues = Record<string, string | number>;

export type Translate<Key extends string> = (key: Key, values?: LabelValues) => string;

/** The labels that replace the English ones, and the BCP 47 tag of their language. */
export interface Translations {
  locale: string;
  labels: Readonly<Record<string, Label>>;
}

/** Converts `lang`, such as `pt_BR`, to a tag that `Intl` accepts. Returns `undefined` if it is invalid. */
export function normalizeLocale(lang: string): string | undefined {
  try {
    return new Intl.Locale(lang.replaceAll('_', '-')).toString();
  } catch {
    return undefined;
  }
}

/** Selects the plural form and fills each `{name}`. Integers of five or more digits are grouped. */
function formatLabel(label: Label, values: LabelValues = {}, locale = 'en'): string {
  const template =
    typeof label === 'string'
      ? label
      : (label[new Intl.PluralRules(locale).select(Number(values.count))] ?? label.other);
  return template.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = values[name] ?? placeholder;
    return typeof value === 'number' && Number.isInteger(value)
      ? value.toLocaleString(locale, { useGrouping: 'min2' })
      : String(value);
  });
}

/** A key with no translation uses `defaultLabels`, with English plural rules. An unknown key returns ''. */
export function createTranslator<Key extends string>(
  getTranslations: () => Translations | undefined,
  defaultLabels: Record<Key, Label>,
): Translate<Key> {
  return (key, values) => {
    const { labels, locale } = getTranslations() ?? {};
    const label = labels?.[key];
    return formatLabel(label ?? defaultLabels[key] ?? '', values, label ? locale : 'en');
  };
}

/** Builds the label key of an error or warning code: `error` and `cut-short` give `errorCutShort`. */
export const toLabelKey = (prefix: string, code: string): string =>
  `${prefix}-${code}`.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
