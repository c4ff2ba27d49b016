import { getLatitudeScale } from '../../geometry/mercator.js';
import { getWrapOffset, mapPositions, type Shape } from '../../geometry/shapes.js';
import { gatherShapes } from './antimeridian.js';
import { findNearestPosition, toPlanar } from './jsts.js';
import { SqlGeometry } from './sql-geometry.js';

/**
 * The point of `a` that is nearest to `b`. It is found in a plane that is true to scale at `b`, so
 * it is approximate for geometry that is hundreds of kilometers away.
 */
export function findClosestPoint(a: SqlGeometry, b: SqlGeometry): SqlGeometry | undefined {
  if (a.isEmpty || b.isEmpty) return undefined;
  const [longitude, south, , north] = b.bounds;
  const scale = getLatitudeScale((south + north) / 2);
  function project({ validShapes }: SqlGeometry) {
    const parts = gatherShapes(validShapes).map((part) => {
      let offset: number | undefined;
      return mapPositions(part, ([x = 0, y = 0]) => {
        offset ??= getWrapOffset(x, longitude);
        return [(x + offset - longitude) * scale, y];
      });
    });
    return toPlanar(parts as Shape[]);
  }
  const [x = 0, y = 0] = findNearestPosition(project(a), project(b));
  return SqlGeometry.fromPoint(longitude + x / scale, y);
}
