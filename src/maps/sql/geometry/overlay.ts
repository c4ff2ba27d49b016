import { listMembers, overlay, toShapes, unionAll, type PlanarGeometry } from './jsts.js';
import { boxesOverlap, locateWhole } from './predicates.js';
import { SqlGeometry } from './sql-geometry.js';

const fromPlanar = (geometries: PlanarGeometry[]) =>
  SqlGeometry.fromShapes(geometries.flatMap(toShapes));

export const unionGeometries = (geometries: SqlGeometry[]) =>
  fromPlanar([unionAll(geometries.flatMap(({ planar }) => listMembers(planar)))]);

export function intersectGeometries(a: SqlGeometry, b: SqlGeometry): SqlGeometry {
  if (!boxesOverlap(a.bounds, b.bounds)) return fromPlanar([]);
  for (const [area, other] of [
    [a, b],
    [b, a],
  ] as const) {
    const location = locateWhole(area, other);
    if (location) return location === 'exterior' ? fromPlanar([]) : other;
  }
  return fromPlanar(
    listMembers(a.planar).flatMap((first) =>
      listMembers(b.planar).map((second) => overlay('INTERSECTION', first, second)),
    ),
  );
}

export function subtractGeometry(a: SqlGeometry, b: SqlGeometry): SqlGeometry {
  if (!boxesOverlap(a.bounds, b.bounds)) return a;
  let remainder = listMembers(a.planar);
  for (const subtrahend of listMembers(b.planar))
    remainder = remainder.flatMap((part) => listMembers(overlay('DIFFERENCE', part, subtrahend)));
  return fromPlanar(remainder);
}
