// The virtual table module: https://sqlite.org/vtab.html. The offsets are those of the C structures
// on wasm32.
import type { Value } from '../functions/definition.js';
import { internalFunctionNames } from '../internal-names.js';
import { resultCodes, type Sqlite } from './sqlite.js';
import type { ValueCodec } from './value-codec.js';
import type { Constraint, Cursor, ScanPlan, SortTerm, VirtualTable } from './virtual-table.js';

const moduleLayout = {
  size: 100,
  xConnect: 8,
  xBestIndex: 12,
  xDisconnect: 16,
  xOpen: 24,
  xClose: 28,
  xFilter: 32,
  xNext: 36,
  xEof: 40,
  xColumn: 44,
  xRowid: 48,
  xFindFunction: 72,
};
const indexInfoLayout = {
  nConstraint: 0,
  aConstraint: 4,
  nOrderBy: 8,
  aOrderBy: 12,
  aConstraintUsage: 16,
  idxNum: 20,
  orderByConsumed: 32,
  estimatedCost: 40,
  estimatedRows: 48,
};
/** Each structure is followed by an index into `#tables` or `#cursors`. */
const [tableBytes, cursorBytes] = [12, 4];
const nearOperator = 150;
const constraintTypes: Record<number, Constraint['type']> = { 2: 'equal', [nearOperator]: 'near' };

/** Serves `VirtualTable`s to SQLite. */
export class TableModule {
  readonly #pointer: number;
  #tables: VirtualTable[] = [];
  #plans: ScanPlan[] = [];
  #cursors: Cursor[] = [];
  #freeCursorIndexes: number[] = [];

  constructor(
    private readonly sqlite: Sqlite,
    private readonly codec: ValueCodec,
    onError: (error: unknown) => void,
  ) {
    this.#pointer = sqlite.allocate(moduleLayout.size);
    const install = (
      offset: number,
      arity: number,
      method: (...args: number[]) => number | void,
    ) => {
      const guarded = (a = 0, b = 0, c = 0, d = 0, e = 0) => {
        try {
          return method(a, b, c, d, e) ?? resultCodes.ok;
        } catch (error) {
          onError(error);
          return resultCodes.error;
        }
      };
      const callback = sqlite.installFunction(`i(${'i'.repeat(arity)})`, guarded);
      sqlite.writeInt(this.#pointer + offset, callback);
    };
    const returnTrue = sqlite.installFunction('v(iii)', (context) => codec.write(context, true));

    install(moduleLayout.xConnect, 6, (database, index, _count, _args, output) =>
      this.#connect(database, index, output),
    );
    install(moduleLayout.xBestIndex, 2, (table, info) => this.#plan(this.#getTable(table), info));
    install(moduleLayout.xDisconnect, 1, (table) => sqlite.free(table));
    install(moduleLayout.xOpen, 2, (table, output) => this.#open(this.#getTable(table), output));
    install(moduleLayout.xClose, 1, (cursor) => {
      this.#freeCursorIndexes.push(sqlite.readInt(cursor + cursorBytes));
      sqlite.free(cursor);
    });
    install(moduleLayout.xFilter, 5, (cursor, planIndex, _text, count, args) => {
      const values: Value[] = [];
      for (let index = 0; index < count; index++)
        values.push(codec.read(sqlite.readInt(args + 4 * index)));
      this.#getCursor(cursor).start(this.#plans[planIndex]!, values);
    });
    install(moduleLayout.xNext, 1, (cursor) => this.#getCursor(cursor).advance());
    install(moduleLayout.xEof, 1, (cursor) => (this.#getCursor(cursor).isDone ? 1 : 0));
    install(moduleLayout.xColumn, 3, (cursor, context, column) =>
      codec.write(context, this.#getCursor(cursor).getValue(column)),
    );
    install(moduleLayout.xRowid, 2, (cursor, output) =>
      sqlite.view.setBigInt64(output, BigInt(this.#getCursor(cursor).row + 1), true),
    );
    install(moduleLayout.xFindFunction, 5, (_table, _count, name, output) => {
      if (sqlite.readCString(name) !== internalFunctionNames.near) return 0;
      sqlite.writeInt(output, returnTrue);
      return nearOperator;
    });
  }

  /** Makes `table` an eponymous virtual table of `database`. */
  register(database: number, table: VirtualTable): void {
    const index = this.#tables.push(table) - 1;
    this.sqlite.withCString(table.name, (name) =>
      this.sqlite.exports.sqlite3_create_module!(database, name, this.#pointer, index),
    );
  }

  /** Call it after the database has closed. */
  reset(): void {
    this.#tables = [];
    this.#plans = [];
    this.#cursors = [];
    this.#freeCursorIndexes = [];
  }

  #getTable(pointer: number): VirtualTable {
    return this.#tables[this.sqlite.readInt(pointer + tableBytes)]!;
  }

  #getCursor(pointer: number): Cursor {
    return this.#cursors[this.sqlite.readInt(pointer + cursorBytes)]!;
  }

  #createStructure(byteCount: number, index: number, output: number): void {
    const pointer = this.sqlite.allocate(byteCount + 4);
    this.sqlite.writeInt(pointer + byteCount, index);
    this.sqlite.writeInt(output, pointer);
  }

  #connect(database: number, index: number, output: number): number {
    const declaration = `CREATE TABLE x(${this.#tables[index]!.columnDeclarations.join(', ')})`;
    const code = this.sqlite.withCString(declaration, (sql) =>
      this.sqlite.exports.sqlite3_declare_vtab!(database, sql),
    );
    if (code === resultCodes.ok) this.#createStructure(tableBytes, index, output);
    return code;
  }

  #open(table: VirtualTable, output: number): void {
    const index = this.#freeCursorIndexes.pop() ?? this.#cursors.length;
    this.#cursors[index] = table.createCursor();
    this.#createStructure(cursorBytes, index, output);
  }

  #plan(table: VirtualTable, info: number): number {
    const { sqlite } = this;
    const listItems = (countOffset: number, listOffset: number, itemBytes: number) =>
      Array.from(
        { length: sqlite.readInt(info + countOffset) },
        (_, index) => sqlite.readInt(info + listOffset) + index * itemBytes,
      );
    const { nConstraint, aConstraint, nOrderBy, aOrderBy, aConstraintUsage } = indexInfoLayout;
    const constraints = listItems(nConstraint, aConstraint, 12).map((item): Constraint => ({
      column: sqlite.readInt(item),
      type: constraintTypes[sqlite.bytes[item + 4]!] ?? 'other',
      isUsable: sqlite.bytes[item + 5] !== 0,
    }));
    const order = listItems(nOrderBy, aOrderBy, 8).map((item): SortTerm => ({
      column: sqlite.readInt(item),
      isDescending: sqlite.bytes[item + 4] !== 0,
    }));
    const choice = table.choosePlan(constraints, order);
    if (!choice) return resultCodes.constraint;

    const { plan, constraintIndexes, rowCount } = choice;
    const usages = listItems(nConstraint, aConstraintUsage, 8);
    for (const [argument, index] of constraintIndexes.entries()) {
      sqlite.writeInt(usages[index]!, argument + 1);
      // `omit`. SQLite checks an equality again, with the statement's own collation.
      sqlite.bytes[usages[index]! + 4] = argument === plan.equality?.argument ? 0 : 1;
    }
    sqlite.writeInt(info + indexInfoLayout.idxNum, this.#plans.push(plan) - 1);
    sqlite.writeInt(info + indexInfoLayout.orderByConsumed, plan.order.length ? 1 : 0);
    sqlite.view.setFloat64(info + indexInfoLayout.estimatedCost, 10 * (rowCount + 1), true);
    sqlite.view.setBigInt64(
      info + indexInfoLayout.estimatedRows,
      BigInt(Math.ceil(rowCount)),
      true,
    );
    return resultCodes.ok;
  }
}
