import type { ToolWarning } from '../../../conversation/types.js';
import { inferField } from '../../catalog/infer.js';
import { getTextKey } from '../../catalog/text.js';
import { toWallClock } from '../../catalog/time-zone.js';
import { getCodes, getConverter, listCodes } from '../../catalog/values.js';
import {
  createAmbiguityError,
  createUnconvertedWarning,
  isAmbiguous,
  listAssumptions,
} from '../../catalog/warnings.js';
import type { FieldType, LayerField } from '../../types.js';
import { formatDate } from '../functions/date-text.js';
import type { ColumnDefinition } from '../protocol.js';

export type CellValue = string | number | null;
type Key = string | number;

function resolveField({ field, settings, isNamed }: ColumnDefinition, stored: unknown[]) {
  const {
    name,
    unit = settings.unit,
    timeZone = settings.timeZone,
    alias = settings.alias,
  } = field;
  const resolved = field.type
    ? (field as LayerField)
    : inferField({ name, alias, unit, timeZone }, stored, settings);
  if (!isAmbiguous(resolved)) return resolved;
  if (isNamed) throw createAmbiguityError(resolved);
  return { name, type: 'string' } satisfies LayerField;
}

/** One field of a table, with the catalog's typed values. A coded value is its label. */
export class Column {
  readonly name: string;
  readonly field: LayerField;
  readonly type: FieldType;
  /** A boolean is 0 or 1, and a date is text. Empty if the statement does not read the column. */
  readonly values: CellValue[] = [];
  readonly warnings: ToolWarning[] = [];
  readonly #rowsByKey = new Map<boolean, Map<Key, number[]>>();
  #keys?: (Key | null)[];

  constructor(definition: ColumnDefinition, storedValues: ReadonlyMap<string, unknown[]>) {
    const stored = storedValues.get(definition.field.name) ?? [];
    const field = resolveField(definition, stored);
    const isCoded = listCodes(field).length > 0;
    this.name = definition.name;
    this.field = field;
    this.type = isCoded ? 'string' : field.type;
    if (isCoded) this.#readLabels(stored, storedValues.get(field.subtypes?.field ?? ''));
    else this.#readValues(stored);
  }

  get isText(): boolean {
    return this.type === 'string' || this.type === 'date';
  }

  /** What each value is compared and sorted by. */
  get keys(): (Key | null)[] {
    if (this.#keys || !this.isText) return this.#keys ?? this.values;
    const cache = new Map<CellValue, string>();
    return (this.#keys = this.values.map((value) => {
      if (value === null) return null;
      const key = cache.get(value) ?? getTextKey(value as string);
      if (cache.size < 100_000) cache.set(value, key);
      return key;
    }));
  }

  /** The mean number of rows that have a given value. */
  estimateRowsPerValue(): number {
    return this.values.length / Math.max(1, this.#getIndex(!this.isText).size);
  }

  /** A superset of the rows that SQLite finds equal to `value`, whichever type it converts. */
  findRows(value: string | number): readonly number[] {
    const isNumeric = !this.isText || typeof value === 'number';
    return this.#getIndex(isNumeric).get(isNumeric ? Number(value) : getTextKey(value)) ?? [];
  }

  #getIndex(isNumeric: boolean): Map<Key, number[]> {
    let index = this.#rowsByKey.get(isNumeric);
    if (index) return index;
    index = new Map();
    const { keys } = this;
    for (let row = 0; row < keys.length; row++) {
      if (keys[row] === null) continue;
      const key = isNumeric ? Number(keys[row]) : keys[row]!;
      const rows = index.get(key);
      if (rows) rows.push(row);
      else index.set(key, [row]);
    }
    this.#rowsByKey.set(isNumeric, index);
    return index;
  }

  #readLabels(stored: unknown[], subtypeValues: unknown[] = []): void {
    const { field } = this;
    for (const [row, value] of stored.entries()) {
      const codes = getCodes(field, { [field.subtypes?.field ?? '']: subtypeValues[row] });
      const label = codes.find(({ code }) => code === value)?.name;
      this.values.push(label ?? (value === null ? null : String(value)));
    }
  }

  #readValues(stored: unknown[]): void {
    const { field } = this;
    const convert = getConverter(field);
    const unconverted: unknown[] = [];
    for (const value of stored) {
      const typed = convert(value);
      if (typed === undefined) unconverted.push(value);
      if (typed === undefined || typed === null) this.values.push(null);
      else if (field.type === 'date')
        this.values.push(formatDate(toWallClock(typed as number, field.timeZone)));
      else this.values.push(typeof typed === 'boolean' ? Number(typed) : typed);
    }
    if (stored.length) this.warnings.push(...listAssumptions(field));
    if (unconverted.length) this.warnings.push(createUnconvertedWarning(field, unconverted));
  }
}
