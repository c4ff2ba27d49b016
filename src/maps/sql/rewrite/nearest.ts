// `FROM b ORDER BY ST_Distance(b.geom, origin) LIMIT n` becomes `FROM b(origin) ORDER BY _distance
// LIMIT n`. The table then returns its rows from the nearest, and SQLite stops after n of them.
import {
  createGroup,
  createKeyword,
  createName,
  createNode,
  createNumber,
  createSequence,
  getArguments,
  getNameKey,
  getNumber,
  isKeyword,
  isQuery,
  isStar,
  listNodes,
  unwrapGroups,
  type SqlNode,
} from '../syntax/nodes.js';
import { listConjuncts, parseSelectList, type Select } from '../syntax/select.js';
import { getSearchDistance } from '../syntax/spatial-predicates.js';
import type { Scope } from './scope.js';

function readsOwnTable(node: SqlNode, scope: Scope): boolean {
  if (node.type === 'name') return scope.resolveLocally(node) !== undefined;
  if (!isQuery(node)) return node.children.some((child) => readsOwnTable(child, scope));
  return listNodes(node).some((child) => child.qualifier && scope.resolveLocally(child));
}

/** The other operand, if `node` is the distance from the `geom` of the scope's one table. */
function findOrigin(node: SqlNode | undefined, scope: Scope): SqlNode | undefined {
  const call = node && unwrapGroups(node);
  if (call?.type !== 'call' || !/^st_distance(sphere)?$/.test(call.text)) return undefined;
  const operands = getArguments(call).slice(0, 2).map(unwrapGroups);
  const [own, second] = operands.filter((operand) => readsOwnTable(operand, scope));
  if (own?.type !== 'name' || getNameKey(own.text) !== 'geom' || second) return undefined;
  return operands.find((operand) => operand !== own);
}

/** What an ORDER BY term stands for: it may be the alias or the position of a result column. */
function resolveSortTerm(term: SqlNode | undefined, select: Select): SqlNode | undefined {
  const { items } = parseSelectList(select);
  if (term?.type === 'literal')
    return items.some(({ expression }) => isStar(expression))
      ? undefined
      : items[getNumber(term) - 1]?.expression;
  if (term?.type !== 'name' || term.qualifier) return term;
  return items.find(({ alias = '' }) => getNameKey(alias) === getNameKey(term.text))?.expression;
}

/** As a value, `(SELECT min(x) FROM b)` equals `(SELECT x FROM b ORDER BY x LIMIT 1)`. */
function convertMinimum(select: Select): Select {
  const [item, second] = parseSelectList(select).items;
  const call = item?.expression;
  if (second || call?.type !== 'call' || call.text !== 'min' || call.children.length !== 1)
    return select;
  return {
    ...select,
    SELECT: createNode('clause', 'SELECT', call.children),
    ORDER: createNode('clause', 'ORDER', call.children),
    LIMIT: createNode('clause', 'LIMIT', [createNumber(1)]),
  };
}

/** `select` is already rewritten. `isValue` is true for a subquery that is used as one value. */
export function useNearestScan(select: Select, scope: Scope, isValue: boolean): Select {
  const [reference, other] = scope.references;
  const isPlain =
    reference && !other && scope.getTable(reference) && !select.GROUP && !select.HAVING;
  // A spatial condition already limits the search, and may match no row at all.
  const isBounded = listConjuncts(select.WHERE?.children ?? []).some(getSearchDistance);
  if (!isPlain || isBounded || parseSelectList(select).prefix.length) return select;

  const sorted = isValue && !select.ORDER && !select.LIMIT ? convertMinimum(select) : select;
  const [term, ...rest] = sorted.ORDER?.children ?? [];
  const origin = findOrigin(resolveSortTerm(term, sorted), scope);
  if (!origin || !sorted.LIMIT || isKeyword(rest[0], 'DESC')) return select;
  const source = createSequence(createName(reference.node.text), createGroup(origin));
  return {
    ...sorted,
    FROM: createNode('clause', 'FROM', [source, createKeyword('AS'), createName(reference.alias)]),
    ORDER: createNode('clause', 'ORDER', [createName('_distance', reference.alias), ...rest]),
  };
}
