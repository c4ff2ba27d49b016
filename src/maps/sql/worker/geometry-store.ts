import { createLimitError, createSqlError } from '../errors.js';
import { SqlGeometry } from '../geometry/sql-geometry.js';
import { sqlLimits } from '../limits.js';

/** The derived forms of a geometry are about twenty times the size of its packed data. */
const maxCachedBytes = 32 * 2 ** 20;
const overheadBytes = 100;

/** Holds the lines and polygons of one query. SQLite sees only their handles. */
export class GeometryStore {
  readonly #packed: Float64Array[] = [];
  /** The title of the layer that each geometry is from. */
  readonly #titles: (string | undefined)[] = [];
  readonly #cache = new Map<number, SqlGeometry>();
  readonly #repairedHandles = new Set<number>();
  #cachedBytes = 0;
  #computedBytes = 0;

  /** `title` is undefined for a geometry that the query computed. Returns the handle. */
  add(packed: Float64Array, title?: string): number {
    if (title === undefined) this.#computedBytes += packed.byteLength + overheadBytes;
    if (this.#computedBytes > sqlLimits.computedGeometryBytes)
      throw createLimitError(
        `The query computes more than ${sqlLimits.computedGeometryBytes / 2 ** 20} MB of geometry. Filter the rows first, or use ST_DWithin instead of ST_Buffer.`,
      );
    this.#titles.push(title);
    return this.#packed.push(packed) - 1;
  }

  get(handle: number): SqlGeometry {
    const cached = this.#cache.get(handle);
    if (cached) return cached;
    const packed = this.#packed[handle];
    if (!packed) throw createSqlError('BLOB values are not supported.');
    if (this.#cachedBytes > maxCachedBytes) {
      this.#cache.clear();
      this.#cachedBytes = 0;
    }
    const geometry = SqlGeometry.fromPacked(packed, handle, () =>
      this.#repairedHandles.add(handle),
    );
    this.#cache.set(handle, geometry);
    this.#cachedBytes += packed.byteLength + overheadBytes;
    return geometry;
  }

  /** How many invalid polygons were repaired, by the title of their layer. */
  countRepairs(): Map<string | undefined, number> {
    const counts = new Map<string | undefined, number>();
    for (const handle of this.#repairedHandles) {
      const title = this.#titles[handle];
      counts.set(title, (counts.get(title) ?? 0) + 1);
    }
    return counts;
  }
}
