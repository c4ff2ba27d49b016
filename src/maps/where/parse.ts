import {
  addInterval,
  calendarUnits,
  dateParts,
  extractDatePart,
  truncateDate,
  type CalendarUnit,
} from '../catalog/calendar.js';
import { getUserTimeZone, toWallClock } from '../catalog/time-zone.js';
import { isNumericCode } from '../catalog/numbers.js';
import { createArgumentError } from '../errors.js';
import { mapLimits } from '../limits.js';
import { parseDateLiteral } from './bind-dates.js';
import type { Comparison, Condition, DateOperand, DatePart, Operand } from './syntax.js';

type Node = Condition | Operand;

const tokenPattern =
  /'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[\p{L}_][\p{L}\p{N}\p{M}_.:]*|<=|>=|<>|!=|==|--|\S/giu;
const comparisons: Record<string, Comparison> = {
  '=': '=',
  '==': '=',
  '<>': '<>',
  '!=': '<>',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
};
const reservedWordPattern = /^(AND|OR|NOT|IN|I?LIKE|BETWEEN|IS|SELECT)$/i;

const isOperand = (node: Node): node is Operand =>
  ['field', 'value', 'date', 'call', 'extract', 'math'].includes(node.type);

const unquote = (token: string) => token.slice(1, -1).replaceAll(token[0]!.repeat(2), token[0]!);

const getWallClock = ({ value, wallClock }: DateOperand) =>
  wallClock ? value : toWallClock(value, getUserTimeZone());

function findCalendarUnit(text = ''): CalendarUnit {
  const unit = calendarUnits.find((name) => name === text.toUpperCase().replace(/S$/, ''));
  if (unit) return unit;
  throw createArgumentError(
    `"${text.slice(0, 40)}" is not a date unit. Units: ${calendarUnits.join(', ')}.`,
  );
}

/** A recursive descent parser. Each method calls the one for the next higher operator precedence. */
class Parser {
  #index = 0;
  #depth = 0;

  constructor(private readonly tokens: string[]) {}

  parseClause(): Condition {
    this.#accept('WHERE');
    const condition = this.#toCondition(this.#parseLogical('or'));
    if (this.#index < this.tokens.length) this.#fail('AND or OR');
    return condition;
  }

  parseOperand(): Operand {
    const operand = this.#toOperand();
    if (this.#index < this.tokens.length) this.#fail('the end');
    return operand;
  }

  #fail(expected: string): never {
    const found = this.tokens[this.#index]?.slice(0, 40) ?? 'the end';
    throw createArgumentError(
      `where is not valid: expected ${expected} but found ${found}. Example: type = 'park' AND size > 5`,
    );
  }

  /** Consumes and returns the next token if it is one of `words`, in any letter case. */
  #accept<Word extends string>(...words: Word[]): Word | undefined {
    const word = words.find((candidate) => candidate === this.tokens[this.#index]?.toUpperCase());
    if (word) this.#index++;
    return word;
  }

  #expect(word: string) {
    if (!this.#accept(word)) this.#fail(word);
  }

  #parseString(): string {
    if (!/^(['"]).*\1$/s.test(this.tokens[this.#index] ?? '')) this.#fail('text in quotes');
    return unquote(this.tokens[this.#index++]!);
  }

  #parseNested<T>(read: () => T): T {
    if (++this.#depth > mapLimits.whereDepth)
      throw createArgumentError(`where is nested more than ${mapLimits.whereDepth} deep.`);
    const node = read();
    this.#depth--;
    return node;
  }

  /** A bare field or boolean, such as `open`, means `open = TRUE`. */
  #toCondition(node: Node): Condition {
    if (!isOperand(node)) return node;
    if (node.type !== 'field' && !(node.type === 'value' && typeof node.value === 'boolean'))
      this.#fail('a comparison');
    return { type: 'compare', operator: '=', left: node, right: { type: 'value', value: true } };
  }

  #toOperand(node: Node = this.#parseAdditive()): Operand {
    return isOperand(node) ? node : this.#fail('AND or OR');
  }

  #parseLogical(type: 'or' | 'and'): Node {
    const parts: Node[] = [];
    do parts.push(type === 'or' ? this.#parseLogical('and') : this.#parseNot());
    while (this.#accept(type.toUpperCase()));
    return parts[1] ? { type, parts: parts.map((part) => this.#toCondition(part)) } : parts[0]!;
  }

  #parseNot(): Node {
    if (!this.#accept('NOT')) return this.#parsePredicate();
    return { type: 'not', part: this.#toCondition(this.#parseNested(() => this.#parseNot())) };
  }

  #parsePredicate(): Node {
    const left = this.#parseAdditive();
    if (!isOperand(left)) return left;
    const symbol = this.#accept(...Object.keys(comparisons));
    if (symbol)
      return { type: 'compare', operator: comparisons[symbol]!, left, right: this.#toOperand() };

    const hasIs = this.#accept('IS');
    const hasNot = this.#accept('NOT');
    const keyword = hasIs ? this.#accept('NULL') : this.#accept('IN', 'LIKE', 'ILIKE', 'BETWEEN');
    if (!keyword) {
      if (hasIs) this.#fail('NULL');
      if (hasNot) this.#fail('IN, LIKE or BETWEEN');
      return left;
    }
    const part = this.#parseKeywordPredicate(keyword, left);
    return hasNot ? { type: 'not', part } : part;
  }

  #parseKeywordPredicate(word: string, left: Operand): Condition {
    if (word === 'NULL') return { type: 'null', left };
    if (word === 'BETWEEN') {
      const low: Condition = { type: 'compare', operator: '>=', left, right: this.#toOperand() };
      this.#expect('AND');
      return {
        type: 'and',
        parts: [low, { type: 'compare', operator: '<=', left, right: this.#toOperand() }],
      };
    }
    if (word === 'IN') {
      const list: Operand[] = [];
      this.#expect('(');
      do list.push(this.#toOperand());
      while (this.#accept(','));
      this.#expect(')');
      return { type: 'in', left, list };
    }
    const pattern = this.#parseString();
    const escape = this.#accept('ESCAPE') && this.#parseString();
    if (escape !== undefined && escape.length !== 1)
      throw createArgumentError('ESCAPE takes one character.');
    const like = { type: 'like', left, pattern, ...(escape && { escape }) } as const;
    return word === 'LIKE' ? like : ignoreCase(like);
  }

  #parseAdditive(left = this.#parseMultiplicative()): Node {
    const operator = this.#accept('+', '-');
    if (!operator) return left;
    return this.#parseNested(() => {
      if (left.type === 'date')
        return this.#parseAdditive(this.#parseDateOffset(left, operator === '+' ? 1 : -1));
      const right = this.#toOperand(this.#parseMultiplicative());
      return this.#parseAdditive({ type: 'math', operator, left: this.#toOperand(left), right });
    });
  }

  #parseMultiplicative(left = this.#parsePrimary()): Node {
    const operator = this.#accept('*', '/');
    if (!operator) return left;
    const right = this.#toOperand(this.#parsePrimary());
    return this.#parseNested(() =>
      this.#parseMultiplicative({ type: 'math', operator, left: this.#toOperand(left), right }),
    );
  }

  /** Reads `INTERVAL '1' MONTH`, `INTERVAL '1 month'` or a number of days. */
  #parseDateOffset(date: DateOperand, sign: number): Operand {
    const isInterval = this.#accept('INTERVAL');
    const [amount = '', unitText, extra] = (this.tokens[this.#index++] ?? '')
      .replaceAll("'", '')
      .trim()
      .split(/\s+/);
    const unit = isInterval ? findCalendarUnit(unitText ?? this.tokens[this.#index++]) : 'DAY';
    const value = addInterval(date.value, sign * Number(amount || NaN), unit);
    if (extra || Number.isNaN(new Date(value).getTime()))
      throw createArgumentError("To move a date, write CURRENT_DATE - INTERVAL '7' DAY.");
    const gainsTime = date.wallClock === 'date' && value !== truncateDate(value, 'DAY');
    return { ...date, value, ...(gainsTime && { wallClock: 'timestamp' }) };
  }

  #parseDateLiteral(): Operand {
    const literal = parseDateLiteral(this.#parseString());
    if (!literal || (literal.precision ?? 'DAY') !== 'DAY')
      throw createArgumentError("Write a date as DATE '2024-12-31'.");
    const { time: value, precision, hasOffset } = literal;
    if (hasOffset) return { type: 'date', value };
    return { type: 'date', value, wallClock: precision ? 'date' : 'timestamp' };
  }

  #parseCurrentDate(): Operand | undefined {
    const hasParentheses = this.tokens[this.#index + 1] === '(';
    const name = this.#accept(
      'CURRENT_DATE',
      'CURRENT_TIMESTAMP',
      ...(hasParentheses ? ['NOW'] : []),
    );
    if (!name) return undefined;
    if (this.#accept('(')) this.#expect(')');
    if (name !== 'CURRENT_DATE') return { type: 'date', value: Date.now() };
    const today = truncateDate(toWallClock(Date.now(), getUserTimeZone()), 'DAY');
    return { type: 'date', value: today, wallClock: 'date' };
  }

  #parseFunctionCall(): Operand {
    const name =
      this.#accept('UPPER', 'LOWER', 'EXTRACT', 'DATE_TRUNC', ...dateParts) ??
      this.#fail('a field, UPPER, LOWER or EXTRACT');
    this.#index++;
    const readArgument = () => this.#toOperand(this.#parseParenthesized());
    if (name === 'UPPER' || name === 'LOWER')
      return { type: 'call', name, operand: readArgument() };
    if (name === 'DATE_TRUNC') {
      const unit = findCalendarUnit(this.#parseString());
      this.#expect(',');
      const date = readArgument();
      if (date.type !== 'date')
        throw createArgumentError(
          'DATE_TRUNC takes a literal, such as CURRENT_DATE. For a field, use EXTRACT.',
        );
      const wallClock = /HOUR|MINUTE|SECOND/.test(unit) ? date.wallClock : 'date';
      const time = wallClock ? getWallClock(date) : date.value;
      return { type: 'date', value: truncateDate(time, unit), wallClock };
    }
    let part = name as DatePart;
    if (name === 'EXTRACT') {
      part = this.#accept(...dateParts) ?? this.#fail(dateParts.join(', '));
      this.#expect('FROM');
    }
    const operand = readArgument();
    if (operand.type !== 'date') return { type: 'extract', part, operand };
    return { type: 'value', value: extractDatePart(getWallClock(operand), part) };
  }

  #parseParenthesized(): Node {
    const inner = this.#parseNested(() => this.#parseLogical('or'));
    this.#expect(')');
    return inner;
  }

  #parsePrimary(): Node {
    if (this.#accept('(')) return this.#parseParenthesized();
    const constant = this.#accept('NULL', 'TRUE', 'FALSE');
    if (constant) return { type: 'value', value: constant === 'NULL' ? null : constant === 'TRUE' };
    const currentDate = this.#parseCurrentDate();
    if (currentDate) return currentDate;

    const sign = this.#accept('-') ? -1 : 1;
    const [token = '', next = ''] = this.tokens.slice(this.#index, this.#index + 2);
    if (token && Number.isFinite(Number(token))) {
      this.#index++;
      // A number would lose the leading zero of a code, or the last digits of a long id.
      if (sign > 0 && isNumericCode(token)) return { type: 'value', value: token };
      return { type: 'value', value: sign * Number(token) || 0 };
    }
    if (sign < 0) this.#fail('a number');
    if (token.startsWith("'")) return { type: 'value', value: this.#parseString() };
    if (next.startsWith("'") && this.#accept('DATE', 'TIMESTAMP')) return this.#parseDateLiteral();
    if (next === '(') return this.#parseFunctionCall();
    const isQuoted = /^["`]./s.test(token);
    if (!isQuoted && (!/^[\p{L}_]/u.test(token) || reservedWordPattern.test(token)))
      this.#fail('a field or a value');
    this.#index++;
    return { type: 'field', name: isQuoted ? unquote(token) : token };
  }
}

/** Makes a LIKE condition case-insensitive. */
export const ignoreCase = (like: Extract<Condition, { type: 'like' }>): Condition => ({
  ...like,
  left: { type: 'call', name: 'UPPER', operand: like.left },
  pattern: like.pattern.toUpperCase(),
  ...(like.escape && { escape: like.escape.toUpperCase() }),
});

function tokenize(text: string): string[] {
  if (text.length > mapLimits.whereChars)
    throw createArgumentError(`where is longer than ${mapLimits.whereChars} characters.`);
  const tokens: string[] = text.match(tokenPattern) ?? [];
  while (tokens.at(-1) === ';') tokens.pop();
  return tokens;
}

/** Parses a SQL `where` clause. `undefined` if it is empty or `1=1`. Throws `bad-arguments` if it is invalid. */
export function parseWhere(text = ''): Condition | undefined {
  const tokens = tokenize(text);
  return /^(|\*|true|1 = 1)$/i.test(tokens.join(' '))
    ? undefined
    : new Parser(tokens).parseClause();
}

/** Parses an expression such as `EXTRACT(YEAR FROM built)`. */
export const parseExpression = (text: string) => new Parser(tokenize(text)).parseOperand();
