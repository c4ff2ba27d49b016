import { toGeometry, type Value } from '../functions/definition.js';
import type { Neighbor } from '../geometry/spatial-index.js';
import { textCollation } from '../internal-names.js';
import { quoteName } from '../syntax/print.js';
import { choosePlan, columnOffsets } from './scan-plan.js';
import type { SqlTable } from './sql-table.js';
import type { Cursor, ScanPlan, SortTerm, VirtualTable } from './virtual-table.js';

/** With this few rows of equal value, a spatial search would cost more than it saves. */
const maxEqualRows = 8;

/** SQLite's order, in which NULL is the smallest value. */
function createComparator(table: SqlTable, order: SortTerm[]) {
  const terms = order.map(({ column, isDescending }) => ({
    keys: table.columns[column]!.keys,
    sign: isDescending ? -1 : 1,
  }));
  return (first: number, second: number): number => {
    for (const { keys, sign } of terms) {
      const a = keys[first] as string | number | null;
      const b = keys[second] as string | number | null;
      if (a !== b) return a === null || (b !== null && a < b) ? -sign : sign;
    }
    return first - second;
  };
}

/** Iterates over the rows of a table that a `ScanPlan` selects. */
class TableCursor implements Cursor {
  /** Undefined for all rows, in the table's order. */
  #rows?: readonly number[];
  #rowCount = 0;
  #position = 0;
  #neighbors: Neighbor[] = [];
  #readNeighbors?: () => Neighbor[] | undefined;
  #sorted?: { plan: ScanPlan; rows: number[] };

  constructor(private readonly table: SqlTable) {}

  get isDone(): boolean {
    return this.#position >= this.#rowCount;
  }

  get row(): number {
    return this.#rows ? this.#rows[this.#position]! : this.#position;
  }

  start(plan: ScanPlan, values: Value[]): void {
    this.#readNeighbors = undefined;
    if (plan.originArgument === undefined) return this.#setRows(this.#findRows(plan, values));
    const origin = values[plan.originArgument]!;
    const batches = this.table.spatialIndex.listByDistance(
      origin === null ? null : toGeometry(origin, 'ST_Distance'),
    );
    const compareRows = createComparator(this.table, plan.order.slice(1));
    this.#readNeighbors = () =>
      batches.next().value?.sort((a, b) => a.meters - b.meters || compareRows(a.row, b.row));
    this.#setRows([]);
    this.#readNextBatch();
  }

  advance(): void {
    this.#position++;
    if (this.#readNeighbors) this.#readNextBatch();
  }

  getValue(column: number): Value {
    const { table, row } = this;
    const offset = column - table.columns.length;
    if (offset < 0) return table.columns[column]!.values[row] ?? null;
    if (offset === columnOffsets.geometry) return table.getGeometry(row);
    if (offset !== columnOffsets.distance || !this.#readNeighbors) return null;
    // Not NULL, so that a row with no geometry sorts last.
    return Math.min(this.#neighbors[this.#position]!.meters, Number.MAX_VALUE);
  }

  #setRows(rows: readonly number[] | undefined): void {
    this.#rows = rows;
    this.#rowCount = rows?.length ?? this.table.rowCount;
    this.#position = 0;
  }

  #readNextBatch(): void {
    while (this.isDone) {
      const neighbors = this.#readNeighbors!();
      if (!neighbors) return;
      this.#neighbors = neighbors;
      this.#setRows(neighbors.map(({ row }) => row));
    }
  }

  #findRows(plan: ScanPlan, values: Value[]): readonly number[] | undefined {
    const { table } = this;
    if (values.includes(null)) return [];
    if (plan.equality) {
      const value = values[plan.equality.argument]!;
      if (typeof value === 'object') return [];
      const rows = table.columns[plan.equality.column]!.findRows(value);
      if (plan.nearArgument === undefined || rows.length <= maxEqualRows) return rows;
    }
    if (plan.nearArgument !== undefined) {
      const target = values[plan.nearArgument]!;
      const bounds = Array.isArray(target) ? target : toGeometry(target, 'A spatial test').bounds;
      return table.spatialIndex.search(bounds);
    }
    if (!plan.order.length) return undefined;
    if (this.#sorted?.plan !== plan) {
      const rows = Array.from({ length: table.rowCount }, (_, row) => row);
      this.#sorted = { plan, rows: rows.sort(createComparator(table, plan.order)) };
    }
    return this.#sorted.rows;
  }
}

export function toVirtualTable(table: SqlTable): VirtualTable {
  const fields = table.columns.map(
    ({ name, isText }) =>
      `${quoteName(name)} ${isText ? `TEXT COLLATE ${textCollation}` : 'NUMERIC'}`,
  );
  return {
    name: table.definition.name,
    columnDeclarations: [...fields, 'geom BLOB', '_origin BLOB HIDDEN', '_distance REAL HIDDEN'],
    choosePlan: (constraints, order) => choosePlan(table, constraints, order),
    createCursor: () => new TableCursor(table),
  };
}
