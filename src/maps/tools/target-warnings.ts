import type { RunConfig } from '../../tools/run-config.js';
import { formatCount } from '../query/format.js';
import type { Area } from '../geometry/area.js';
import { getValidShapes, getPaths, getShapes } from '../geometry/shapes.js';
import { truncateValue } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import type { Table } from '../query/table.js';
import { filterItems, scanItems } from '../scan.js';
import type { MapFeature } from '../types.js';
import { addWarning } from '../warnings.js';

const sampleSize = 1000;

export function warnAboutInvalidGeometry(count: number, name: string, config?: RunConfig): void {
  if (!count) return;
  addWarning(config, {
    code: 'invalid-geometry',
    message: `Ignored ${formatCount(count, 'feature')} of ${name} with missing or invalid geometry.`,
    values: { count, name },
  });
}

/** Throws, naming the cause, if a layer's features have no usable geometry. */
export async function assertValidGeometry(table: Table): Promise<void> {
  const { features } = await table.find({ limit: table.layer.fields ? sampleSize : undefined });
  let hasValidGeometry = false;
  await scanItems(
    features,
    ({ geometry }) => (hasValidGeometry ||= getValidShapes(geometry).length > 0),
  );
  if (!features.length || hasValidGeometry) return;
  const title = truncateValue(table.layer.title);
  const [shape] = features.slice(0, sampleSize).flatMap(({ geometry }) => getShapes(geometry));
  const position = shape && getPaths(shape)[0]?.[0];
  throw createArgumentError(
    position
      ? `The coordinates of ${title}, such as [${position.join(', ')}], are not degrees of longitude and latitude. The layer is probably in a projected coordinate system, and the app must convert it to WGS 84.`
      : `The features of ${title} have no valid geometry, so they cannot be located.`,
  );
}

export async function warnAboutBoundary(
  area: Area,
  features: readonly MapFeature[],
  config?: RunConfig,
) {
  const { length: count } = await filterItems(
    features,
    ({ geometry }) =>
      (geometry?.type !== 'Point' || 'radiusMeters' in geometry) && !area.contains(geometry),
    config?.signal,
  );
  if (!count) return;
  addWarning(config, {
    code: 'features-cross-boundary',
    message: `${count} of the ${formatCount(features.length, 'matching feature')} ${count === 1 ? 'extends' : 'extend'} outside the area. They are included whole, so counts and totals also cover their parts outside it.`,
    values: { count },
  });
}

export function warnAboutHiddenFeatures(count: number, config?: RunConfig): void {
  if (!count) return;
  addWarning(config, {
    code: 'hidden-features-included',
    message: `The result includes ${formatCount(count, 'feature')} that the app hides on the map.`,
    values: { count },
  });
}

export function warnAboutIncompleteLayer(name: string, config?: RunConfig): void {
  addWarning(config, {
    code: 'layer-incomplete',
    message: `Only the loaded part of ${name} was searched.`,
    values: { name },
  });
}
