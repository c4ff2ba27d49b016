import { createLimitError } from '../errors.js';
import type { Value } from '../functions/definition.js';
import { toGeoJson } from '../geometry/jsts.js';
import { sqlLimits } from '../limits.js';
import { unpackShapes } from '../packed-geometry.js';
import type { ColumnType, SqlValue } from '../types.js';
import type { Statement } from './database.js';

/** Bounds the time that the main thread takes to deserialize one message. */
const maxBatchBytes = 200_000;

function estimateBytes(value: Value): number {
  if (typeof value === 'string') return 8 + value.length;
  if (value === null || typeof value === 'number' || Array.isArray(value)) return 8;
  return 64 + (value.point ? 0 : 2 * value.packed.byteLength);
}

function toSqlValue(value: Value, { type }: ColumnType): SqlValue {
  if (type === 'boolean' && (value === 0 || value === 1)) return value === 1;
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (value === null || typeof value === 'string') return value;
  if (Array.isArray(value)) return null;
  return toGeoJson(value.point ? value.shapes : unpackShapes(value.packed));
}

/** Reconciles the type that the statement suggests with the types that the values have. */
function reconcileType(expected: ColumnType, observed: Set<string>): ColumnType {
  if (observed.size > 1) return {};
  const [observedType] = observed;
  const type = (observedType === 'object' ? 'geometry' : observedType) as ColumnType['type'];
  const isAsExpected = !type || type === (expected.type === 'date' ? 'string' : expected.type);
  return isAsExpected ? expected : { type };
}

/** Passes the rows to `onRows` in batches, up to the limits of `sqlLimits`, and counts the rest. */
export function readResult(
  statement: Statement,
  expectedTypes: ColumnType[],
  onRows: (rows: SqlValue[][]) => void,
) {
  const observedTypes = expectedTypes.map(() => new Set<string>());
  let batch: SqlValue[][] = [];
  let [returnedCount, totalBytes, sentBytes] = [0, 0, 0];
  let values = statement.readRow();
  while (values && returnedCount < sqlLimits.returnedRows && totalBytes < sqlLimits.resultBytes) {
    const row = values.map((value, index) => toSqlValue(value, expectedTypes[index]!));
    for (const [index, value] of row.entries())
      if (value !== null) observedTypes[index]!.add(typeof value);
    batch.push(row);
    returnedCount++;
    totalBytes += values.reduce((sum: number, value) => sum + estimateBytes(value), 16);
    if (totalBytes - sentBytes > maxBatchBytes) {
      onRows(batch);
      [batch, sentBytes] = [[], totalBytes];
    }
    values = statement.readRow();
  }
  onRows(batch);

  let rowCount = returnedCount;
  for (let hasRow = values !== undefined; hasRow; hasRow = statement.skipRow()) {
    rowCount++;
    if (rowCount > sqlLimits.countedRows)
      throw createLimitError(
        `The result has more than ${sqlLimits.countedRows} rows. Add a join condition, an aggregate or a LIMIT.`,
      );
  }
  const columnTypes = expectedTypes.map((type, index) =>
    reconcileType(type, observedTypes[index]!),
  );
  return { rowCount, returnedCount, columnTypes };
}
