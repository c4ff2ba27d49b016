import { getNameKey, isQuery, isStar, type SqlNode } from '../syntax/nodes.js';
import {
  listSelects,
  listTableReferences,
  parseSelectList,
  type Select,
  type TableReference,
} from '../syntax/select.js';
import type { Column } from '../worker/column.js';
import type { SqlTable } from '../worker/sql-table.js';

/** What a name refers to. For `geom`, `column` is undefined. */
export type Binding =
  | { table: SqlTable; column?: Column; expression?: undefined }
  | { expression: SqlNode; scope: Scope };

export interface Catalog {
  tables: readonly SqlTable[];
  commonTables: ReadonlyMap<string, SqlNode>;
}

/** Ends the lookup in a recursive WITH query. */
const maxDepth = 16;

/** The names that one SELECT can see. */
export class Scope {
  readonly references: TableReference[];

  constructor(
    private readonly catalog: Catalog,
    readonly select: Select = {},
    private readonly parent?: Scope,
    private readonly depth = 0,
  ) {
    this.references = listTableReferences(select.FROM);
  }

  createChild(select: Select): Scope {
    return new Scope(this.catalog, select, this);
  }

  /** The scope of a subquery's first SELECT, for a lookup. Undefined if lookups nest too deeply. */
  enter(query: SqlNode): Scope | undefined {
    if (this.depth >= maxDepth) return undefined;
    return new Scope(this.catalog, listSelects(query)[0], this, this.depth + 1);
  }

  getTable({ node }: TableReference): SqlTable | undefined {
    const key = getNameKey(node.text);
    if (node.type === 'call') return undefined;
    return this.catalog.tables.find(({ definition }) => getNameKey(definition.name) === key);
  }

  /** Follows subqueries that pass a column through. Undefined when the name is unknown. */
  resolve(name: SqlNode): Binding | undefined {
    if (name.type !== 'name') return undefined;
    return this.resolveLocally(name) ?? this.#resolveAlias(name) ?? this.parent?.resolve(name);
  }

  /** Looks only in this SELECT's own FROM clause. */
  resolveLocally({ text, qualifier }: SqlNode): Binding | undefined {
    for (const reference of this.references) {
      if (qualifier && getNameKey(qualifier) !== getNameKey(reference.alias)) continue;
      const binding = this.#resolveIn(reference, getNameKey(text));
      if (binding) return binding;
    }
    return undefined;
  }

  /** The column of this SELECT's result whose name has the key `key`. */
  resolveOutput(key: string): Binding | undefined {
    for (const { expression, alias } of parseSelectList(this.select).items) {
      if (isStar(expression)) {
        const binding = this.resolveLocally({ ...expression, text: key });
        if (binding) return binding;
      } else if (getNameKey(alias ?? expression.text) === key) return this.#bind(expression);
    }
    return undefined;
  }

  #bind(expression: SqlNode): Binding | undefined {
    if (expression.type === 'name') return this.resolveLocally(expression);
    if (this.depth >= maxDepth) return undefined;
    // An expression cannot see the aliases of its own SELECT.
    const select = { FROM: this.select.FROM };
    return { expression, scope: new Scope(this.catalog, select, this.parent, this.depth + 1) };
  }

  #resolveAlias({ text, qualifier }: SqlNode): Binding | undefined {
    const item = parseSelectList(this.select).items.find(
      ({ alias }) => !qualifier && alias && getNameKey(alias) === getNameKey(text),
    );
    return item && this.#bind(item.expression);
  }

  #resolveIn(reference: TableReference, key: string): Binding | undefined {
    const table = this.getTable(reference);
    if (table) {
      const column = table.columns.find(({ name }) => getNameKey(name) === key);
      return column || key === 'geom' ? { table, column } : undefined;
    }
    const { node } = reference;
    const query = isQuery(node) ? node : this.catalog.commonTables.get(getNameKey(node.text));
    return query && this.enter(query)?.resolveOutput(key);
  }
}
