import { createLimitError, createSqlError } from '../errors.js';
import type { FunctionDefinition, Value } from '../functions/definition.js';
import { sqlLimits } from '../limits.js';
import { FunctionRegistry } from './function-registry.js';
import { GeometryStore } from './geometry-store.js';
import { resultCodes, type Sqlite } from './sqlite.js';
import { TableModule } from './table-module.js';
import { ValueCodec } from './value-codec.js';
import type { VirtualTable } from './virtual-table.js';

/** SQLITE_READ, SQLITE_SELECT, SQLITE_FUNCTION and SQLITE_RECURSIVE. */
const allowedActions = [20, 21, 31, 33];
const deny = 1;
const lengthLimit = 0;

export interface Statement {
  columns: string[];
  /** Undefined after the last row. */
  readRow(): Value[] | undefined;
  /** Advances without reading. False after the last row. */
  skipRow(): boolean;
}

interface Schema {
  tables: readonly VirtualTable[];
  functions: readonly FunctionDefinition[];
}

/** Runs each statement in a new, empty, in-memory database. */
export class Database {
  readonly #codec: ValueCodec;
  readonly #tableModule: TableModule;
  readonly #functions: FunctionRegistry;
  readonly #authorize: number;
  readonly #output: number;
  #connection = 0;
  /** What a callback threw. SQLite only learns that it failed. */
  #callbackError?: unknown;

  constructor(private readonly sqlite: Sqlite) {
    const onError = (error: unknown) => void (this.#callbackError ??= error);
    this.#codec = new ValueCodec(sqlite);
    this.#tableModule = new TableModule(sqlite, this.#codec, onError);
    this.#functions = new FunctionRegistry(sqlite, this.#codec, onError);
    this.#authorize = sqlite.installFunction('i(iiiiii)', (_, action) =>
      allowedActions.includes(action) ? resultCodes.ok : deny,
    );
    this.#output = sqlite.allocate(4);
  }

  /** `statement` is valid only during `use`. */
  run<Result>(
    sql: string,
    schema: Schema,
    store: GeometryStore,
    use: (statement: Statement) => Result,
  ): Result {
    const { exports } = this.sqlite;
    let statement = 0;
    this.#codec.store = store;
    try {
      this.#open(schema);
      this.sqlite.withCString(sql, (text) =>
        this.#check(exports.sqlite3_prepare_v2!(this.#connection, text, -1, this.#output, 0)),
      );
      statement = this.sqlite.readInt(this.#output);
      return use(this.#wrapStatement(statement));
    } finally {
      exports.sqlite3_finalize!(statement);
      exports.sqlite3_close_v2!(this.#connection);
      this.#tableModule.reset();
      this.#codec.store = new GeometryStore();
      this.#callbackError = undefined;
    }
  }

  #open({ tables, functions }: Schema): void {
    const { sqlite } = this;
    const { exports } = sqlite;
    sqlite.withCString(':memory:', (name) => exports.sqlite3_open!(name, this.#output));
    const connection = sqlite.readInt(this.#output);
    this.#connection = connection;
    sqlite.withCString(`PRAGMA hard_heap_limit = ${sqlLimits.heapBytes}`, (pragma) =>
      this.#check(exports.sqlite3_exec!(connection, pragma, 0, 0, 0)),
    );
    exports.sqlite3_limit!(connection, lengthLimit, sqlLimits.textBytes);
    // Removes the built-in virtual tables, such as sqlite_dbpage and fts5.
    exports.sqlite3_drop_modules!(connection, 0);
    for (const table of tables) this.#tableModule.register(connection, table);
    this.#functions.register(connection, functions);
    exports.sqlite3_set_authorizer!(connection, this.#authorize, 0);
  }

  #check(code: number): number {
    if (code === resultCodes.ok || code === resultCodes.row || code === resultCodes.done)
      return code;
    if (this.#callbackError) throw this.#callbackError;
    if (code === resultCodes.noMemory)
      throw createLimitError(
        `The query needs more than ${sqlLimits.heapBytes / 2 ** 20} MB of memory. Filter or aggregate the rows earlier.`,
      );
    if (code === resultCodes.tooBig)
      throw createLimitError(`A value is longer than ${sqlLimits.textBytes / 2 ** 20} MB.`);
    const { sqlite } = this;
    throw createSqlError(sqlite.readCString(sqlite.exports.sqlite3_errmsg!(this.#connection)));
  }

  #wrapStatement(statement: number): Statement {
    const { exports } = this.sqlite;
    const columns = Array.from({ length: exports.sqlite3_column_count!(statement) }, (_, index) =>
      this.sqlite.readCString(exports.sqlite3_column_name!(statement, index)),
    );
    const skipRow = () => this.#check(exports.sqlite3_step!(statement)) === resultCodes.row;
    const readValue = (_: string, index: number) =>
      this.#codec.read(exports.sqlite3_column_value!(statement, index));
    return { columns, skipRow, readRow: () => (skipRow() ? columns.map(readValue) : undefined) };
  }
}
