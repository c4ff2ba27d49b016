import type { ToolWarning } from '../../conversation/types.js';
import type { RunConfig } from '../../tools/run-config.js';
import { getConfiguredMap } from '../catalog/configure-map.js';
import type { FeatureQuery, FeatureSelection } from '../types.js';
import { collectWarnings } from '../warnings.js';
import { openTarget } from './target.js';

export async function selectFeatures(
  { layerId, where, within, meters }: FeatureQuery,
  runConfig: RunConfig | undefined,
): Promise<FeatureSelection> {
  const warnings: ToolWarning[] = [];
  const config = collectWarnings(runConfig, warnings);
  const map = await getConfiguredMap(config);
  const target = await openTarget(map, { layerId, where, within, meters }, config);
  const { features, total } = await target.find();
  const redacted = features.map((feature) => target.table.redact(feature));
  return { type: 'FeatureCollection', features: redacted, total, warnings };
}
