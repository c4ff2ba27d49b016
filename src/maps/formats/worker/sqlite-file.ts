import { resultCodes, type Sqlite } from '../../sql/worker/sqlite.js';
import { createFileError } from '../errors.js';

const columnTypes = { integer: 1, float: 2, text: 3, blob: 4 };
const openReadWrite = 2;
const deserializeReadOnly = 4;

/** A read-only SQLite database in memory. It is never closed, because its worker is terminated. */
export class SqliteFile {
  readonly #sqlite: Sqlite;
  readonly #database: number;
  /** Receives the output parameter of a C function. */
  readonly #outputPointer: number;

  constructor(sqlite: Sqlite, bytes: Uint8Array) {
    const { sqlite3_open_v2, sqlite3_deserialize } = sqlite.exports;
    this.#sqlite = sqlite;
    this.#outputPointer = sqlite.allocate(4);
    sqlite.withCString(':memory:', (path) =>
      sqlite3_open_v2!(path, this.#outputPointer, openReadWrite, 0),
    );
    this.#database = sqlite.readInt(this.#outputPointer);

    const content = sqlite.allocate(bytes.length);
    sqlite.bytes.set(bytes, content);
    // A database in memory cannot be in WAL mode, which bytes 18 and 19 of the header select.
    sqlite.bytes.fill(1, content + 18, content + 20);
    const size = BigInt(bytes.length);
    this.#checkResult(
      sqlite3_deserialize!(this.#database, 0, content, size, size, deserializeReadOnly),
    );
  }

  *selectRows(sql: string): Generator<unknown[]> {
    const sqlite = this.#sqlite;
    const { sqlite3_prepare_v2, sqlite3_step, sqlite3_column_count, sqlite3_finalize } =
      sqlite.exports;
    this.#checkResult(
      sqlite.withCString(sql, (text) =>
        sqlite3_prepare_v2!(this.#database, text, -1, this.#outputPointer, 0),
      ),
    );
    const statement = sqlite.readInt(this.#outputPointer);
    const length = sqlite3_column_count!(statement);
    while (sqlite3_step!(statement) === resultCodes.row)
      yield Array.from({ length }, (_, index) => this.#readColumn(statement, index));
    // It returns the error of the last step.
    this.#checkResult(sqlite3_finalize!(statement));
  }

  #readColumn(statement: number, index: number): unknown {
    const sqlite = this.#sqlite;
    const { exports } = sqlite;
    const type = exports.sqlite3_column_type!(statement, index);
    if (type === columnTypes.integer) return exports.sqlite3_column_int64!(statement, index);
    if (type === columnTypes.float) return exports.sqlite3_column_double!(statement, index);
    if (type !== columnTypes.text && type !== columnTypes.blob) return null;
    const isText = type === columnTypes.text;
    const pointer = exports[isText ? 'sqlite3_column_text' : 'sqlite3_column_blob']!(
      statement,
      index,
    );
    const byteCount = exports.sqlite3_column_bytes!(statement, index);
    return isText
      ? sqlite.readText(pointer, byteCount)
      : sqlite.bytes.slice(pointer, pointer + byteCount);
  }

  #checkResult(resultCode: number): void {
    if (resultCode === resultCodes.ok) return;
    const reason = this.#sqlite.readCString(this.#sqlite.exports.sqlite3_errmsg!(this.#database));
    throw createFileError(`The file is not a valid GeoPackage: ${reason}.`);
  }
}
