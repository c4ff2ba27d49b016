import type FeatureLayer from '@arcgis/core/layers/FeatureLayer.js';
import { Area } from '../../geometry/area.js';
import { toArcgis } from '../../geometry/resources.js';
import { boundsToPolygon } from '../../geometry/shapes.js';
import { splitIntoStrips } from '../../geometry/strips.js';
import type { AreaQuery, Bounds } from '../../types.js';
import { createQuery, readFeatures } from './query.js';

const minFeaturesForStrips = 2000;

/** The rings of a slightly inset box, because the rings of one polygon must not touch. */
function getInsetRings([west, south, east, north]: Bounds) {
  const inset = (north - south) / 1000;
  return boundsToPolygon([west + inset, south + inset, east - inset, north - inset]).coordinates;
}

/**
 * The ids of the matches in an area, for a large client-side layer. The SDK lists ids far faster than
 * it builds features, so only the features on the area's boundary are read and tested. `undefined`
 * for a service, where the lists of ids would make requests too large.
 */
export async function queryIdsInArea(
  layer: FeatureLayer,
  { area: shape, where, signal }: AreaQuery,
) {
  await layer.load({ signal });
  const { isWGS84, isWebMercator } = layer.spatialReference;
  // In other projections, a longitude and latitude box is not a rectangle.
  if (layer.capabilities.query.maxRecordCount || !(isWGS84 || isWebMercator)) return undefined;
  const area = new Area(shape.geometries, shape.meters);
  const boundsQuery = createQuery(layer, { where, bounds: area.bounds });
  const candidateIds = await layer.queryObjectIds(boundsQuery, { signal });
  const strips = candidateIds.length >= minFeaturesForStrips && splitIntoStrips(area);
  if (!strips) return undefined;

  const queryIdsInBoxes = async (boxes: Bounds[]) => {
    if (!boxes.length) return new Set<string | number>();
    const rings = toArcgis({ type: 'MultiPolygon', coordinates: boxes.map(getInsetRings) });
    const geometry = { type: 'polygon', ...rings };
    return new Set(await layer.queryObjectIds(boundsQuery.clone().set({ geometry }), { signal }));
  };
  // A line or a polygon may touch both the area and what is outside it.
  const [insideIds, outsideIds] = await Promise.all([
    queryIdsInBoxes(strips.all),
    queryIdsInBoxes(layer.geometryType === 'point' ? strips.none : []),
  ]);
  const ids = candidateIds.filter((id) => !insideIds.has(id) && !outsideIds.has(id));
  if (ids.length) {
    const { features } = await readFeatures(layer, {
      ids,
      bounds: area.bounds,
      fields: [],
      signal,
    });
    for (const { id, geometry } of features) if (area.intersects(geometry)) insideIds.add(id!);
  }
  return [...insideIds];
}
