import type { RunConfig } from '../../tools/run-config.js';
import { findByName, formatList, truncateValue } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import { geoJsonToResource } from '../geometry/resources.js';
import { boundsToPolygon, getFeatureBounds } from '../geometry/shapes.js';
import { formatNumber } from '../query/format.js';
import { Table } from '../query/table.js';
import { getHomeViewpoint } from '../state/map-state.js';
import { frameBounds, moveMap } from '../state/operations.js';
import type { MapAdapter } from '../types.js';
import { defineMapTool } from './define-tool.js';
import { stringSchema } from './schemas.js';
import { targetProperties, unlistedTargetProperties, type TargetInput } from './target-input.js';
import { assertValidGeometry } from './target-warnings.js';
import { openTarget } from './target.js';

const pixelsPerMeter = 96 / 0.0254;
const zoomSchema = { type: 'number', minimum: 0, maximum: 28 };
const scaleSchema = { type: 'number', exclusiveMinimum: 0 };

const formatDegrees = (degrees: number) => String(Number(degrees.toFixed(5)));

function getScale(map: MapAdapter): number {
  const { scale, metersPerPixel } = map.view();
  return scale ?? metersPerPixel * pixelsPerMeter;
}

const getZoomForScale = (map: MapAdapter, scale: number) =>
  map.view().zoom + Math.log2(getScale(map) / scale);

async function goToTarget(input: TargetInput, map: MapAdapter, config?: RunConfig) {
  const target = await openTarget(map, input, config);
  const { total } = await target.find({ limit: 0 });
  const bounds = total ? await target.table.getBounds(target) : undefined;
  if (bounds) await moveMap(map, frameBounds(bounds), config);
  else if (total) await assertValidGeometry(target.table);
  return target.formatResult(
    target.formatTotal(total),
    bounds ? 'The map now shows them.' : 'The map did not move.',
  );
}

export const navigationTools = [
  defineMapTool<{ address: string }>({
    name: 'goToAddress',
    description: 'Finds a place or address and moves there.',
    properties: { address: stringSchema },
    required: ['address'],
    async run({ address }, map, config) {
      const { locatePlace } = await import('../places/locate.js');
      const place = await locatePlace(map, address, config);
      const { name, longitude: x, latitude: y, bounds, others } = place;
      await moveMap(map, frameBounds(bounds ?? [x, y, x, y]), config);
      const alternatives = others.length ? ` Other matches: ${formatList(others, 3)}.` : '';
      return [
        `The map now shows ${truncateValue(name, 120)}, at longitude ${formatDegrees(x)}, latitude ${formatDegrees(y)}.${alternatives}`,
        {
          value: { name, longitude: x, latitude: y },
          sharedResourceAdditions: [
            geoJsonToResource({ type: 'Point', coordinates: [x, y] }, truncateValue(name, 120)),
          ],
          sharedStatePatch: { lastResolvedLocation: { value: { location: { x, y } } } },
        },
      ];
    },
  }),
  defineMapTool<{ bookmarkName: string }>({
    name: 'goToBookmark',
    description: 'Moves to a bookmark.',
    properties: { bookmarkName: stringSchema },
    required: ['bookmarkName'],
    async run({ bookmarkName }, map, config) {
      const bookmarks = map.bookmarks?.() ?? [];
      const [bookmark] = findByName(bookmarks, bookmarkName, ({ name }) => [name]);
      if (!bookmark)
        throw createArgumentError(
          `No bookmark "${truncateValue(bookmarkName)}". Bookmarks: ${formatList(bookmarks.map(({ name }) => name))}.`,
        );
      await moveMap(map, bookmark.target, config);
      return `The map now shows ${truncateValue(bookmark.name)}.`;
    },
  }),
  defineMapTool<TargetInput>({
    name: 'goToLayer',
    description: 'Fits a whole layer in the view.',
    properties: { layerId: stringSchema },
    required: ['layerId'],
    run: ({ layerId }, map, config) => goToTarget({ layerId }, map, config),
  }),
  defineMapTool<TargetInput>({
    name: 'goToFeatures',
    description: 'Fits the matching features in the view.',
    properties: { layerId: stringSchema, where: targetProperties.where },
    unlisted: { ...targetProperties, ...unlistedTargetProperties },
    required: ['layerId'],
    run: goToTarget,
  }),
  defineMapTool<{ longitude: number; latitude: number; zoom?: number; scale?: number }>({
    name: 'goToViewpoint',
    description: 'Centres the map on coordinates.',
    properties: {
      longitude: { type: 'number', minimum: -180, maximum: 180 },
      latitude: { type: 'number', minimum: -90, maximum: 90 },
      zoom: zoomSchema,
    },
    unlisted: { scale: scaleSchema },
    required: ['longitude', 'latitude'],
    async run({ longitude, latitude, zoom, scale }, map, config) {
      await moveMap(map, { center: [longitude, latitude], zoom }, config);
      // The zoom level of a scale depends on the latitude, so it is computed at the new center.
      if (scale && zoom === undefined)
        await moveMap(map, { zoom: getZoomForScale(map, scale) }, config);
      const [x, y] = map.view().center.map(formatDegrees);
      return `The map is centred on longitude ${x}, latitude ${y}.`;
    },
  }),
  defineMapTool<{ zoom?: number; by?: number }>({
    name: 'goToZoom',
    description: 'Zooms to a level, or by some levels.',
    properties: { zoom: zoomSchema, by: { type: 'number', description: '1 zooms in, -1 out' } },
    async run({ zoom, by }, map, config) {
      const targetZoom = by ? map.view().zoom + by : zoom;
      if (targetZoom === undefined) throw createArgumentError('Give zoom, or by.');
      await moveMap(map, { zoom: Math.min(Math.max(targetZoom, 0), zoomSchema.maximum) }, config);
      return `The map is at zoom ${formatNumber(map.view().zoom)}.`;
    },
  }),
  defineMapTool<{ scale: number }>({
    name: 'goToScale',
    description: 'Zooms to the scale 1:scale.',
    properties: { scale: scaleSchema },
    required: ['scale'],
    async run({ scale }, map, config) {
      await moveMap(map, { zoom: getZoomForScale(map, scale) }, config);
      return `The map is at scale 1:${Math.round(getScale(map))}.`;
    },
  }),
  defineMapTool({
    name: 'goToHomeExtent',
    description: 'Returns to the starting view.',
    async run(_, map, config) {
      await moveMap(map, getHomeViewpoint(map), config);
      return 'The map is back at its starting view.';
    },
  }),
  defineMapTool({
    name: 'goToFullExtent',
    description: 'Fits all layers in the view.',
    async run(_, map, config) {
      const layers = (await map.layers()).filter(({ visible }) => visible !== false);
      const layerBounds = await Promise.all(
        layers.map(async (layer) => (await Table.open(layer, config?.signal)).getBounds({})),
      );
      const bounds = getFeatureBounds(
        layerBounds.map((box) => ({ geometry: box ? boundsToPolygon(box) : null })),
      );
      await moveMap(map, frameBounds(bounds ?? [-180, -85, 180, 85]), config);
      return `The map now shows ${bounds ? 'all its layers' : 'the whole world'}.`;
    },
  }),
];
