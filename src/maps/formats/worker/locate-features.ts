import type { Position } from 'geojson';
import { createGeometryMapper, getFirstPosition, isGeographic } from './geometry.js';
import type { SourceFeature } from './source-layer.js';

/**
 * Maps the geometries of `features` to WGS 84 with `transform`. Those that fall outside its range
 * become null, unless their share exceeds `maxOutsideShare`. Then `features` is unchanged, and one
 * of the positions is returned.
 */
export function locateFeatures(
  features: SourceFeature[],
  transform: (position: Position) => Position | undefined,
  maxOutsideShare: number,
): { unlocatedCount: number; outsidePosition?: Position } {
  const mapGeometry = createGeometryMapper((source) => {
    const position = transform(source);
    return position && isGeographic(position) ? position : undefined;
  });
  const geometries = features.map(({ geometry }) => mapGeometry(geometry));
  const outside = features.filter(({ geometry }, index) => geometry && !geometries[index]);
  const locatedCount = geometries.reduce((count, geometry) => count + (geometry ? 1 : 0), 0);
  const unlocatedCount = features.length - locatedCount;
  if (outside.length > maxOutsideShare * (locatedCount + outside.length))
    return { unlocatedCount, outsidePosition: getFirstPosition(outside[0]!.geometry!) };

  for (const [index, geometry] of geometries.entries()) {
    // A line or polygon keeps such a longitude, which lets it cross the antimeridian.
    if (geometry?.type === 'Point' && Math.abs(geometry.coordinates[0]!) > 180)
      geometry.coordinates[0]! -= 360 * Math.sign(geometry.coordinates[0]!);
    features[index]!.geometry = geometry;
  }
  return { unlocatedCount };
}
