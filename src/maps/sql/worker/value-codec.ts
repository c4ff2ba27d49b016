import { createSqlError } from '../errors.js';
import type { Value } from '../functions/definition.js';
import { SqlGeometry } from '../geometry/sql-geometry.js';
import { GeometryStore } from './geometry-store.js';
import type { Sqlite } from './sqlite.js';

const [integerType, floatType, textType, blobType] = [1, 2, 3, 4];
/** SQLITE_TRANSIENT: SQLite copies the bytes. */
const transient = -1;
/** The length of a BLOB tells what it is. A point is stored by value, and so needs no handle. */
const [handleBytes, pointBytes, boundsBytes] = [4, 16, 32];
const scratchBytes = 4096;

/** Converts between JavaScript values and SQLite's. */
export class ValueCodec {
  /** The geometry of the current query. */
  store = new GeometryStore();
  readonly #scratch: number;
  readonly #encoder = new TextEncoder();

  constructor(private readonly sqlite: Sqlite) {
    this.#scratch = sqlite.allocate(scratchBytes);
  }

  /** Reads a `sqlite3_value`. */
  read(pointer: number): Value {
    const { exports } = this.sqlite;
    const type = exports.sqlite3_value_type!(pointer);
    if (type === integerType || type === floatType) return exports.sqlite3_value_double!(pointer);
    if (type !== textType && type !== blobType) return null;
    const data = exports.sqlite3_value_blob!(pointer);
    const byteCount = exports.sqlite3_value_bytes!(pointer);
    if (type === textType) return this.sqlite.readText(data, byteCount);

    const { view } = this.sqlite;
    if (byteCount === handleBytes) return this.store.get(view.getInt32(data, true));
    if (byteCount !== pointBytes && byteCount !== boundsBytes)
      throw createSqlError('BLOB values are not supported.');
    const x = view.getFloat64(data, true);
    const y = view.getFloat64(data + 8, true);
    if (byteCount === pointBytes) return SqlGeometry.fromPoint(x, y);
    return [x, y, view.getFloat64(data + 16, true), view.getFloat64(data + 24, true)];
  }

  /** Sets the result of a `sqlite3_context`. A number that is not finite becomes NULL. */
  write(context: number, value: Value | boolean | undefined): void {
    const { exports } = this.sqlite;
    if (typeof value === 'boolean') exports.sqlite3_result_int!(context, value ? 1 : 0);
    else if (typeof value === 'number') this.#writeNumber(context, value);
    else if (typeof value === 'string') this.#writeText(context, value);
    else if (!value) exports.sqlite3_result_null!(context);
    else if (Array.isArray(value)) this.#writeDoubles(context, value);
    else if (value.point) this.#writeDoubles(context, value.point);
    else {
      const handle = value.handle ?? this.store.add(value.packed);
      this.sqlite.writeInt(this.#scratch, handle);
      exports.sqlite3_result_blob!(context, this.#scratch, handleBytes, transient);
    }
  }

  #writeNumber(context: number, value: number): void {
    const { exports } = this.sqlite;
    if ((value | 0) === value) exports.sqlite3_result_int!(context, value);
    else if (Number.isSafeInteger(value)) exports.sqlite3_result_int64!(context, BigInt(value));
    else if (Number.isFinite(value)) exports.sqlite3_result_double!(context, value);
    else exports.sqlite3_result_null!(context);
  }

  #writeDoubles(context: number, values: number[]): void {
    const { view, exports } = this.sqlite;
    for (let index = 0; index < values.length; index++)
      view.setFloat64(this.#scratch + 8 * index, values[index]!, true);
    exports.sqlite3_result_blob!(context, this.#scratch, 8 * values.length, transient);
  }

  #writeText(context: number, text: string): void {
    const { sqlite } = this;
    const capacity = 3 * text.length;
    const pointer = capacity > scratchBytes ? sqlite.allocate(capacity) : this.#scratch;
    const { bytes } = sqlite;
    // For short ASCII text, a loop is several times as fast as `encodeInto`.
    let byteCount = 0;
    while (byteCount < text.length && text.charCodeAt(byteCount) < 128) {
      bytes[pointer + byteCount] = text.charCodeAt(byteCount);
      byteCount++;
    }
    if (byteCount < text.length)
      byteCount = this.#encoder.encodeInto(
        text,
        bytes.subarray(pointer, pointer + capacity),
      ).written;
    sqlite.exports.sqlite3_result_text!(context, pointer, byteCount, transient);
    if (pointer !== this.#scratch) sqlite.free(pointer);
  }
}
