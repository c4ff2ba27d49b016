// SQLite has no LATERAL, but the argument of a table-valued function may be a correlated subquery.
// `LATERAL (query)` becomes `_lateral_1((WITH _rows(…) AS (query) SELECT _collect_rows(…) FROM _rows))`.
import { createSqlError } from '../errors.js';
import { internalFunctionNames } from '../internal-names.js';
import {
  createCall,
  createGroup,
  createKeyword,
  createName,
  createNode,
  getNameKey,
  isStar,
  type SqlNode,
} from '../syntax/nodes.js';
import { parseSelectList } from '../syntax/select.js';
import type { Scope } from './scope.js';

export interface LateralTable {
  name: string;
  columns: string[];
}

function expandStar({ qualifier }: SqlNode, scope: Scope): string[] {
  return scope.references
    .filter(({ alias }) => getNameKey(qualifier ?? alias) === getNameKey(alias))
    .flatMap((reference) => {
      const table = scope.getTable(reference);
      if (!table) throw createSqlError('List the columns of a LATERAL subquery instead of *.');
      return [...table.columns.map(({ name }) => name), 'geom'];
    });
}

/** `scope` is that of the subquery. */
export function defineLateralTable(scope: Scope, index: number): LateralTable {
  const columns = parseSelectList(scope.select).items.flatMap(({ expression, alias }) => {
    if (isStar(expression)) return expandStar(expression, scope);
    return alias ?? (expression.type === 'name' ? expression.text : expression.source!);
  });
  return { name: `_lateral_${index}`, columns };
}

export function createLateralCall({ name, columns }: LateralTable, query: SqlNode): SqlNode {
  const names = columns.map((_, index) => createName(`c${index}`));
  return createCall(
    name,
    createGroup(
      createNode('clause', 'WITH', [createCall('_rows', ...names), createKeyword('AS'), query]),
      createNode('clause', 'SELECT', [createCall(internalFunctionNames.collectRows, ...names)]),
      createNode('clause', 'FROM', [createName('_rows')]),
    ),
  );
}
