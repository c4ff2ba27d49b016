import type { FieldSettings, FieldType, LayerField, ValueFormat } from '../types.js';
import { parseDateText } from './dates.js';
import { isNumericCode, parseNumberText, type NumberReadings } from './numbers.js';
import { OffsetProfile } from './offset-profile.js';
import { isKeyField, splitFieldName } from './roles.js';
import { findUnit } from './units.js';
import { convertBoolean, isBlank } from './values.js';

/** Text for a missing value. It has no effect on a field's type. */
const placeholderPattern = /^\s*(#?n\/?a|null|none|nan|nil|unknown|tbd|[-–—?.]+)\s*$/i;
const dateWordPattern = /^(.*date|.*time|timestamp|ts|day|epoch|at|created|updated|modified)$/;
/** A quantity such as `sales_to_date` or `litresPerDay`. */
const ratePattern = /\b(to date|per)\b/;
const codeWordPattern =
  /^(zip|zipcode|postcode|postal|postalcode|plz|phone|telephone|tel|fax|version|section)$/;
/** A profile parses each of this many distinct texts only once. */
const maxTalliedTexts = 2000;
/** A sparse field may fill its gaps with this many different words, such as "pending". */
const maxSentinels = 3;
/** The share of contrary values that are treated as errors and not as a second convention. */
const outlierShare = 0.05;

/** Counts which of two conventions, such as day-first and month-first, the values require. */
class ConventionVotes<Convention extends string> {
  readonly #votes = [0, 0];
  ambiguousCount = 0;

  constructor(private readonly conventions: [Convention, Convention]) {}

  get hasVotes(): boolean {
    return this.#votes.some(Boolean);
  }

  add(readings: Record<Convention, number>, count: number): void {
    const [first, second] = [readings[this.conventions[0]], readings[this.conventions[1]]];
    if (Number.isNaN(second)) this.#votes[0]! += count;
    else if (Number.isNaN(first)) this.#votes[1]! += count;
    else if (first !== second) this.ambiguousCount += count;
  }

  /** Undefined when each value has only one reading, so no convention is needed. */
  decide(): Convention | 'ambiguous' | undefined {
    if (!this.ambiguousCount) return undefined;
    const [first = 0, second = 0] = this.#votes;
    if (!this.hasVotes || Math.min(first, second) > outlierShare * (first + second))
      return 'ambiguous';
    return this.conventions[first > second ? 0 : 1];
  }
}

/** YYYYMMDD or YYYYMMDDhhmmss. */
const isCompactDate = (value: number) =>
  ((value >= 18e6 && value < 22e6) || (value >= 18e12 && value < 22e12)) &&
  Boolean(parseDateText(String(value)));

/** Seconds or milliseconds since 1970, from 1990 to 2096. */
const isEpochTime = (value: number) =>
  (value > 6.3e8 && value < 4e9) || (value > 6.3e11 && value < 4e12);

/** The evidence for the format of a field's numbers. */
class NumberProfile {
  readonly #votes = new ConventionVotes(['.', ',']);
  readonly #unitCounts = new Map<string, number>();
  #hasInteger = false;
  #hasBareNumber = false;
  #hasPoint = false;
  #hasPaddedDecimals = false;

  addNative(): void {
    this.#hasInteger = this.#hasBareNumber = true;
  }

  addText(text: string, readings: NumberReadings, count: number): void {
    if (readings['.'] === readings[',']) this.#hasInteger = true;
    else {
      this.#votes.add(readings, count);
      this.#hasPoint ||= /\d\.\d/.test(text);
      this.#hasPaddedDecimals ||= /\d\.\d\d0/.test(text);
    }
    const symbol = readings.unit?.symbol;
    if (symbol) this.#unitCounts.set(symbol, (this.#unitCounts.get(symbol) ?? 0) + count);
    else this.#hasBareNumber = true;
  }

  inferFormat(settings: FieldSettings): ValueFormat {
    const votes = this.#votes;
    const [commonUnit] = [...this.#unitCounts].sort((a, b) => b[1] - a[1])[0] ?? [];
    const isUndecided = !settings.decimalSeparator && votes.ambiguousCount && !votes.hasVotes;
    return {
      decimalSeparator: settings.decimalSeparator ?? votes.decide(),
      ...(isUndecided && this.#inferLoneSeparator()),
      unit: findUnit(settings.unit ?? '')?.symbol ?? commonUnit,
      isUnitAssumed: Boolean(commonUnit && this.#hasBareNumber && !settings.unit),
    };
  }

  /** Decides values such as "1,200" and "1.200" when no other value shows the decimal separator. */
  #inferLoneSeparator(): ValueFormat {
    if (!this.#hasPoint) return { decimalSeparator: '.', isSeparatorAssumed: !this.#hasInteger };
    // A writer that omits the decimals of "950" would not pad those of "1.200".
    if (this.#hasInteger && this.#hasPaddedDecimals) return { decimalSeparator: 'ambiguous' };
    return { decimalSeparator: '.', isSeparatorAssumed: true };
  }
}

/** Infers a field's type and format in one pass over its stored values, unless `settings` state them. */
export class FieldProfile {
  readonly #counts = { string: 0, number: 0, date: 0, boolean: 0 };
  /** The numbers that could also be dates. */
  readonly #numericDateCounts = { compact: 0, epoch: 0, year: 0 };
  readonly #numbers = new NumberProfile();
  readonly #dateVotes = new ConventionVotes(['day-first', 'month-first']);
  readonly #offsets = new OffsetProfile();
  readonly #textCounts = new Map<string, number>();
  readonly #words = new Set<string>();
  #valueCount = 0;
  #maxNumber = 0;
  #hasCode = false;
  /** Some text mixes digits and letters, as in 4A or 12E3. */
  #hasAlphanumeric = false;
  #isBoolean = true;
  /** Some value is text, an object or NaN. */
  #needsConversion = false;
  #isText: boolean;

  /** `maxValueCount` bounds the number of calls of `add`, so that a text field is decided early. */
  constructor(
    private readonly field: Omit<LayerField, 'type'>,
    private readonly settings: FieldSettings,
    private readonly maxValueCount: number,
  ) {
    this.#isText = settings.type === 'string';
  }

  add(value: unknown): void {
    if (this.#isText || value == null) return;
    if (typeof value === 'string') {
      this.#needsConversion = true;
      const tally = this.#textCounts;
      if (tally.size < maxTalliedTexts) tally.set(value, (tally.get(value) ?? 0) + 1);
      else this.#addText(value, 1);
      return;
    }
    this.#valueCount++;
    this.#isBoolean &&= convertBoolean(value) !== undefined;
    if (typeof value === 'boolean') this.#counts.boolean++;
    else if (typeof value === 'number' || typeof value === 'bigint') {
      this.#needsConversion ||= typeof value === 'bigint' || Number.isNaN(value);
      this.#numbers.addNative();
      this.#addNumber(Number(value), 1);
    } else {
      this.#needsConversion = true;
      this.#counts[value instanceof Date ? 'date' : 'string']++;
    }
  }

  inferField(): LayerField {
    for (const [text, count] of this.#textCounts) this.#addText(text, count);
    this.#textCounts.clear();
    const { field, settings } = this;
    const type = settings.type ?? this.#inferType();
    if (type === 'date') {
      const timeZone = field.timeZone ?? this.#offsets.inferTimeZone();
      return { ...field, ...(timeZone && { timeZone }), type, format: this.#inferDateFormat() };
    }
    if (type === 'string' || (!this.#needsConversion && this.#counts[type] === this.#valueCount))
      return { ...field, type, format: undefined };
    const format = type === 'number' ? this.#numbers.inferFormat(settings) : {};
    return { ...field, type, format, unit: field.unit ?? format.unit };
  }

  /** `value` is NaN for a number with separators or a unit. */
  #addNumber(value: number, count: number): void {
    this.#counts.number += count;
    const isCompact = isCompactDate(value);
    if (isCompact) this.#numericDateCounts.compact += count;
    else if (isEpochTime(value)) this.#numericDateCounts.epoch += count;
    else if (value >= 1000 && value < 3000 && value % 1 === 0)
      this.#numericDateCounts.year += count;
    if (!isCompact && Math.abs(value) > this.#maxNumber) this.#maxNumber = Math.abs(value);
  }

  #addText(text: string, count: number): void {
    if (isBlank(text)) return;
    const counts = this.#counts;
    this.#valueCount += count;
    this.#isBoolean &&= convertBoolean(text) !== undefined;
    const numberReadings = parseNumberText(text);
    this.#hasAlphanumeric ||= /\d[A-Za-z]|[A-Za-z]-?\d/.test(text);
    if (numberReadings) {
      this.#hasCode ||= isNumericCode(text);
      this.#numbers.addText(text, numberReadings, count);
      return this.#addNumber(Number(text), count);
    }
    const dateReadings = parseDateText(text);
    if (dateReadings) {
      counts.date += count;
      this.#offsets.add(dateReadings);
      return this.#dateVotes.add(dateReadings, count);
    }
    if (placeholderPattern.test(text)) return;
    counts.string += count;
    if (this.#words.size <= maxSentinels) this.#words.add(text);
    else if (counts.string > this.maxValueCount / 2 && !counts.boolean && !this.settings.type)
      this.#isText = true;
  }

  #inferDateFormat(): ValueFormat {
    const maxNumber = this.#maxNumber;
    return {
      dateOrder: this.settings.dateOrder ?? this.#dateVotes.decide(),
      // 1e11 is March 1973 in milliseconds, and the year 5138 in seconds.
      numericDate: maxNumber >= 1e11 ? 'milliseconds' : maxNumber >= 1e8 ? 'seconds' : 'calendar',
    };
  }

  #inferType(): FieldType {
    const counts = { ...this.#counts };
    if (this.#isText) return 'string';
    if (counts.boolean && this.#isBoolean) return 'boolean';
    const nameWords = splitFieldName(this.field.name);
    // A number is a date only beside dates, or in a field whose name says so.
    const isDateName =
      nameWords.some((word) => dateWordPattern.test(word)) &&
      !ratePattern.test(nameWords.join(' '));
    const { compact, epoch, year } = this.#numericDateCounts;
    if (counts.number && (isDateName || counts.date)) {
      if (counts.date + compact + epoch > 0 && compact + epoch + year > counts.number / 2) {
        counts.date += compact + epoch + year;
        counts.number -= compact + epoch + year;
      }
    } else if (compact > 2 && compact === this.#valueCount && !isKeyField(this.field))
      return 'date';

    const total = counts.string + counts.number + counts.date + counts.boolean;
    const wordCount = this.#words.size;
    const isTyped = (count: number) =>
      count > total / 2 ||
      (wordCount <= maxSentinels &&
        count > wordCount &&
        count >= total / 5 &&
        count + counts.string === total);
    const type = (['date', 'number', 'boolean'] as const).find((key) => isTyped(counts[key]));
    const isCodeName = codeWordPattern.test(
      nameWords.findLast((word) => !/^(code|no|number)$/.test(word)) ?? '',
    );
    const isCode =
      this.#hasCode ||
      (isCodeName && this.#needsConversion) ||
      (this.#hasAlphanumeric && (isKeyField(this.field) || nameWords.at(-1) === 'housenumber'));
    return !type || (type === 'number' && isCode) ? 'string' : type;
  }
}

/** Infers the type and format of `field` from `storedValues`, in one task. */
export function inferField(
  field: Omit<LayerField, 'type'>,
  storedValues: readonly unknown[],
  settings: FieldSettings,
): LayerField {
  const profile = new FieldProfile(field, settings, storedValues.length);
  for (const value of storedValues) profile.add(value);
  return profile.inferField();
}
