// Infers the type and unit of an expression, where the statement shows them.
import { convertUnit, findUnit } from '../../catalog/units.js';
import {
  getArguments,
  getNumber,
  isKeyword,
  isQuery,
  unwrapGroups,
  type SqlNode,
} from '../syntax/nodes.js';
import { parseSelectList } from '../syntax/select.js';
import { getSearchDistance } from '../syntax/spatial-predicates.js';
import type { ColumnType } from '../types.js';
import type { Binding, Scope } from './scope.js';

/** Functions whose result has the type and unit of their first argument. */
const preservingPattern =
  /^(sum|total|avg|min|max|median|stddev\w*|percentile\w*|round|abs|floor|ceil|ceiling|coalesce|ifnull|nullif|greatest|least|lag|lead|first_value|last_value)$/;
const booleanPattern = /^(like|bool_and|bool_or|st_disjoint|st_isvalid|st_isempty)$/;
const numberPattern =
  /^(count|extract|date_part|year|month|day|hour|julianday|(char_)?length|instr|strpos|st_[xy](min|max)?|st_n\w+|row_number|(dense_)?rank|ntile|sqrt|power|var\w*|corr)$/;
const textPattern = /^(strftime|to_char|substr(ing)?|left|right|split_part|[lr]?trim|replace)$/;
/** These convert text to a number. */
const arithmeticPattern = /^(sum|total|avg|median|stddev\w*|round|abs|floor|ceil|ceiling)$/;
const scaledUnits = ['km', 'mi', 'km²', 'ha'];

export function describeBinding(binding: Binding | undefined): ColumnType {
  if (!binding) return {};
  if (binding.expression) return describeExpression(binding.expression, binding.scope);
  const { column } = binding;
  if (!column) return { type: 'geometry' };
  const unit = column.type === 'number' ? column.field.unit : undefined;
  return unit ? { type: column.type, unit } : { type: column.type };
}

function describeCall(call: SqlNode, scope: Scope): ColumnType {
  const name = call.text;
  if (name === 'st_area') return { type: 'number', unit: 'm²' };
  if (/^st_(length|perimeter|distance(sphere)?)$/.test(name)) return { type: 'number', unit: 'm' };
  if (booleanPattern.test(name) || getSearchDistance(call)) return { type: 'boolean' };
  if (/^(date|datetime|date_trunc|now)$/.test(name)) return { type: 'date' };
  if (numberPattern.test(name)) return { type: 'number' };
  if (textPattern.test(name)) return { type: 'string' };
  const first = call.children.find((node) => !isKeyword(node, 'DISTINCT', 'ALL'));
  if (!first || !preservingPattern.test(name)) return {};
  const described = describeExpression(first, scope);
  return arithmeticPattern.test(name) && described.type !== 'number'
    ? { type: 'number' }
    : described;
}

/** The unit of a measurement that is divided by `divisor`, such as km for meters by 1000. */
function scaleUnit(unit: string | undefined, divisor: number): string | undefined {
  const from = findUnit(unit ?? '');
  const isMatch = (symbol: string) =>
    from && Math.abs(convertUnit(divisor, from, findUnit(symbol)!) - 1) < 1e-4;
  return divisor === 1 ? unit : scaledUnits.find(isMatch);
}

function describeBinary({ text: operator, children }: SqlNode, scope: Scope): ColumnType {
  if (operator === '<->') return { type: 'number', unit: 'm' };
  if (/^(IN|IS|IS NOT|&&|[<>=]=?|<>)$/.test(operator)) return { type: 'boolean' };
  if (operator === '%' || operator === '^') return { type: 'number' };
  if (!/^[-+*/]$/.test(operator)) return {};
  const left = describeExpression(children[0]!, scope);
  const factor = getNumber(children[1]);
  let unit: string | undefined;
  if (operator === '*' || operator === '/')
    unit = scaleUnit(left.unit, operator === '/' ? factor : 1 / factor);
  else {
    const right = describeExpression(children[1]!, scope);
    if (left.type === 'date')
      return right.type === 'date' ? { type: 'number', unit: 'days' } : left;
    if (left.unit === right.unit) unit = left.unit;
  }
  return unit ? { type: 'number', unit } : { type: 'number' };
}

function describeCast({ text: typeName, children }: SqlNode, scope: Scope): ColumnType {
  if (/^(date|time)/.test(typeName)) return { type: 'date' };
  if (/^bool/.test(typeName)) return { type: 'boolean' };
  if (/^geo/.test(typeName)) return { type: 'geometry' };
  if (/text|char/.test(typeName)) return { type: 'string' };
  const operand = describeExpression(children[0]!, scope);
  return operand.type === 'number' ? operand : { type: 'number' };
}

/** `expression` is as the statement has it, before any rewrite. */
export function describeExpression(expression: SqlNode, scope: Scope): ColumnType {
  const node = unwrapGroups(expression);
  const [first] = node.children;
  if (isQuery(node)) {
    const inner = scope.enter(node);
    const [item] = inner ? parseSelectList(inner.select).items : [];
    return item ? describeExpression(item.expression, inner!) : {};
  }
  switch (node.type) {
    case 'name':
      if (/^current_(date|timestamp)$/i.test(node.source ?? '')) return { type: 'date' };
      return describeBinding(scope.resolve(node));
    case 'literal':
      return /^(TRUE|FALSE)$/.test(node.text) ? { type: 'boolean' } : {};
    case 'call':
      return node.text === 'coalesce' && getArguments(node).some(({ type }) => type === 'string')
        ? {}
        : describeCall(node, scope);
    case 'binary':
      return describeBinary(node, scope);
    case 'cast':
      return describeCast(node, scope);
    case 'group':
      return node.children.some((child) => isKeyword(child, 'AND', 'OR', 'NOT'))
        ? { type: 'boolean' }
        : {};
    case 'sequence':
      return isKeyword(first, 'EXISTS') ? { type: 'boolean' } : describeExpression(first!, scope);
    default:
      return {};
  }
}
