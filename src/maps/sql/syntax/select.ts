import { createSqlError } from '../errors.js';
import {
  createGroup,
  getNameKey,
  isKeyword,
  isQuery,
  listNodes,
  splitNodes,
  type SqlNode,
} from './nodes.js';

/** The clauses of one SELECT, by their first keyword. */
export type Select = Partial<Record<string, SqlNode>>;

export interface SelectItem {
  expression: SqlNode;
  alias?: string;
}

/** A table, subquery or table-valued function in a FROM clause. */
export interface TableReference {
  node: SqlNode;
  /** The name that qualifies its columns. */
  alias: string;
  isLateral: boolean;
}

/** The SELECTs of a query: several if it has UNION, INTERSECT or EXCEPT. */
export function listSelects(query: SqlNode): Select[] {
  const selects: Select[] = [{}];
  for (const clause of query.children) {
    if (/^(UNION|INTERSECT|EXCEPT)$/.test(clause.text)) selects.push({});
    else if (clause.text in selects.at(-1)!)
      throw createSqlError(`Syntax error: ${clause.text} appears twice in one SELECT.`);
    else selects.at(-1)![clause.text] = clause;
  }
  return selects;
}

export const listAllSelects = (statement: SqlNode): Select[] =>
  listNodes(statement)
    .filter((node) => node.children[0]?.type === 'clause')
    .flatMap(listSelects);

/** Splits a SELECT clause into DISTINCT or ALL, and its items. */
export function parseSelectList({ SELECT }: Select): { prefix: SqlNode[]; items: SelectItem[] } {
  const nodes = SELECT?.children ?? [];
  const prefix = isKeyword(nodes[0], 'DISTINCT', 'ALL') ? nodes.slice(0, 1) : [];
  const items = splitNodes(nodes.slice(prefix.length), ',').map((item): SelectItem => {
    const [previous, last] = [item.at(-2), item.at(-1)];
    const isExplicit = isKeyword(previous, 'AS');
    const isImplicit = previous && previous.type !== 'keyword' && last?.type === 'name';
    const parts = item.slice(0, isExplicit ? -2 : isImplicit ? -1 : undefined);
    const source = parts.map((part) => part.source).join(' ');
    const expression = parts.length === 1 ? parts[0]! : { ...createGroup(...parts), source };
    if (!isExplicit && !isImplicit) return { expression };
    return { expression, alias: last!.type === 'keyword' ? last!.source : last!.text };
  });
  return { prefix, items };
}

export function listTableReferences(from: SqlNode | undefined): TableReference[] {
  return splitNodes(from?.children ?? [], ',', 'JOIN').flatMap((item) => {
    const isLateral = isKeyword(item[0], 'LATERAL');
    const [node, second, third] = item.slice(isLateral ? 1 : 0);
    if (!node) return [];
    if (node.type === 'group' && !isQuery(node)) return listTableReferences(node);
    const alias = isKeyword(second, 'AS') ? third : second;
    return { node, alias: alias?.type === 'name' ? alias.text : node.text, isLateral };
  });
}

/** The queries that WITH clauses define, by the key of their name. */
export function getCommonTables(statement: SqlNode): Map<string, SqlNode> {
  const definitions = listAllSelects(statement).flatMap(({ WITH }) =>
    splitNodes(WITH?.children.filter((node) => !isKeyword(node, 'RECURSIVE')) ?? [], ','),
  );
  return new Map(definitions.map((item) => [getNameKey(item[0]?.text ?? ''), item.at(-1)!]));
}

/** The top-level AND terms of a condition. */
export function listConjuncts(nodes: readonly SqlNode[]): SqlNode[] {
  if (nodes.some((node) => isKeyword(node, 'OR'))) return [createGroup(...nodes)];
  return splitNodes(nodes, 'AND').flatMap((term) => {
    if (term.length !== 1) return createGroup(...term);
    const [node] = term as [SqlNode];
    return node.type === 'group' && !isQuery(node) ? listConjuncts(node.children) : node;
  });
}
