import type { SqlTable } from './sql-table.js';
import type { Constraint, PlanChoice, SortTerm } from './virtual-table.js';

/** After its fields, a table has `geom` and two hidden columns for nearest-neighbor scans. */
export const columnOffsets = { geometry: 0, origin: 1, distance: 2 } as const;

const rowsPerSpatialSearch = 8;

/** Undefined when the constraints are unusable in this join order. */
export function choosePlan(
  table: SqlTable,
  constraints: Constraint[],
  order: SortTerm[],
): PlanChoice | undefined {
  const fieldCount = table.columns.length;
  const isField = ({ column }: { column: number }) => column >= 0 && column < fieldCount;
  const originIndex = constraints.findIndex(
    ({ column, type }) => type === 'equal' && column === fieldCount + columnOffsets.origin,
  );
  if (originIndex >= 0) {
    if (!constraints[originIndex]!.isUsable) return undefined;
    const [first, ...rest] = order;
    const isByDistance =
      first?.column === fieldCount + columnOffsets.distance &&
      !first.isDescending &&
      rest.every(isField);
    const plan = { originArgument: 0, order: isByDistance ? order : [] };
    return { plan, constraintIndexes: [originIndex], rowCount: table.rowCount };
  }

  const choice: PlanChoice = { plan: { order: [] }, constraintIndexes: [], rowCount: Infinity };
  for (const [index, constraint] of constraints.entries()) {
    if (constraint.type !== 'equal' || !constraint.isUsable || !isField(constraint)) continue;
    const rowCount = table.columns[constraint.column]!.estimateRowsPerValue();
    if (rowCount >= choice.rowCount) continue;
    choice.plan.equality = { column: constraint.column, argument: 0 };
    choice.constraintIndexes = [index];
    choice.rowCount = rowCount;
  }
  const nearIndex = constraints.findIndex(
    ({ column, type, isUsable }) =>
      type === 'near' && isUsable && column === fieldCount + columnOffsets.geometry,
  );
  if (nearIndex >= 0) {
    choice.plan.nearArgument = choice.constraintIndexes.push(nearIndex) - 1;
    choice.rowCount = Math.min(choice.rowCount, rowsPerSpatialSearch, table.rowCount / 2);
  }
  // Sorting here is much faster than SQLite's sorter, which calls the collation for each comparison.
  if (!choice.constraintIndexes.length && order.every(isField)) choice.plan.order = order;
  choice.rowCount = Math.min(choice.rowCount, table.rowCount);
  return choice;
}
