import { SpatialIndex, type GeometrySource } from '../geometry/spatial-index.js';
import { SqlGeometry } from '../geometry/sql-geometry.js';
import { isPackedPoint } from '../packed-geometry.js';
import type { RowBatch, TableDefinition } from '../protocol.js';
import { Column } from './column.js';
import type { GeometryStore } from './geometry-store.js';

const [noGeometry, pointGeometry] = [-1, -2];

function mergeValues(batches: readonly RowBatch[]): Map<string, unknown[]> {
  const names = [...(batches[0]?.values.keys() ?? [])];
  const merge = (name: string) =>
    ([] as unknown[]).concat(...batches.map(({ values }) => values.get(name)!));
  return new Map(names.map((name) => [name, merge(name)]));
}

/** The rows of one layer, for the length of one query. */
export class SqlTable implements GeometrySource {
  readonly columns: Column[];
  readonly rowCount: number;
  /** For each row, its handle in `store`, `noGeometry` or `pointGeometry`. */
  readonly #handles: Int32Array;
  readonly #points: Float64Array;
  #spatialIndex?: SpatialIndex;

  constructor(
    readonly definition: TableDefinition,
    batches: readonly RowBatch[],
    private readonly store: GeometryStore,
  ) {
    const storedValues = mergeValues(batches);
    this.columns = definition.columns.map((column) => new Column(column, storedValues));
    this.rowCount = batches.reduce((sum, { rowCount }) => sum + rowCount, 0);
    this.#handles = new Int32Array(this.rowCount).fill(noGeometry);
    this.#points = new Float64Array(batches[0]?.geometry ? 2 * this.rowCount : 0);
    let firstRow = 0;
    for (const { geometry, rowCount } of batches) {
      if (geometry) this.#addGeometry(geometry.data, geometry.ends, firstRow);
      firstRow += rowCount;
    }
  }

  get spatialIndex(): SpatialIndex {
    return (this.#spatialIndex ??= new SpatialIndex(this));
  }

  getGeometry(row: number): SqlGeometry | null {
    const handle = this.#handles[row]!;
    if (handle >= 0) return this.store.get(handle);
    if (handle === noGeometry) return null;
    return SqlGeometry.fromPoint(this.#points[2 * row]!, this.#points[2 * row + 1]!);
  }

  hasGeometry(row: number): boolean {
    return this.#handles[row] === pointGeometry || this.getGeometry(row)?.isEmpty === false;
  }

  #addGeometry(data: Float64Array, ends: Uint32Array, firstRow: number): void {
    let start = 0;
    for (let index = 0; index < ends.length; index++) {
      const [row, end] = [firstRow + index, ends[index]!];
      if (isPackedPoint(data, start, end)) {
        this.#handles[row] = pointGeometry;
        this.#points[2 * row] = data[start + 1]!;
        this.#points[2 * row + 1] = data[start + 2]!;
      } else if (end > start)
        this.#handles[row] = this.store.add(data.subarray(start, end), this.definition.title);
      start = end;
    }
  }
}
