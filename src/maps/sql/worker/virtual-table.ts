import type { Value } from '../functions/definition.js';

export interface Constraint {
  column: number;
  type: 'equal' | 'near' | 'other';
  isUsable: boolean;
}

export interface SortTerm {
  column: number;
  isDescending: boolean;
}

/** How a cursor finds its rows. Each `…Argument` is an index into the values that it is given. */
export interface ScanPlan {
  originArgument?: number;
  nearArgument?: number;
  equality?: { column: number; argument: number };
  /** The order in which the cursor must return the rows. */
  order: SortTerm[];
}

export interface PlanChoice {
  plan: ScanPlan;
  /** The constraints whose values the cursor is given, in order. */
  constraintIndexes: number[];
  rowCount: number;
}

export interface Cursor {
  readonly isDone: boolean;
  /** The index of the current row. */
  readonly row: number;
  start(plan: ScanPlan, values: Value[]): void;
  advance(): void;
  getValue(column: number): Value;
}

/** A table whose rows stay in JavaScript. */
export interface VirtualTable {
  name: string;
  columnDeclarations: string[];
  /** Undefined when the constraints are unusable in this join order. */
  choosePlan(constraints: Constraint[], order: SortTerm[]): PlanChoice | undefined;
  createCursor(): Cursor;
}
