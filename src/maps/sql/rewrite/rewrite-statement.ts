import type { ToolWarning } from '../../../conversation/types.js';
import { createSqlError } from '../errors.js';
import {
  createKeyword,
  createName,
  createNode,
  getNameKey,
  isKeyword,
  isQuery,
  isStar,
  joinNodes,
  splitNodes,
  type SqlNode,
} from '../syntax/nodes.js';
import { printNodes } from '../syntax/print.js';
import { getCommonTables, listSelects, parseSelectList, type Select } from '../syntax/select.js';
import type { ColumnType } from '../types.js';
import type { SqlTable } from '../worker/sql-table.js';
import { ComparisonBinder } from './comparisons.js';
import { describeBinding, describeExpression } from './describe.js';
import { translateDialect } from './dialect.js';
import { createLateralCall, defineLateralTable, type LateralTable } from './lateral.js';
import { useNearestScan } from './nearest.js';
import { Scope } from './scope.js';
import { addIndexTerms } from './spatial-index.js';

export interface RewrittenStatement {
  sql: string;
  lateralTables: LateralTable[];
  warnings: ToolWarning[];
  hints: string[];
  /** The types that the statement suggests for the result columns with these names. */
  describeColumns(names: string[]): ColumnType[];
}

const comparisonPattern = /^(IN|IS|IS NOT|[<>=]=?|<>)$/;

/** SQLite sorts NULL first, so `ORDER BY height LIMIT 1` would find a row with no height. */
function sortNullsLast(terms: SqlNode[]): SqlNode[] {
  return joinNodes(
    splitNodes(terms, ',').map((term) => {
      const isSettled = term.some((node) => isKeyword(node, 'DESC', 'NULLS'));
      return isSettled ? term : [...term, createKeyword('NULLS LAST')];
    }),
  );
}

class Rewriter {
  readonly lateralTables: LateralTable[] = [];
  readonly #nowMs = Date.now();
  readonly comparisons = new ComparisonBinder(this.#nowMs);

  /** `isValue` is false for the statement itself, and for a query in FROM or WITH. */
  async rewriteQuery(query: SqlNode, parent: Scope, isValue: boolean): Promise<SqlNode> {
    const selects = listSelects(query);
    const operators = query.children.filter(({ text }) => /^(UNION|INTERSECT|EXCEPT)$/.test(text));
    const clauses: SqlNode[] = [];
    for (const [index, original] of selects.entries()) {
      const scope = parent.createChild(original);
      let select = await this.#rewriteSelect(scope);
      if (selects.length === 1) select = useNearestScan(select, scope, isValue);
      const { ORDER } = select;
      // With NULLS LAST, SQLite would not leave the order to the table.
      if (ORDER && ORDER.children[0]?.text !== '_distance')
        select.ORDER = { ...ORDER, children: sortNullsLast(ORDER.children) };
      clauses.push(...(Object.values(select) as SqlNode[]), ...operators.slice(index, index + 1));
    }
    return { ...query, children: clauses };
  }

  async #rewriteSelect(scope: Scope): Promise<Select> {
    const select: Select = {};
    for (const clause of Object.values(scope.select) as SqlNode[]) {
      let children: SqlNode[];
      if (clause.text === 'SELECT') children = await this.#rewriteSelectList(scope);
      else if (/^(FROM|WITH)$/.test(clause.text))
        children = await this.#rewriteTables(clause.children, scope);
      else children = await this.#rewriteList(clause.children, scope);
      select[clause.text] = createNode('clause', clause.text, children);
    }
    return select;
  }

  async #rewriteSelectList(scope: Scope): Promise<SqlNode[]> {
    const { prefix, items } = parseSelectList(scope.select);
    if (isKeyword(scope.select.SELECT?.children[1], 'ON'))
      throw createSqlError(
        'DISTINCT ON is not supported. Use a subquery with ORDER BY and LIMIT 1, or row_number().',
      );
    const rewritten: SqlNode[][] = [];
    for (const { expression, alias } of items) {
      // SQLite would name the column after the rewritten text.
      const name = alias ?? (expression.type === 'name' ? undefined : expression.source);
      const suffix = name === undefined ? [] : [createKeyword('AS'), createName(name)];
      rewritten.push([await this.#rewrite(expression, scope), ...suffix]);
    }
    return [...prefix, ...joinNodes(rewritten)];
  }

  async #rewriteTables(nodes: SqlNode[], scope: Scope): Promise<SqlNode[]> {
    const rewritten: SqlNode[] = [];
    for (const [index, node] of nodes.entries()) {
      if (isKeyword(node, 'LATERAL')) continue;
      if (!isQuery(node)) {
        rewritten.push(await this.#rewrite(node, scope));
        continue;
      }
      const query = await this.rewriteQuery(node, scope, false);
      if (isKeyword(nodes[index - 1], 'LATERAL')) {
        const inner = scope.createChild(listSelects(node)[0]!);
        const table = defineLateralTable(inner, this.lateralTables.length + 1);
        this.lateralTables.push(table);
        rewritten.push(createLateralCall(table, query));
      } else rewritten.push(query);
    }
    return rewritten;
  }

  async #rewriteList(nodes: SqlNode[], scope: Scope): Promise<SqlNode[]> {
    const rewritten: SqlNode[] = [];
    for (const [index, node] of nodes.entries()) {
      const isExistsOperand = isKeyword(nodes[index - 1], 'EXISTS') && isQuery(node);
      rewritten.push(
        await (isExistsOperand
          ? this.rewriteQuery(node, scope, false)
          : this.#rewrite(node, scope)),
      );
    }
    // The ORDER BY of a window or an aggregate. A frame would have to follow the NULLS LAST.
    const start = rewritten.findIndex((node) => isKeyword(node, 'ORDER')) + 2;
    const hasFrame = rewritten.some(({ source = '' }) => /^(rows|range|groups)$/i.test(source));
    if (start < 2 || hasFrame) return rewritten;
    return [...rewritten.slice(0, start), ...sortNullsLast(rewritten.slice(start))];
  }

  async #rewrite(original: SqlNode, scope: Scope): Promise<SqlNode> {
    if (isQuery(original)) return this.rewriteQuery(original, scope, true);
    const node = { ...original, children: await this.#rewriteList(original.children, scope) };
    if (node.type === 'binary' && comparisonPattern.test(node.text)) {
      const getSide = (index: number) => ({
        original: original.children[index]!,
        node: node.children[index]!,
      });
      return addIndexTerms(await this.comparisons.bind(getSide(0), node.text, getSide(1), scope));
    }
    const getChildType = (index: number) => {
      const child = original.children[index];
      return child && describeExpression(child, scope).type;
    };
    return addIndexTerms(translateDialect(node, getChildType, this.#nowMs));
  }
}

/** Translates a parsed statement into the SQL that SQLite runs. */
export async function rewriteStatement(
  statement: SqlNode,
  tables: readonly SqlTable[],
): Promise<RewrittenStatement> {
  const root = new Scope({ tables, commonTables: getCommonTables(statement) });
  const rewriter = new Rewriter();
  const { children } = await rewriter.rewriteQuery(statement, root, false);

  function describeColumn(scope: Scope, name: string, index: number): ColumnType {
    const { items } = parseSelectList(scope.select);
    const item = items.some(({ expression }) => isStar(expression)) ? undefined : items[index];
    const binding = item ? scope.resolve(item.expression) : scope.resolveOutput(getNameKey(name));
    const type = item ? describeExpression(item.expression, scope) : describeBinding(binding);
    const column = binding?.expression ? undefined : binding?.column;
    return column?.name === name && column.field.alias
      ? { ...type, label: column.field.alias }
      : type;
  }
  const scopes = listSelects(statement).map((select) => root.createChild(select));
  const describeColumns = (names: string[]) =>
    names.map((name, index) => {
      const [first = {}, ...others] = scopes.map((scope) => describeColumn(scope, name, index));
      const isUniform = others.every(
        ({ type, unit }) => type === first.type && unit === first.unit,
      );
      return isUniform ? first : {};
    });
  const { warnings, hints } = rewriter.comparisons;
  const { lateralTables } = rewriter;
  return { sql: printNodes(children), lateralTables, warnings, hints, describeColumns };
}
