import type { SharedResource } from '../../conversation/types.js';
import type { RunConfig } from '../../tools/run-config.js';
import { formatList, truncateValue } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import { isSpatial } from '../geometry/resources.js';

export const listSpatialResources = (config?: RunConfig) =>
  (config?.configurable?.agentExecutionContext?.sharedResources ?? []).filter(isSpatial);

/** The shared spatial resource with `id`. Throws `bad-arguments`, listing the valid ids, if there is none. */
export function requireResource(id: string, config?: RunConfig): SharedResource {
  const resources = listSpatialResources(config);
  const match = resources.find((resource) => resource.id === id.toLowerCase());
  if (match) return match;
  const choices = resources
    .slice(-10)
    .map((resource) => `${resource.id} (${resource.description})`);
  throw createArgumentError(
    `No shared resource "${truncateValue(id)}". Resources: ${formatList(choices)}.`,
  );
}
