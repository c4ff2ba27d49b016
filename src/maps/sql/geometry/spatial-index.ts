import Flatbush from 'flatbush';
import { expandBox } from '../../geometry/area.js';
import type { Bounds } from '../../types.js';
import { getMinDistance } from './min-distance.js';
import type { SqlGeometry } from './sql-geometry.js';

export interface GeometrySource {
  readonly rowCount: number;
  getGeometry(row: number): SqlGeometry | null;
  /** False for a row whose geometry is NULL or empty. */
  hasGeometry(row: number): boolean;
}

export interface Neighbor {
  row: number;
  /** Infinity for a row with no geometry. */
  meters: number;
}

/** An R-tree of a table's geometry. */
export class SpatialIndex {
  readonly #tree?: Flatbush;
  /** The row of each item in the tree, which omits the rows that have no geometry. */
  readonly #rows: number[] = [];

  constructor(private readonly source: GeometrySource) {
    for (let row = 0; row < source.rowCount; row++)
      if (source.hasGeometry(row)) this.#rows.push(row);
    if (!this.#rows.length) return;
    this.#tree = new Flatbush(this.#rows.length);
    for (const row of this.#rows) {
      const { bounds } = source.getGeometry(row)!;
      this.#tree.add(bounds[0], bounds[1], bounds[2], bounds[3]);
    }
    this.#tree.finish();
  }

  /** The rows whose box overlaps `bounds`, which may extend past the antimeridian. */
  search([west, south, east, north]: Bounds): number[] {
    const tree = this.#tree;
    if (!tree || !(west <= east)) return [];
    const searchTurn = (turn: number) => tree.search(west + turn, south, east + turn, north);
    const items =
      west > -180 && east < 180 ? searchTurn(0) : [...new Set([-360, 0, 360].flatMap(searchTurn))];
    return this.#toRows(items);
  }

  #toRows(items: number[]): number[] {
    const rows = this.#rows;
    return rows.length === this.source.rowCount ? items : items.map((item) => rows[item]!);
  }

  /**
   * Yields every row once, in batches. All of a batch is nearer to `origin` than all later ones.
   * The tree's planar neighbors only choose each radius; the distances are geodesic.
   */
  *listByDistance(origin: SqlGeometry | null): Generator<Neighbor[], void> {
    const { source } = this;
    const distances = new Map<number, number>();
    /** A row that is farther than `maxMeters` may be measured as Infinity. */
    function measure(row: number, maxMeters = Infinity): number {
      const geometry = distances.has(row) ? null : source.getGeometry(row);
      const meters = geometry && origin ? getMinDistance(origin, geometry, maxMeters) : Infinity;
      if (meters <= maxMeters && geometry) distances.set(row, meters);
      return distances.get(row) ?? Infinity;
    }
    const listBetween = (rows: number[], minMeters: number, maxMeters: number) =>
      rows
        .map((row) => ({ row, meters: measure(row, maxMeters) }))
        .filter(({ meters }) => meters > minMeters && meters <= maxMeters);

    let innerMeters = -1;
    for (let count = 2; origin && !origin.isEmpty && count < this.#rows.length; count *= 4) {
      const { bounds } = origin;
      const nearRows = this.#toRows(this.#tree!.neighbors(bounds[0], bounds[1], count));
      // The median, because the bounding box of a long line may be near when the line is not.
      const outerMeters = nearRows.map((row) => measure(row)).sort((a, b) => a - b)[count / 2 - 1]!;
      if (outerMeters <= innerMeters) continue;
      yield listBetween(this.search(expandBox(bounds, outerMeters)), innerMeters, outerMeters);
      innerMeters = outerMeters;
    }
    yield listBetween([...Array(source.rowCount).keys()], innerMeters, Infinity);
  }
}
