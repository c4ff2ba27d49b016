import type { ResultColumn } from '../../src/maps/results/types.js';
import type { SqlValue } from '../../src/maps/sql/types.js';
import type { Translate } from '../internal/localize.js';
import type labels from './query-result.labels.js';

type LabelKey = keyof typeof labels;

/** The heading of a computed column with no alias, by the first of these functions that it calls. */
const functionLabels: ReadonlyMap<string, LabelKey> = new Map([
  ['count', 'resultCount'],
  ['sum', 'resultSum'],
  ['avg', 'resultAverage'],
  ['median', 'resultMedian'],
  ['min', 'resultMinimum'],
  ['max', 'resultMaximum'],
  ['st_area', 'resultArea'],
  ['st_length', 'resultLength'],
  ['st_perimeter', 'resultLength'],
  ['st_distance', 'resultDistance'],
]);

const measurementUnits = ['m', 'km', 'm²', 'km²', 'ha'];

/** Formats the headings and values of a result for one locale. */
export class ResultFormatter {
  readonly #integerFormat: Intl.NumberFormat;
  readonly #decimalFormat: Intl.NumberFormat;
  readonly #measurementFormat: Intl.NumberFormat;
  readonly #collator: Intl.Collator;

  constructor(
    locale: string | undefined,
    private readonly translate: Translate<LabelKey>,
  ) {
    // `min2` leaves years and four-digit codes ungrouped.
    this.#integerFormat = new Intl.NumberFormat(locale, { useGrouping: 'min2' });
    this.#decimalFormat = new Intl.NumberFormat(locale, {
      useGrouping: 'min2',
      maximumFractionDigits: 2,
      maximumSignificantDigits: 6,
      roundingPriority: 'morePrecision',
    });
    this.#measurementFormat = new Intl.NumberFormat(locale, {
      maximumFractionDigits: 0,
      maximumSignificantDigits: 4,
      roundingPriority: 'morePrecision',
    });
    this.#collator = new Intl.Collator(locale, { numeric: true });
  }

  /** Returns the field's alias, or the column name as words. An expression is never shown as SQL. */
  formatHeading({ name, label }: ResultColumn): string {
    if (label) return label;
    if (!/[*/+|<>=']|\w\(|^case\s/i.test(name)) {
      const words = name.replaceAll('_', ' ').trim();
      return words.charAt(0).toUpperCase() + words.slice(1);
    }
    const functionNames = name.toLowerCase().match(/\w+(?=\s*\()/g) ?? [];
    const key = functionNames.map((functionName) => functionLabels.get(functionName)).find(Boolean);
    const heading = this.translate(key ?? 'resultValue');
    const fieldName =
      key && /^\w+\((?:distinct\s+)?(?:\w+\.)?"?([\p{L}\p{N}_ ]+)"?\)$/iu.exec(name)?.[1];
    return fieldName && fieldName !== 'geom'
      ? `${heading} (${fieldName.replaceAll('_', ' ')})`
      : heading;
  }

  formatValue(value: SqlValue | undefined, { unit = '' }: ResultColumn): string {
    if (typeof value === 'string') return value;
    if (typeof value === 'boolean') return this.translate(value ? 'resultTrue' : 'resultFalse');
    if (typeof value !== 'number') return '–';
    if (measurementUnits.includes(unit)) return this.#measurementFormat.format(value || 0);
    // `|| 0` normalizes -0, which would be formatted with a sign.
    return (Number.isInteger(value) ? this.#integerFormat : this.#decimalFormat).format(value || 0);
  }

  /** Orders two non-null values of one column, ascending. */
  compareValues(a: SqlValue | undefined, b: SqlValue | undefined): number {
    if (typeof a === 'number' && typeof b === 'number') return a - b;
    return this.#collator.compare(String(a), String(b));
  }
}
