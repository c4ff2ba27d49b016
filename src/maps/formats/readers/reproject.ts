import { AssistantError } from '../../../utils/errors.js';
import { truncateValue } from '../../catalog/names.js';
import { createCrsError } from '../crs/codes.js';
import { findTransform } from '../crs/transform.js';
import type { LayerSummary, ReprojectRequest } from '../protocol.js';
import { createDatumWarning, createUnlocatedWarning } from '../warnings.js';
import { getFirstPosition } from '../worker/geometry.js';
import { locateFeatures } from '../worker/locate-features.js';
import { sendFeatures } from '../worker/send-features.js';
import { serveTask } from '../worker/serve-task.js';
import type { SourceFeature } from '../worker/source-layer.js';

serveTask<ReprojectRequest, LayerSummary[]>(({ layer, options }, context) => {
  const { name, crs = [], warnings } = layer;
  const features = layer.batches.flatMap((json) => JSON.parse(json) as SourceFeature[]);
  const optionTransform = options.crs ? findTransform([options.crs]) : undefined;
  if (options.crs && !optionTransform)
    throw new AssistantError(
      'bad-settings',
      `The option crs is not a supported EPSG code, WKT or PROJ string: "${truncateValue(options.crs)}".`,
    );

  const transforms = [findTransform(crs), optionTransform].filter((transform) => !!transform);
  for (const { toWgs84, isDatumKnown } of transforms) {
    const { unlocatedCount, outsidePosition } = locateFeatures(features, toWgs84, 0.5);
    if (outsidePosition) continue;
    if (!isDatumKnown) warnings.push(createDatumWarning(name));
    if (unlocatedCount) warnings.push(createUnlocatedWarning(name, unlocatedCount));
    return [{ name, warnings, ...sendFeatures(features, context) }];
  }
  const reason = transforms.length ? 'does not fit its coordinates' : 'is not supported';
  throw createCrsError(
    `The CRS of ${name} ${reason}: ${truncateValue(crs[0])}.`,
    getFirstPosition(features.find(({ geometry }) => geometry)!.geometry!),
  );
});
