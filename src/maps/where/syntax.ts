import type { LayerField } from '../catalog/types.js';

export type Literal = string | number | boolean | null;

export type DatePart = 'YEAR' | 'QUARTER' | 'MONTH' | 'DAY' | 'HOUR' | 'MINUTE';

export type FieldOperand = {
  type: 'field';
  name: string;
  isDate?: boolean;
  /** Set by the binder when stored values need conversion before they are compared. */
  conversion?: LayerField;
};

/**
 * `value` is milliseconds since 1970. The parser sets `wallClock` on a literal with no UTC offset.
 * The binder resolves it in the field's time zone, so an adapter receives only instants.
 */
export type DateOperand = { type: 'date'; value: number; wallClock?: 'date' | 'timestamp' };

export type Operand =
  | FieldOperand
  | DateOperand
  | { type: 'value'; value: Literal }
  | { type: 'call'; name: 'UPPER' | 'LOWER'; operand: Operand }
  | { type: 'extract'; part: DatePart; operand: Operand; timeZone?: string }
  | { type: 'math'; operator: '+' | '-' | '*' | '/'; left: Operand; right: Operand };

export type Comparison = '=' | '<>' | '<' | '<=' | '>' | '>=';

/** A parsed `where` clause. BETWEEN is two comparisons, and each negated form is a `not`. */
export type Condition =
  | { type: 'and' | 'or'; parts: Condition[] }
  | { type: 'not'; part: Condition }
  | { type: 'compare'; operator: Comparison; left: Operand; right: Operand }
  | { type: 'in'; left: Operand; list: Operand[] }
  | { type: 'like'; left: Operand; pattern: string; escape?: string }
  | { type: 'null'; left: Operand };

function flattenOperand(operand: Operand): Operand[] {
  if ('operand' in operand) return [operand, ...flattenOperand(operand.operand)];
  if (operand.type !== 'math') return [operand];
  return [operand, ...flattenOperand(operand.left), ...flattenOperand(operand.right)];
}

/** Every operand of `condition`, nested ones included. */
export function listOperands(condition: Condition | undefined): Operand[] {
  if (!condition) return [];
  if ('parts' in condition) return condition.parts.flatMap(listOperands);
  if ('part' in condition) return listOperands(condition.part);
  const others = 'list' in condition ? condition.list : 'right' in condition ? condition.right : [];
  return [condition.left, others].flat().flatMap(flattenOperand);
}

export function listFieldNames(condition: Condition | undefined): string[] {
  const operands = listOperands(condition);
  return [
    ...new Set(operands.flatMap((operand) => (operand.type === 'field' ? operand.name : []))),
  ];
}

/** Whether a service that evaluates `condition` on its stored values gives the same result. */
export const canPushDown = (condition: Condition | undefined) =>
  listOperands(condition).every(
    (operand) => operand.type !== 'extract' && !(operand.type === 'field' && operand.conversion),
  );

export const joinConditions = (type: 'and' | 'or', parts: Condition[]): Condition =>
  parts.length === 1 ? parts[0]! : { type, parts };

/** `left IN (values)`, or `left = value` for one value. */
export function createMembership(left: Operand, values: readonly Literal[]): Condition {
  const list = values.map((value): Operand => ({ type: 'value', value }));
  return list.length === 1
    ? { type: 'compare', operator: '=', left, right: list[0]! }
    : { type: 'in', left, list };
}

/** The conjunction of those top-level AND terms of `condition` that pass `isKept`. */
export function filterConjuncts(
  condition: Condition | undefined,
  isKept: (term: Condition) => boolean,
): Condition | undefined {
  if (!condition || isKept(condition)) return condition;
  if (condition.type !== 'and') return undefined;
  const parts = condition.parts.flatMap((part) => filterConjuncts(part, isKept) ?? []);
  return parts.length ? joinConditions('and', parts) : undefined;
}
