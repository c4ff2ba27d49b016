// Makes a comparison mean what it means in `where`, with the binders that `where` uses.
import type { ToolWarning } from '../../../conversation/types.js';
import { indexSpellings } from '../../catalog/text.js';
import { toWallClock } from '../../catalog/time-zone.js';
import { convertBoolean, convertNumber, listCodes } from '../../catalog/values.js';
import { truncateValue } from '../../catalog/names.js';
import { compareWithDate } from '../../where/bind-dates.js';
import { TextBinder } from '../../where/bind-text.js';
import { listOperands, type Comparison, type Condition } from '../../where/syntax.js';
import { createSqlError } from '../errors.js';
import { formatDate } from '../functions/date-text.js';
import { internalFunctionNames, textCollation } from '../internal-names.js';
import {
  createBinary,
  createCall,
  createConjunction,
  createGroup,
  createKeyword,
  createName,
  createNumber,
  createSequence,
  createString,
  getArguments,
  getNumber,
  isKeyword,
  isQuery,
  joinNodes,
  type SqlNode,
} from '../syntax/nodes.js';
import type { Column } from '../worker/column.js';
import { evaluateDate } from './date-literals.js';
import { describeExpression } from './describe.js';
import type { Scope } from './scope.js';

/** One side of a comparison, before and after its own rewrite. */
export interface Side {
  original: SqlNode;
  node: SqlNode;
}

const mirrored: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

const isLiteral = ({ type }: SqlNode) => type === 'string' || type === 'literal';
const hasCollation = ({ children }: SqlNode) => isKeyword(children[1], 'COLLATE');
const addCollation = (node: SqlNode) =>
  createSequence(node, createKeyword('COLLATE'), createName(textCollation));
const negate = (node: SqlNode) => createGroup(createKeyword('NOT'), node);
const createList = (items: SqlNode[], separator?: string) =>
  createGroup(
    ...joinNodes(
      items.map((item) => [item]),
      separator,
    ),
  );

function toDateTest(left: SqlNode, condition: Condition): SqlNode {
  if ('parts' in condition)
    return createConjunction(...condition.parts.map((part) => toDateTest(left, part)));
  const { operator, right } = condition as { operator: string; right: { value: number } };
  return createBinary(left, operator, createString(formatDate(right.value)));
}

/** Converts a quoted literal to the type of the column that it is compared with. */
function convertLiteral(literal: SqlNode, { name, type, field }: Column): SqlNode {
  const codes = listCodes(field);
  const label = codes.find(({ code }) => String(code) === literal.text)?.name;
  if (label && field.subtypes)
    throw createSqlError(`${name} contains labels, such as '${label}'. Compare it with a label.`);
  if (label) return createString(label);
  if (literal.type !== 'string' || type === 'string') return literal;
  const format = { decimalSeparator: '.', unit: field.format?.unit ?? field.unit } as const;
  const value = Number(
    type === 'boolean' ? convertBoolean(literal.text) : convertNumber(literal.text, format),
  );
  if (!Number.isNaN(value)) return createNumber(value);
  const expected = type === 'boolean' ? 'TRUE or FALSE' : 'numbers';
  throw createSqlError(`${name} contains ${expected}, not '${truncateValue(literal.text)}'.`);
}

/** To SQLite, a computed number never equals a text: `year(opened) = '2024'` would be false. */
function compareNumbers(left: SqlNode, operator: string, literals: SqlNode[], type?: string) {
  const isMixed =
    type === 'number'
      ? literals.some((literal) => literal.type === 'string')
      : type === 'string' && literals.every((literal) => !Number.isNaN(getNumber(literal)));
  if (!isMixed) return undefined;
  const toNumber = (node: SqlNode) => createCall(internalFunctionNames.toNumber, node);
  return createBinary(toNumber(left), operator, createList(literals.map(toNumber)));
}

export class ComparisonBinder {
  readonly warnings: ToolWarning[] = [];
  readonly hints: string[] = [];
  readonly #spellings = new Map<Column, Map<string, string[]>>();

  constructor(private readonly nowMs: number) {}

  async bind(left: Side, operator: string, right: Side, scope: Scope): Promise<SqlNode> {
    if (operator !== 'IN' && isLiteral(left.original) && !isLiteral(right.original))
      return this.bind(right, mirrored[operator] ?? operator, left, scope);
    const { type } = describeExpression(left.original, scope);
    if (operator.startsWith('IS')) {
      const isNullTest = right.node.type === 'literal' && right.node.text === 'NULL';
      // Files write a missing text as an empty one, so both count as NULL.
      const isBlankable = isNullTest && type === 'string';
      const value = createCall('nullif', addCollation(left.node), createString(''));
      return createBinary(isBlankable ? value : left.node, operator, right.node);
    }
    if (right.node.type === 'literal' && right.node.text === 'NULL')
      throw createSqlError('Nothing equals NULL. Write IS NULL or IS NOT NULL.');

    const operands = operator === 'IN' ? getArguments(right.original) : [right.original];
    const binding = scope.resolve(left.original);
    const source = binding?.expression ? undefined : binding;
    const column = source?.column;
    const dateTest = type === 'date' && this.#bindDates(left.node, operator, operands, column);
    if (dateTest) return dateTest;
    const hasLiterals =
      operands.length > 0 && operands.every(isLiteral) && !hasCollation(left.node);
    const numberTest =
      hasLiterals && !column && compareNumbers(left.node, operator, operands, type);
    if (numberTest) return numberTest;
    if (!column || !hasLiterals) return this.#compareByKey(left.node, operator, right.node, type);

    let literals = operands.map((literal) => convertLiteral(literal, column));
    const isEquality = !(operator in mirrored);
    if (type === 'string' && !isEquality && !Number.isNaN(getNumber(operands[0])))
      return this.#compareAsNumber(left.node, operator, operands[0]!, column);
    if (type === 'string' && isEquality)
      literals = await this.#bindTexts(literals, column, source.table.definition.isFiltered);
    if (operator !== 'IN' && literals.length === 1)
      return createBinary(left.node, operator, literals[0]!);
    const test = createBinary(left.node, 'IN', createList(literals));
    return operator === '<>' ? negate(test) : test;
  }

  /** A column has the collation already, but the result of a function does not. */
  #compareByKey(left: SqlNode, operator: string, right: SqlNode, type?: string): SqlNode {
    const needsCollation = (type ?? 'string') === 'string' && ![left, right].some(hasCollation);
    const isRowValue = left.type === 'group' && !isQuery(left) && getArguments(left).length > 1;
    return createBinary(needsCollation && !isRowValue ? addCollation(left) : left, operator, right);
  }

  #compareAsNumber(left: SqlNode, operator: string, literal: SqlNode, column: Column): SqlNode {
    if (listCodes(column.field).length)
      throw createSqlError(`The labels of ${column.name} have no order. List them with IN.`);
    return createBinary(createCall(internalFunctionNames.toNumber, left), operator, literal);
  }

  /** A date with no time stands for its whole day, month or year. */
  #bindDates(left: SqlNode, operator: string, operands: SqlNode[], column?: Column) {
    const tests: SqlNode[] = [];
    for (const operand of operands) {
      const date = evaluateDate(operand, this.nowMs);
      if (!date && isLiteral(operand))
        throw createSqlError(
          `${truncateValue(operand.text)} is not a date. Write a date as '2024-12-31'.`,
        );
      if (!date) return undefined;
      const time = date.hasOffset ? toWallClock(date.time, column?.field.timeZone) : date.time;
      const comparison = (operator in mirrored ? operator : '=') as Exclude<Comparison, '<>'>;
      const placeholder = { type: 'value', value: null } as const;
      tests.push(toDateTest(left, compareWithDate(placeholder, comparison, { ...date, time })));
    }
    return operator === '<>' ? negate(tests[0]!) : createList(tests, 'OR');
  }

  /** Replaces a literal that no row has by its variants, as 'fire_station' for 'Fire Station'. */
  async #bindTexts(literals: SqlNode[], column: Column, isFiltered: boolean): Promise<SqlNode[]> {
    const isAbsent = ({ type, text }: SqlNode) =>
      type === 'string' && !column.findRows(text).length;
    const absent = literals.filter(isAbsent).map(({ text }) => text);
    if (!absent.length || !column.values.length) return literals;
    const texts = [...new Set(column.values)].filter((value) => typeof value === 'string');
    const spellings = this.#spellings.get(column) ?? indexSpellings(texts);
    this.#spellings.set(column, spellings);
    const warnings: ToolWarning[] = [];
    const binder = new TextBinder({
      listTexts: async () => texts,
      getSpellings: async () => spellings,
      warn: (warning) => warnings.push(warning),
    });
    const condition = await binder.bindEquality(column.field, absent);
    // A service may have the value in a row that it did not send.
    if (!isFiltered) {
      this.warnings.push(...warnings);
      this.hints.push(...binder.hints);
    }
    const variants = listOperands(condition).flatMap((operand) =>
      operand.type === 'value' ? createString(String(operand.value)) : [],
    );
    return [...literals.filter((literal) => !isAbsent(literal)), ...variants];
  }
}
