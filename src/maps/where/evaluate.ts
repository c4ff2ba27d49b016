import type { GeoJsonProperties } from 'geojson';
import { toText } from '../../utils/json.js';
import { extractDatePart } from '../catalog/calendar.js';
import { getTextKey } from '../catalog/text.js';
import { toWallClock } from '../catalog/time-zone.js';
import { createReader, getStoredValue } from '../catalog/values.js';
import { parseTime } from './dates.js';
import type { Comparison, Condition, Operand } from './syntax.js';

/** SQL has three truth values: null is "unknown", which NOT leaves unknown and no filter keeps. */
type RowTest = (row: GeoJsonProperties) => boolean | null;
type RowReader = (row: GeoJsonProperties) => unknown;

/** Converts a number or a numeric string. Any other value is NaN. */
function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() ? Number(value) : NaN;
}

const arithmetic = {
  '+': (a: number, b: number) => a + b,
  '-': (a: number, b: number) => a - b,
  '*': (a: number, b: number) => a * b,
  '/': (a: number, b: number) => a / b,
};

const comparisonTests: Record<Comparison, (order: number) => boolean> = {
  '=': (order) => order === 0,
  '<>': (order) => order !== 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

function compileOperand(operand: Operand, asDate = false): RowReader {
  if (asDate) {
    const read = compileOperand(operand);
    return (row) => parseTime(read(row));
  }
  switch (operand.type) {
    case 'field': {
      if (!operand.conversion) return (row) => getStoredValue(row, operand.name);
      const read = createReader(operand.conversion);
      return (row) => read(row) ?? null;
    }
    case 'value':
    case 'date':
      return () => operand.value;
    case 'call': {
      const read = compileOperand(operand.operand);
      const method = operand.name === 'UPPER' ? 'toUpperCase' : 'toLowerCase';
      return (row) => read(row)?.toString()[method]() ?? null;
    }
    case 'extract': {
      const read = compileOperand(operand.operand, true);
      return (row) => {
        const time = read(row) as number;
        if (Number.isNaN(time)) return null;
        return extractDatePart(toWallClock(time, operand.timeZone), operand.part);
      };
    }
    case 'math': {
      const [left, right] = [compileOperand(operand.left), compileOperand(operand.right)];
      return (row) => {
        const result = arithmetic[operand.operator](toNumber(left(row)), toNumber(right(row)));
        return Number.isFinite(result) ? result : null;
      };
    }
  }
}

/** Negative, zero or positive; NaN when the two cannot be compared. */
function compareValues(a: unknown, b: unknown, normalize: (text: string) => string): number {
  if (a === null || b === null) return NaN;
  if (typeof a === 'number' || typeof b === 'number') return toNumber(a) - toNumber(b);
  const [first, second] = [normalize(toText(a)), normalize(toText(b))];
  if (first === second) return 0;
  return first < second ? -1 : 1;
}

const anyText = Symbol('%');
const anyCharacter = Symbol('_');

function tokenizeLikePattern(pattern: string, escape?: string): (string | symbol)[] {
  const tokens: (string | symbol)[] = [];
  const characters = [...pattern];
  for (let index = 0; index < characters.length; index++) {
    const character = characters[index]!;
    if (character === escape) tokens.push(characters[++index] ?? character);
    else if (character === '%') tokens.push(anyText);
    else tokens.push(character === '_' ? anyCharacter : character);
  }
  return tokens;
}

/** Backtracks only to the last `%`. A regular expression could take exponential time with many of them. */
export function compileLikePattern(pattern: string, escape?: string): (text: string) => boolean {
  const tokens = tokenizeLikePattern(pattern, escape);
  return (text) => {
    const characters = /[\ud800-\udbff]/.test(text) ? [...text] : text;
    let tokenIndex = 0;
    let textIndex = 0;
    let wildcardIndex = -1;
    let backtrackIndex = 0;
    while (textIndex < characters.length) {
      const token = tokens[tokenIndex];
      if (token === anyText) {
        wildcardIndex = tokenIndex++;
        backtrackIndex = textIndex;
      } else if (token === anyCharacter || token === characters[textIndex]) {
        tokenIndex++;
        textIndex++;
      } else if (wildcardIndex >= 0) {
        tokenIndex = wildcardIndex + 1;
        textIndex = ++backtrackIndex;
      } else return false;
    }
    while (tokens[tokenIndex] === anyText) tokenIndex++;
    return tokenIndex === tokens.length;
  };
}

/** Uses a Set if the list's literals and the row's value have one type, and otherwise compares each item. */

function compileMembership({ left, list }: Extract<Condition, { type: 'in' }>): RowTest {
  const compareEach = compileCondition({
    type: 'or',
    parts: list.map((right) => ({ type: 'compare', operator: '=', left, right })),
  });
  const values = list.map((item) => (item.type === 'value' ? item.value : null));
  const literalType = typeof values[0];
  if (literalType === 'object' || values.some((value) => typeof value !== literalType))
    return compareEach;
  const [read, set] = [compileOperand(left), new Set<unknown>(values)];
  return (row) => {
    const value = read(row);
    if (value === null) return null;
    return typeof value === literalType ? set.has(value) : compareEach(row);
  };
}

function compileCondition(condition: Condition): RowTest {
  switch (condition.type) {
    case 'and':
    case 'or': {
      const tests = condition.parts.map(compileCondition);
      const shortCircuitValue = condition.type === 'or';
      return (row) => {
        let result: boolean | null = !shortCircuitValue;
        for (const test of tests) {
          const part = test(row);
          if (part === shortCircuitValue) return shortCircuitValue;
          if (part === null) result = null;
        }
        return result;
      };
    }
    case 'not': {
      const test = compileCondition(condition.part);
      return (row) => {
        const result = test(row);
        return result === null ? null : !result;
      };
    }
    case 'compare': {
      const sides = [condition.left, condition.right];
      const asDate = sides.some(
        (side) => side.type === 'date' || (side.type === 'field' && side.isDate),
      );
      const [left, right] = [
        compileOperand(condition.left, asDate),
        compileOperand(condition.right, asDate),
      ];
      const testOrder = comparisonTests[condition.operator];
      // The binder has replaced a literal of an equality with its stored spellings.
      const isExact = /^(=|<>)$/.test(condition.operator) && condition.right.type === 'value';
      const normalize = isExact ? String : getTextKey;
      return (row) => {
        const result = compareValues(left(row), right(row), normalize);
        return Number.isNaN(result) ? null : testOrder(result);
      };
    }
    case 'in':
      return compileMembership(condition);
    case 'like': {
      const [read, test] = [
        compileOperand(condition.left),
        compileLikePattern(condition.pattern, condition.escape),
      ];
      return (row) => {
        const value = read(row);
        return value === null ? null : test(toText(value));
      };
    }
    case 'null': {
      const read = compileOperand(condition.left);
      return (row) => read(row) === null;
    }
  }
}

/** Compiles `condition` to a test of a feature's properties. An undefined condition matches every row. */
export function toPredicate(condition: Condition | undefined): (row: GeoJsonProperties) => boolean {
  const test = condition && compileCondition(condition);
  return test ? (row) => test(row) === true : () => true;
}
