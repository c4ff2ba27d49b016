import { createDate } from '../catalog/calendar.js';
import { findFieldByName, formatList, requireField, truncateValue } from '../catalog/names.js';
import { parseNumberText } from '../catalog/numbers.js';
import { foldText, getTextKey } from '../catalog/text.js';
import { convertBoolean, convertNumber, getConverter, listCodes } from '../catalog/values.js';
import { isAmbiguous } from '../catalog/warnings.js';
import { createArgumentError } from '../errors.js';
import type { FieldType, LayerField } from '../types.js';
import { matchCodes, propagateNull } from './bind-codes.js';
import {
  compareWithDate,
  parseDateLiteral,
  toDateLiteral,
  type DateLiteral,
} from './bind-dates.js';
import { TextBinder, type TextSource } from './bind-text.js';
import { compileLikePattern } from './evaluate.js';
import {
  createMembership,
  joinConditions,
  type Comparison,
  type Condition,
  type FieldOperand,
  type Literal,
  type Operand,
} from './syntax.js';

export interface FieldSource extends TextSource {
  fields: readonly LayerField[];
  displayField?: LayerField;
  /** `field` with the type and format of its values, converted to `type` if one is given. */
  resolveField(field: LayerField, type?: FieldType): Promise<LayerField>;
}

type LiteralOperand = Extract<Operand, { type: 'value' | 'date' }>;
type Operator = Exclude<Comparison, '<>'>;

const maxCategoryFields = 10;
const maxCategories = 200;
const mirroredOperators: Partial<Record<Comparison, Comparison>> = {
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

const isLiteral = (operand: Operand): operand is LiteralOperand =>
  operand.type === 'value' || operand.type === 'date';

const unwrapCase = (operand: Operand): Operand =>
  operand.type === 'call' ? unwrapCase(operand.operand) : operand;

const toFieldOperand = (field: LayerField): FieldOperand => ({
  type: 'field',
  name: field.name,
  ...(field.type === 'date' && { isDate: true }),
  ...(field.format && { conversion: field }),
});

const createTypeError = (field: LayerField, expected: string, value: Literal) =>
  createArgumentError(`${field.name} contains ${expected}, not ${truncateValue(value)}.`);

/** NaN when `value` is not a number in the unit of `field`. */
function readNumberLiteral(value: Literal, { format, unit }: LayerField): number {
  if (typeof value !== 'string') return Number(value);
  const readings = parseNumberText(value);
  const hasTwoReadings = readings && Math.abs(readings['.'] - readings[',']) > 0;
  if (hasTwoReadings && format?.decimalSeparator === ',')
    throw createArgumentError(
      `The number '${truncateValue(value)}' is ambiguous. Write ${readings['.']} or ${readings[',']}, without quotes.`,
    );
  const decimalSeparator = hasTwoReadings ? '.' : undefined;
  return convertNumber(value, { decimalSeparator, unit: format?.unit ?? unit });
}

function readDateLiteral(literal: LiteralOperand, field: LayerField): DateLiteral | undefined {
  if (literal.type === 'date') return toDateLiteral(literal);
  const parsed = parseDateLiteral(String(literal.value));
  if (parsed || !field.format) return parsed;
  const time = getConverter(field)(literal.value);
  return typeof time === 'number' ? { time, hasOffset: true } : undefined;
}

/** The type that `field` must be read as to be compared with `literals`, if it is not its own. */
function getRequiredType(field: LayerField, operator: Operator, literals: LiteralOperand[]) {
  const hasType = (type: string) => literals.some(({ value }) => typeof value === type);
  if (literals.some(({ type }) => type === 'date')) return 'date';
  if (field.type === 'number') {
    const isDateText = ({ value }: LiteralOperand) =>
      typeof value === 'string' && !parseNumberText(value) && parseDateLiteral(value);
    return literals.every(isDateText) ? 'date' : undefined;
  }
  if (field.type !== 'string') return undefined;
  if (hasType('boolean')) return 'boolean';
  return operator !== '=' && hasType('number') ? 'number' : undefined;
}

/** Binds a parsed clause to a layer's schema: actual field names, typed literals and stored spellings. */
export class Binder {
  readonly #text: TextBinder;

  constructor(private readonly columns: FieldSource) {
    this.#text = new TextBinder(columns);
  }

  /** What the model should know about literals that match no stored value. */
  get hints(): string[] {
    return this.#text.hints;
  }

  async bind(condition: Condition, isNegated = false): Promise<Condition> {
    if ('parts' in condition) {
      const parts = await Promise.all(condition.parts.map((part) => this.bind(part, isNegated)));
      return { ...condition, parts };
    }
    if ('part' in condition) return { ...condition, part: await this.bind(condition.part, true) };
    if (condition.type === 'null') return this.#bindNull(condition.left);
    if (condition.type === 'compare') {
      const { left, operator, right } = condition;
      if (isLiteral(left) && !isLiteral(right)) {
        const swapped = {
          operator: mirroredOperators[operator] ?? operator,
          left: right,
          right: left,
        };
        return this.bind({ ...condition, ...swapped }, isNegated);
      }
      if (right.type === 'value' && right.value === null)
        throw createArgumentError('Nothing equals NULL. Write IS NULL or IS NOT NULL.');
      if (operator === '<>') {
        const part = await this.bind({ ...condition, operator: '=' }, true);
        const isEquality = part.type === 'compare' && part.operator === '=';
        return isEquality ? { ...part, operator } : { type: 'not', part };
      }
    }

    let bound: Condition;
    if (condition.type === 'like') bound = await this.#bindLike(condition);
    else if (condition.type === 'in')
      bound = await this.#bindComparison(condition.left, '=', condition.list);
    else
      bound = await this.#bindComparison(condition.left, condition.operator as Operator, [
        condition.right,
      ]);
    const subject = unwrapCase(condition.left);
    const field = subject.type === 'field' && findFieldByName(this.columns.fields, subject.name);
    return isNegated && field && field.subtypes ? propagateNull(bound, field) : bound;
  }

  /** Binds the fields of an expression, which must be of `type` if one is given. */
  async bindOperand(operand: Operand, type?: FieldType): Promise<Operand> {
    switch (operand.type) {
      case 'field':
        return toFieldOperand(await this.columns.resolveField(this.#getField(operand), type));
      case 'call':
        return { ...operand, operand: await this.bindOperand(operand.operand) };
      case 'extract': {
        const date = await this.bindOperand(operand.operand, 'date');
        if (date.type !== 'field')
          throw createArgumentError('EXTRACT takes a date field or a DATE literal.');
        return { ...operand, operand: date, timeZone: this.#getField(date).timeZone };
      }
      case 'math': {
        const isDate = (side: Operand) =>
          side.type === 'date' || (side.type === 'field' && this.#getField(side).type === 'date');
        if (isDate(operand.left) || isDate(operand.right))
          throw createArgumentError("To move a date, write CURRENT_DATE - INTERVAL '7' DAY.");
        const left = await this.bindOperand(operand.left, 'number');
        return { ...operand, left, right: await this.bindOperand(operand.right, 'number') };
      }
      default:
        return operand;
    }
  }

  #getField({ name }: FieldOperand): LayerField {
    return requireField(this.columns.fields, name);
  }

  async #bindNull(operand: Operand): Promise<Condition> {
    if (operand.type !== 'field') return { type: 'null', left: await this.bindOperand(operand) };
    const field = this.#getField(operand);
    const { name } = field;
    if (field.type !== 'string' && !isAmbiguous(field))
      return { type: 'null', left: await this.bindOperand(operand) };
    // Files write a missing text as an empty one, so both count as NULL.
    const left: Operand = { type: 'field', name };
    const spellings = await this.columns.getSpellings(field, (key) => !key);
    const blanks = spellings ? spellings.get('') : [''];
    const isNull: Condition = { type: 'null', left };
    return blanks ? joinConditions('or', [isNull, createMembership(left, blanks)]) : isNull;
  }

  async #bindComparison(left: Operand, operator: Operator, others: Operand[]): Promise<Condition> {
    const subject = unwrapCase(left);
    if (subject.type === 'field' && operator === '=') {
      const field = await this.#findComparedField(subject, others);
      const isText = field.type === 'string' || listCodes(field).length > 0;
      const list = isText ? others.map((other) => this.#readAsText(other)) : others;
      if (list.every(isLiteral)) return this.#bindLiterals(field, operator, list);
    } else if (left.type === 'field' && others.every(isLiteral))
      return this.#bindLiterals(this.#getField(left), operator, others);

    const isArithmetic = [left, ...others].some(({ type }) => type === 'math');
    const bindSide = (side: Operand) => this.bindOperand(side, isArithmetic ? 'number' : undefined);
    const boundLeft = await bindSide(left);
    const parts = others.map(async (other): Promise<Condition> => {
      const year = other.type === 'value' ? Number(other.value ?? NaN) : NaN;
      // A year is a range of dates, which a service can evaluate.
      if (boundLeft.type === 'extract' && boundLeft.part === 'YEAR' && /^\d{4}$/.test(`${year}`)) {
        const literal = { time: createDate(year), precision: 'YEAR' } as const;
        return compareWithDate(boundLeft.operand, operator, literal, boundLeft.timeZone);
      }
      return { type: 'compare', operator, left: boundLeft, right: await bindSide(other) };
    });
    return joinConditions('or', await Promise.all(parts));
  }

  /** Models put text in double quotes, or in none, and wrap it in UPPER. */
  #readAsText(operand: Operand): Operand {
    const inner = unwrapCase(operand);
    if (inner.type !== 'field') return isLiteral(inner) ? inner : operand;
    const isField = this.columns.fields.some(
      ({ name }) => name.toLowerCase() === inner.name.toLowerCase(),
    );
    return isField ? operand : { type: 'value', value: inner.name };
  }

  /** For `type = 'cafe'` on a layer with no such field: the one field that has the value, with a warning. */
  async #findComparedField(
    operand: FieldOperand,
    [other, ...rest]: Operand[],
  ): Promise<LayerField> {
    const { fields, displayField: nameField } = this.columns;
    const isGeneric = /^(type|kind|category)$/i.test(operand.name) && !rest.length;
    if (!isGeneric || other?.type !== 'value' || findFieldByName(fields, operand.name))
      return this.#getField(operand);
    const candidates = fields.filter((field) => field.type === 'string' && field !== nameField);
    if (candidates.length > maxCategoryFields) return this.#getField(operand);
    const valueKey = getTextKey(String(other.value));
    const hasValue = await Promise.all(
      candidates.map(async (field) => {
        const texts = (await this.columns.listTexts(field)) ?? [];
        return texts.length <= maxCategories && texts.some((text) => getTextKey(text) === valueKey);
      }),
    );
    const [match, second] = candidates.filter((_, index) => hasValue[index]);
    if (!match || second) return this.#getField(operand);
    this.columns.warn({
      code: 'field-substituted',
      message: `There is no field ${operand.name}, so ${match.name} was used.`,
      values: { requested: operand.name, field: match.alias ?? match.name },
    });
    return match;
  }

  async #bindLiterals(
    field: LayerField,
    operator: Operator,
    literals: LiteralOperand[],
  ): Promise<Condition> {
    const values = literals.filter(({ value }) => value !== null);
    const parts: Condition[] = [];
    const codes = listCodes(field);
    const isLabel = ({ value }: LiteralOperand) =>
      !codes.some(({ code }) => String(code) === String(value)) &&
      codes.some(({ name }) => getTextKey(name) === getTextKey(String(value)));
    const labels = new Set(values.filter(isLabel).map(({ value }) => getTextKey(String(value))));
    if (labels.size && operator !== '=')
      throw createArgumentError(`The labels of ${field.name} have no order. List them with IN.`);
    const labelTest = matchCodes(field, ({ name }) => labels.has(getTextKey(name)));
    if (labelTest) parts.push(labelTest);
    const others = values.filter((value) => !isLabel(value));
    if (others.length) parts.push(await this.#bindValues(field, operator, others));
    if (values.length < literals.length) {
      const left: Operand = { type: 'field', name: field.name };
      parts.push({ type: 'in', left, list: [{ type: 'value', value: null }] });
    }
    return joinConditions('or', parts);
  }

  async #bindValues(
    declared: LayerField,
    operator: Operator,
    literals: LiteralOperand[],
  ): Promise<Condition> {
    const values = literals.map(({ value }) => value);
    const bindText = () => this.#text.bindEquality(declared, values.map(String));
    const requiredType = getRequiredType(declared, operator, literals);
    if (declared.type === 'string' && operator === '=' && !requiredType) return bindText();

    // A service's text field may turn out to store dates, which a year is then compared with.
    const inferred = await this.columns.resolveField(declared);
    const field =
      requiredType && inferred.type !== 'date'
        ? await this.columns.resolveField(declared, requiredType)
        : inferred;
    const left = toFieldOperand(field);
    /** A literal of another type may equal a stored value that was not converted, such as '16A'. */
    const bindUnconverted = (expected: string, index: number) => {
      if (field.format && operator === '=') return bindText();
      throw createTypeError(field, expected, values[index]!);
    };

    if (field.type === 'date') {
      const dates = literals.map((literal) => readDateLiteral(literal, field));
      if (dates.includes(undefined))
        return bindUnconverted("dates such as DATE '2024-12-31'", dates.indexOf(undefined));
      const parts = dates.map((date) => compareWithDate(left, operator, date!, field.timeZone));
      return joinConditions('or', parts);
    }
    const typed = values.map((value) => {
      if (field.type === 'string') return String(value);
      return field.type === 'boolean' ? convertBoolean(value) : readNumberLiteral(value, field);
    });
    const invalidIndex = typed.findIndex((value) => value === undefined || Number.isNaN(value));
    if (invalidIndex >= 0) {
      const labels = [...new Set(listCodes(field).map(({ name }) => name))];
      const expected = field.type === 'boolean' ? 'TRUE or FALSE' : 'numbers';
      return bindUnconverted(labels.length ? formatList(labels) : expected, invalidIndex);
    }
    if (operator === '=') return createMembership(left, typed as Literal[]);
    return { type: 'compare', operator, left, right: { type: 'value', value: typed[0]! } };
  }

  /** LIKE reads the stored text, and ignores case and accents with or without UPPER. */
  async #bindLike(like: Extract<Condition, { type: 'like' }>): Promise<Condition> {
    const subject = unwrapCase(like.left);
    if (subject.type !== 'field') return { ...like, left: await this.bindOperand(like.left) };
    const field = this.#getField(subject);
    const codes = listCodes(field);
    if (codes.length) {
      const isMatch = compileLikePattern(
        foldText(like.pattern),
        like.escape && foldText(like.escape),
      );
      const test = matchCodes(field, ({ code, name }) =>
        [name, String(code)].some((text) => isMatch(foldText(text))),
      );
      if (test) return test;
      throw createArgumentError(
        `No ${field.name} is like '${truncateValue(like.pattern)}'. It contains ${formatList(codes.map(({ name }) => name))}.`,
      );
    }
    if (field.type === 'date')
      throw createArgumentError(
        `LIKE does not apply to the date field ${field.name}. Write EXTRACT(YEAR FROM ${field.name}) = 2024, or compare it with DATE '2024-12-31'.`,
      );
    const stored = { ...like, left: { type: 'field', name: field.name } } as const;
    return field.type === 'string' || field.format ? this.#text.bindLike(field, stored) : stored;
  }
}
