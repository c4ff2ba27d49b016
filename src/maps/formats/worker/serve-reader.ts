import type { MaybePromise } from '../../../utils/async.js';
import { createCrsError, isWgs84 } from '../crs/codes.js';
import { checkLimit } from '../errors.js';
import type { LayerSummary, ReadRequest } from '../protocol.js';
import { createAssumedCrsWarning, createUnlocatedWarning } from '../warnings.js';
import { createGeometryMapper } from './geometry.js';
import { locateFeatures } from './locate-features.js';
import { sendFeatures } from './send-features.js';
import { serveTask } from './serve-task.js';
import type { SourceLayer } from './source-layer.js';

/** The share of a reader's progress that is parsing. The rest is serialization. */
const parseShare = 0.7;

const normalizeGeometry = createGeometryMapper((position) => position);

/** Locates the features if they are in WGS 84, and otherwise returns the CRS to reproject from. */
function resolveCrs(
  { name, features, crs, warnings = [] }: SourceLayer,
  optionCrs: string | undefined,
): Pick<LayerSummary, 'crs' | 'warnings'> {
  if (crs === 'none') return { warnings };
  for (const feature of features) feature.geometry = normalizeGeometry(feature.geometry);
  const stated = Array.isArray(crs) ? crs : optionCrs && [optionCrs];
  const hasGeometry = features.some(({ geometry }) => geometry);
  if (hasGeometry && stated && !isWgs84(stated)) return { crs: stated, warnings };

  // With no stated CRS, coordinates out of range are evidence of another one, not stray errors.
  const isAssumed = !stated && crs === 'unknown';
  const { unlocatedCount, outsidePosition } = locateFeatures(
    features,
    (position) => position,
    isAssumed ? 0.05 : 0.5,
  );
  if (outsidePosition) {
    if (optionCrs && !isWgs84([optionCrs])) return { crs: [optionCrs], warnings };
    throw createCrsError(
      `The coordinates of ${name} are not longitude and latitude.`,
      outsidePosition,
    );
  }
  return {
    warnings: [
      ...warnings,
      ...(isAssumed && hasGeometry ? [createAssumedCrsWarning(name)] : []),
      ...(unlocatedCount ? [createUnlocatedWarning(name, unlocatedCount)] : []),
    ],
  };
}

/** Makes this worker a reader. `read` parses the request's files. */
export function serveReader(
  read: (
    request: ReadRequest,
    onProgress: (fraction: number) => void,
  ) => MaybePromise<SourceLayer[]>,
): void {
  serveTask<ReadRequest, LayerSummary[]>(async (request, { reportProgress, sendBatch }) => {
    const layers = await read(request, (fraction) => reportProgress(fraction * parseShare));
    checkLimit(
      'features',
      layers.reduce((count, { features }) => count + features.length, 0),
    );
    return layers.map((layer, index) => ({
      name: layer.name,
      ...resolveCrs(layer, request.options.crs),
      ...sendFeatures(layer.features, {
        sendBatch,
        reportProgress: (fraction) =>
          reportProgress(parseShare + ((1 - parseShare) * (index + fraction)) / layers.length),
      }),
    }));
  });
}
