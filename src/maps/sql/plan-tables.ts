import type { ConfiguredLayer } from '../catalog/configure-map.js';
import { getNameKey, isKeyword, isStar, listNodes, type SqlNode } from './syntax/nodes.js';
import {
  getCommonTables,
  listAllSelects,
  listTableReferences,
  parseSelectList,
  type Select,
} from './syntax/select.js';
import type { TableSources } from './table-sources.js';

/** What a statement needs of one table. */
export interface TablePlan {
  name: string;
  layer: ConfiguredLayer;
  /** Each place where the statement reads the table. */
  uses: { select: Select; alias: string }[];
  /** The keys of the names that may be its columns: a superset of those that are. */
  nameKeys: Set<string>;
  needsAllColumns: boolean;
}

function selectsAllColumns(select: Select, alias: string): boolean {
  if (select.FROM?.children.some((node) => isKeyword(node, 'NATURAL'))) return true;
  return parseSelectList(select).items.some(
    ({ expression }) =>
      isStar(expression) && getNameKey(expression.qualifier ?? alias) === getNameKey(alias),
  );
}

function addNameKeys({ uses, nameKeys }: TablePlan, nodes: SqlNode[]): void {
  const aliases = new Set(uses.map(({ alias }) => getNameKey(alias)));
  for (const { type, text, qualifier } of nodes) {
    // A subquery that passes a column through names it too, or selects `*`.
    const isOwn = !qualifier || aliases.has(getNameKey(qualifier));
    if (isOwn && (type === 'name' || type === 'keyword')) nameKeys.add(getNameKey(text));
  }
}

/** Throws when the statement names a table that does not exist. */
export function planTables(statement: SqlNode, sources: TableSources): TablePlan[] {
  const commonTables = getCommonTables(statement);
  const plans = new Map<string, TablePlan>();
  for (const select of listAllSelects(statement))
    for (const { node, alias } of listTableReferences(select.FROM)) {
      const key = getNameKey(node.text);
      if ((node.type !== 'name' && node.type !== 'string') || commonTables.has(key)) continue;
      const layer = sources.find(node.text);
      const plan = plans.get(key) ?? {
        name: node.text,
        layer,
        uses: [],
        nameKeys: new Set<string>(),
        needsAllColumns: false,
      };
      plan.uses.push({ select, alias });
      plan.needsAllColumns ||= selectsAllColumns(select, alias);
      plans.set(key, plan);
    }
  const nodes = listNodes(statement);
  for (const plan of plans.values()) addNameKeys(plan, nodes);
  return [...plans.values()];
}
