import type { RunConfig } from '../../tools/run-config.js';
import { truncateValue } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import { resourceToGeoJson } from '../geometry/resources.js';
import { getValidShapes } from '../geometry/shapes.js';
import { mapLimits } from '../limits.js';
import type { ChangeKind } from '../state/map-changes.js';
import { getHomeViewpoint, getMapState } from '../state/map-state.js';
import { drawOnMap, highlightStyle, moveMap } from '../state/operations.js';
import type { LayerFilter, MapAdapter } from '../types.js';
import { toPredicate } from '../where/evaluate.js';
import { defineMapTool } from './define-tool.js';
import { stringSchema } from './schemas.js';
import { requireResource } from './spatial-resources.js';
import { targetProperties, unlistedTargetProperties, type TargetInput } from './target-input.js';
import { assertValidGeometry, warnAboutInvalidGeometry } from './target-warnings.js';
import { openTarget, type Target } from './target.js';

function createLayerFilter({ where, area }: Target): LayerFilter {
  const matchesWhere = toPredicate(where);
  return {
    where,
    area,
    matches: (feature) =>
      matchesWhere(feature.properties) && (!area || area.intersects(feature.geometry)),
  };
}

/** Removes the highlight and every change of `kinds`. Resolves to the number removed. */
async function clearChanges(
  map: MapAdapter,
  kinds: ChangeKind[],
  config?: RunConfig,
): Promise<number> {
  const { changes } = getMapState(map);
  let removedCount = 0;
  for (const kind of kinds)
    for (const targetId of changes.listTargets(kind)) {
      await changes.set(kind, targetId, undefined, config);
      removedCount++;
    }
  if (changes.highlight) removedCount++;
  changes.clearHighlight();
  return removedCount;
}

const reportNoMatches = (target: Target) =>
  target.formatResult(target.formatTotal(0), 'The map is unchanged.');

export const displayTools = [
  defineMapTool<TargetInput>({
    name: 'setFeatureFilter',
    description: 'Shows only the matching features of a layer.',
    properties: targetProperties,
    unlisted: unlistedTargetProperties,
    required: ['layerId'],
    async run(input, map, config) {
      const target = await openTarget(map, input, config);
      const { layer } = target.table;
      if (!layer.filter)
        throw createArgumentError(`${layer.title} cannot be filtered, only highlighted.`);
      const { total } = await target.find({ limit: 0 });
      if (!total) return reportNoMatches(target);
      await getMapState(map).changes.set(
        'filter',
        layer.id,
        () => layer.filter!(createLayerFilter(target)),
        config,
      );
      const visibilityNote =
        layer.visible === false ? 'The layer is switched off, so none of them show yet.' : '';
      return [
        target.formatResult(
          target.formatTotal(total),
          "The layer's other features are now hidden.",
          visibilityNote,
        ),
        { value: total },
      ];
    },
  }),
  defineMapTool<TargetInput & { includedEffect?: string; excludedEffect?: string }>({
    name: 'setFeatureEffect',
    description: 'Highlights the matching features.',
    properties: targetProperties,
    unlisted: {
      ...unlistedTargetProperties,
      includedEffect: stringSchema,
      excludedEffect: stringSchema,
    },
    required: ['layerId'],
    async run({ includedEffect, excludedEffect, ...input }, map, config) {
      const target = await openTarget(map, input, config);
      const { layer } = target.table;
      const { features, total } = await target.find({
        limit: layer.emphasize ? 0 : mapLimits.highlighted,
      });
      if (!total) return reportNoMatches(target);
      if (!layer.emphasize && total > features.length)
        throw createArgumentError(
          `${total} features match, and at most ${mapLimits.highlighted} can be highlighted. Narrow the condition.`,
        );
      if (!layer.emphasize) {
        const invalid = features.filter(({ geometry }) => !getValidShapes(geometry).length);
        if (invalid.length) await assertValidGeometry(target.table);
        warnAboutInvalidGeometry(invalid.length, truncateValue(layer.title), config);
      }
      const apply = () =>
        layer.emphasize?.(createLayerFilter(target), { includedEffect, excludedEffect }) ??
        map.draw(
          {
            type: 'GeometryCollection',
            geometries: features.flatMap(({ geometry }) => geometry ?? []),
          },
          highlightStyle,
        );
      await getMapState(map).changes.set('effect', layer.id, apply, config);
      return [
        target.formatResult(target.formatTotal(total), 'They are now highlighted.'),
        { value: total },
      ];
    },
  }),
  defineMapTool<{ resourceId: string; color?: string }>({
    name: 'drawResource',
    description: 'Draws a shared resource on the map.',
    properties: {
      resourceId: stringSchema,
      color: { ...stringSchema, pattern: '^(#[0-9a-fA-F]{3,8}|[a-zA-Z]+)$' },
    },
    required: ['resourceId'],
    async run({ resourceId, color }, _, config) {
      const resource = requireResource(resourceId, config);
      await drawOnMap(resourceToGeoJson(resource), config, { color, id: resource.id });
      return `The map now shows ${truncateValue(resource.description, 120)}.`;
    },
  }),
  defineMapTool({
    name: 'clearFilters',
    description: 'Removes your filters and highlights.',
    async run(_, map, config) {
      const removedCount = await clearChanges(map, ['filter', 'effect'], config);
      return removedCount
        ? 'The filters and highlights are removed.'
        : 'There were no filters or highlights to remove.';
    },
  }),
  defineMapTool({
    name: 'resetMap',
    description: 'Removes your filters, highlights and drawings, and returns to the starting view.',
    async run(_, map, config) {
      await clearChanges(map, ['filter', 'effect', 'drawing'], config);
      await moveMap(map, getHomeViewpoint(map), config);
      return 'The map is back as it started.';
    },
  }),
];
