// SQLite offers a table only constraints of the form `function(column, value)`. So that either
// table of a join can search its index, `ST_DWithin(a, b, d)` becomes
// `(ST_DWithin(a, b, d) AND _near(a, _search_box(b, d)) AND _near(b, _search_box(a, d)))`.
// `_near` is always true, so the meaning is the same in any context, even under NOT or OR.
import { internalFunctionNames } from '../internal-names.js';
import {
  createCall,
  createConjunction,
  getArguments,
  getNumber,
  unwrapGroups,
  type SqlNode,
} from '../syntax/nodes.js';
import { getSearchDistance } from '../syntax/spatial-predicates.js';

function addSearchTerms(test: SqlNode, call: SqlNode, meters: SqlNode): SqlNode {
  const operands = getArguments(call).slice(0, 2).map(unwrapGroups);
  const terms = operands.flatMap((operand, index) => {
    const other = operands[1 - index];
    if (operand.type !== 'name' || !other) return [];
    const target =
      getNumber(meters) === 0 ? other : createCall(internalFunctionNames.searchBox, other, meters);
    return createCall(internalFunctionNames.near, operand, target);
  });
  return createConjunction(test, ...terms);
}

/** `node`, with the terms that let an index find its matches if it is a spatial test. */
export function addIndexTerms(node: SqlNode): SqlNode {
  const meters = getSearchDistance(node);
  if (meters) return addSearchTerms(node, node, meters);
  const [left, right] = node.children;
  const isDistanceLimit =
    node.type === 'binary' &&
    /^<=?$/.test(node.text) &&
    left?.type === 'call' &&
    left.text === 'st_distance' &&
    getNumber(right) >= 0;
  return isDistanceLimit ? addSearchTerms(node, left, right!) : node;
}
