// The run-time side of rewrite/lateral.ts.
import { createLimitError } from '../errors.js';
import type { FunctionDefinition, Value } from '../functions/definition.js';
import { internalFunctionNames, textCollation } from '../internal-names.js';
import { sqlLimits } from '../limits.js';
import type { LateralTable } from '../rewrite/lateral.js';
import { quoteName } from '../syntax/print.js';
import type { Cursor, ScanPlan, VirtualTable } from './virtual-table.js';

type RowSet = Value[][];

class RowSetCursor implements Cursor {
  row = 0;
  #rows: RowSet = [];

  constructor(private readonly rowSets: readonly RowSet[]) {}

  get isDone(): boolean {
    return this.row >= this.#rows.length;
  }

  start(_plan: ScanPlan, [index]: Value[]): void {
    this.#rows = this.rowSets[index as number] ?? [];
    this.row = 0;
  }

  advance(): void {
    this.row++;
  }

  getValue(column: number): Value {
    return this.#rows[this.row]![column] ?? null;
  }
}

/** An aggregate that stores its rows and returns their index, and tables that take such an index. */
export function createLateralSchema(lateralTables: readonly LateralTable[]) {
  const rowSets: RowSet[] = [];
  let rowCount = 0;
  const collectRows: FunctionDefinition = {
    name: internalFunctionNames.collectRows,
    arities: [-1],
    createAccumulator() {
      const rows: RowSet = [];
      function add(row: Value[]): void {
        rows.push(row);
        rowCount++;
        if (rowCount > sqlLimits.countedRows)
          throw createLimitError(`LATERAL returns more than ${sqlLimits.countedRows} rows.`);
      }
      return { add, finish: () => rowSets.push(rows) - 1 };
    },
  };
  const tables = lateralTables.map(({ name, columns }): VirtualTable => ({
    name,
    columnDeclarations: [
      ...columns.map((column) => `${quoteName(column)} COLLATE ${textCollation}`),
      '_row_set INTEGER HIDDEN',
    ],
    choosePlan(constraints) {
      const index = constraints.findIndex(({ column }) => column === columns.length);
      if (!constraints[index]?.isUsable) return undefined;
      return { plan: { order: [] }, constraintIndexes: [index], rowCount: 1 };
    },
    createCursor: () => new RowSetCursor(rowSets),
  }));
  return { collectRows, tables };
}
