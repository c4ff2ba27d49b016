// Finds the conditions that a service can apply. SQLite evaluates them again, so a filter only has
// to keep every row that can contribute to the result.
import { hasCode } from '../../utils/errors.js';
import { expandBox } from '../geometry/area.js';
import type { Table } from '../query/table.js';
import type { Bounds, LayerQuery } from '../types.js';
import { canPushDown, joinConditions, type Condition } from '../where/syntax.js';
import type { TablePlan } from './plan-tables.js';
import {
  getArguments,
  getNameKey,
  getNumber,
  isKeyword,
  unwrapGroups,
  type SqlNode,
} from './syntax/nodes.js';
import { printNode, quoteName } from './syntax/print.js';
import { listConjuncts } from './syntax/select.js';
import { getSearchDistance } from './syntax/spatial-predicates.js';

type FindColumn = (node: SqlNode) => string | undefined;

function printLiteral(node: SqlNode): string | undefined {
  if (node.type === 'cast' && node.text === 'timestamp') return printLiteral(node.children[0]!);
  return node.type === 'string' || !Number.isNaN(getNumber(node)) ? printNode(node) : undefined;
}

/**
 * `node` in the syntax of `where`, if it only compares columns with literals. Such a condition is
 * never true for a row of NULLs, so it can also be applied before an outer join.
 */
function printCondition(node: SqlNode, findColumn: FindColumn): string | undefined {
  const join = (parts: (string | undefined)[], separator = ' ') =>
    parts.includes(undefined) ? undefined : `(${parts.join(separator)})`;
  if (isKeyword(node, 'AND', 'OR', 'NOT')) return node.text;
  if (node.type === 'group')
    return join(node.children.map((child) => printCondition(child, findColumn)));
  if (node.type === 'call' && node.text === 'like') {
    const [pattern, subject, escape] = getArguments(node);
    if (!pattern || !subject || escape) return undefined;
    return join([findColumn(subject), 'LIKE', printLiteral(pattern)]);
  }
  if (node.type !== 'binary' || !/^(IN|[<>=]=?|<>)$/.test(node.text)) return undefined;
  const [left, right] = node.children as [SqlNode, SqlNode];
  const value =
    node.text === 'IN' ? join(getArguments(right).map(printLiteral), ', ') : printLiteral(right);
  return join([findColumn(left), node.text, value]);
}

/** The bounding box of a point or envelope whose coordinates are literals. */
function getConstantBounds(operand: SqlNode): Bounds | undefined {
  const node = unwrapGroups(operand);
  if (node.type === 'cast' || node.text === 'st_setsrid')
    return node.children[0] && getConstantBounds(node.children[0]);
  if (node.type !== 'call') return undefined;
  const [x = NaN, y = NaN, east = NaN, north = NaN] = getArguments(node).map(getNumber);
  if (/^st_(make)?point$/.test(node.text)) return Number.isNaN(x + y) ? undefined : [x, y, x, y];
  const isEnvelope = node.text === 'st_makeenvelope' && x <= east && y <= north;
  return isEnvelope ? [x, y, east, north] : undefined;
}

function getTermBounds(term: SqlNode, isGeometry: (node: SqlNode) => boolean): Bounds | undefined {
  const meters = getNumber(getSearchDistance(term));
  if (!(meters >= 0)) return undefined;
  const operands = getArguments(term).slice(0, 2);
  const index = operands.findIndex((node) =>
    isGeometry(node.type === 'cast' ? node.children[0]! : node),
  );
  const bounds = operands[1 - index] && getConstantBounds(operands[1 - index]!);
  // The margin covers the rounding of a service that stores projected coordinates.
  return bounds && expandBox(bounds, meters + 1);
}

export async function getPushdown(
  { uses }: TablePlan,
  table: Table,
): Promise<Pick<LayerQuery, 'where' | 'bounds'>> {
  if (uses.length !== 1) return {};
  const { select, alias } = uses[0]!;
  // With USING or NATURAL, an unqualified name may be the column of either table.
  if (select.FROM?.children.some((node) => isKeyword(node, 'USING', 'NATURAL'))) return {};
  const isColumn = ({ type, text, qualifier = alias }: SqlNode, name: string) =>
    type === 'name' &&
    getNameKey(qualifier) === getNameKey(alias) &&
    getNameKey(text) === getNameKey(name);
  const findColumn: FindColumn = (node) => {
    const field = table.fields.find(({ name }) => isColumn(node, name));
    return field && quoteName(field.name);
  };

  const conditions: Condition[] = [];
  let bounds: Bounds | undefined;
  for (const term of listConjuncts(select.WHERE?.children ?? [])) {
    bounds ??= getTermBounds(term, (node) => isColumn(node, 'geom'));
    const text = printCondition(term, findColumn);
    if (!text) continue;
    try {
      const { where } = await table.bindWhere(text);
      if (where && canPushDown(where)) conditions.push(where);
    } catch (error) {
      // SQLite evaluates a term that `where` rejects.
      if (!hasCode(error, 'bad-arguments')) throw error;
    }
  }
  return { where: conditions.length ? joinConditions('and', conditions) : undefined, bounds };
}
