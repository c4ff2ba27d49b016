// Translates PostgreSQL's spellings, and replaces the operations that SQLite gets silently wrong.
import { createSqlError } from '../errors.js';
import { formatDate } from '../functions/date-text.js';
import { internalFunctionNames } from '../internal-names.js';
import {
  createBinary,
  createCall,
  createKeyword,
  createNode,
  createNumber,
  createString,
  getNumber,
  isKeyword,
  unwrapGroups,
  type SqlNode,
} from '../syntax/nodes.js';
import type { ColumnType } from '../types.js';
import { getCurrentDate } from './date-literals.js';

const { addInterval, boxesOverlap, toBoolean, toNumber, toTimestamp } = internalFunctionNames;

/** The type of a node's child, by index. */
export type GetChildType = (index: number) => ColumnType['type'];

/** For a conversion to text, so that the result of `6 / 2` is "3" and not "3.0". */
const trimZero = (node: SqlNode, type: ColumnType['type']) =>
  type === 'number' ? createCall(toNumber, node) : node;

function translateCast({ text: typeName, children }: SqlNode, getType: GetChildType): SqlNode {
  const operand = unwrapGroups(children[0]!);
  const cast = (type: string, value: SqlNode) => createNode('cast', type, [value]);
  const number = createCall(toNumber, operand);
  if (/^(geometry|geography)$/.test(typeName)) return operand;
  if (/^(text|varchar|char|character)$/.test(typeName))
    return cast('TEXT', trimZero(operand, getType(0)));
  if (/^(int[248]?|integer|smallint|bigint)$/.test(typeName))
    return cast('INTEGER', createCall('round', number));
  if (/^(numeric|decimal|real|float[48]?|double)$/.test(typeName)) return number;
  if (typeName.startsWith('numeric '))
    return createCall('round', number, createNumber(Number(typeName.slice(8))));
  if (typeName === 'date') return createCall('date_trunc', createString('day'), operand);
  if (/^(timestamp(tz)?|datetime)$/.test(typeName)) return createCall(toTimestamp, operand);
  if (/^bool(ean)?$/.test(typeName)) return createCall(toBoolean, operand);
  if (typeName === 'interval' && operand.type === 'string')
    return createNode('interval', operand.text);
  throw createSqlError(
    `No type "${typeName}". Types: integer, numeric, text, boolean, date, timestamp, geometry.`,
  );
}

function translateArithmetic({ text: operator, children }: SqlNode, getType: GetChildType) {
  const [left, right] = children as [SqlNode, SqlNode];
  const isAdditive = operator === '+' || operator === '-';
  const sign = createNumber(operator === '-' ? -1 : 1);
  if (isAdditive && right.type === 'interval')
    return createCall(addInterval, left, createString(right.text), sign);
  if (isAdditive && getType(0) === 'date') {
    if (getType(1) !== 'date' && right.type !== 'string')
      return createCall(addInterval, left, createBinary(right, '||', createString(' days')), sign);
    const toDays = (date: SqlNode) => createCall('julianday', createCall(toTimestamp, date));
    return createBinary(toDays(left), operator, toDays(right));
  }

  const [first, second] = children.map((child, index) =>
    /^(string|date|geometry)$/.test(getType(index) ?? '') ? createCall(toNumber, child) : child,
  ) as [SqlNode, SqlNode];
  if (operator === '^') return createCall('power', first, second);
  // SQLite's operator would truncate both operands to integers.
  if (operator === '%') return createCall(toNumber, createCall('mod', first, second));
  if (operator !== '/') return createBinary(first, operator, second);
  return createBinary(createBinary(first, '*', createNode('literal', '1.0')), '/', second);
}

function translateBinary(node: SqlNode, getType: GetChildType): SqlNode {
  if (node.text === '<->') return createCall('st_distance', ...node.children);
  if (node.text === '&&') return createCall(boxesOverlap, ...node.children);
  if (node.text === '||')
    return {
      ...node,
      children: node.children.map((child, index) => trimZero(child, getType(index))),
    };
  if (node.text.includes('~'))
    throw createSqlError(`The operator ${node.text} is not supported. Use LIKE or GLOB.`);
  return /^[-+*/%^]$/.test(node.text) ? translateArithmetic(node, getType) : node;
}

/** SQLite allows DISTINCT only in an aggregate of one argument, so the separator is applied later. */
function translateDistinctConcat(call: SqlNode): SqlNode {
  const [distinct, value, comma, separator, ...order] = call.children;
  if (!isKeyword(distinct, 'DISTINCT') || !isKeyword(comma, ',') || !separator) return call;
  const list = createNode('call', 'json_group_array', [distinct!, value!, ...order]);
  return createCall('array_to_string', list, separator);
}

function translateCall(node: SqlNode, getType: GetChildType): SqlNode {
  const [first, second, ...rest] = node.children;
  if (node.text === 'extract' && first && isKeyword(second, 'FROM'))
    return createNode('call', 'date_part', [createString(first.text), createKeyword(','), ...rest]);
  if (node.text === 'substring') {
    const replaceKeyword = (child: SqlNode) =>
      /^(from|for)$/i.test(child.source ?? '') ? createKeyword(',') : child;
    return { ...node, children: node.children.map(replaceKeyword) };
  }
  if (node.text === 'strpos') return { ...node, text: 'instr' };
  if (node.text === 'array_agg') return { ...node, text: 'json_group_array' };
  if (/^(string_agg|group_concat)$/.test(node.text)) return translateDistinctConcat(node);
  if (node.text === 'round' && getNumber(rest[0]) < 0) {
    // SQLite treats a negative number of digits as 0.
    const step = createNode('literal', `1e${-getNumber(rest[0])}`);
    return createBinary(createCall('round', createBinary(first!, '/', step)), '*', step);
  }
  if (!/^(sum|total|avg|median|round)$/.test(node.text)) return node;
  const children = node.children.map((child, index) =>
    /^(string|date|geometry)$/.test(getType(index) ?? '') ? createCall(toNumber, child) : child,
  );
  return { ...node, children };
}

/** The children of `node` are already rewritten. */
export function translateDialect(node: SqlNode, getType: GetChildType, nowMs: number): SqlNode {
  const currentDate = getCurrentDate(node, nowMs);
  if (currentDate) return createString(formatDate(currentDate.time));
  if (node.type === 'cast') return translateCast(node, getType);
  if (node.type === 'binary') return translateBinary(node, getType);
  return node.type === 'call' ? translateCall(node, getType) : node;
}
