import type Graphic from '@arcgis/core/Graphic.js';
import type FeatureLayer from '@arcgis/core/layers/FeatureLayer.js';
import type Query from '@arcgis/core/rest/support/Query.js';
import { fromArcgis } from '../../geometry/resources.js';
import { getWrapOffset } from '../../geometry/shapes.js';
import { mapLimits } from '../../limits.js';
import type { LayerFeatures, LayerQuery, MapFeature } from '../../types.js';
import { getIdFields } from './fields.js';
import { buildWhereClause, joinClauses } from './sql.js';

const wgs84 = { wkid: 4326 };
const defaultPageSize = 1000;

/** Starts from the layer's own query, so the app's `definitionExpression` applies. */
export function createQuery(
  layer: FeatureLayer,
  { where, bounds, ids, fields, fieldsWithGeometry }: LayerQuery,
): Query {
  const names = fields ?? fieldsWithGeometry;
  const query = layer.createQuery();
  query.set({
    where: joinClauses(query.where, buildWhereClause(layer, where)),
    outFields: names ? [...new Set([...getIdFields(layer), ...names])] : ['*'],
    returnGeometry: !layer.isTable && (!fields || Boolean(bounds)),
    outSpatialReference: wgs84,
    objectIds: ids,
  });
  if (!bounds) return query;
  const [west, south, east, north] = bounds;
  const wrapOffset = getWrapOffset((west + east) / 2);
  // Bounds across the antimeridian are widened to all longitudes.
  const [xmin, xmax] =
    west + wrapOffset < -180 || east + wrapOffset > 180
      ? [-180, 180]
      : [west + wrapOffset, east + wrapOffset];
  const [ymin, ymax] = [Math.max(south, -89.9), Math.min(north, 89.9)];
  return query.set({
    geometry: { type: 'extent', xmin, ymin, xmax, ymax, spatialReference: wgs84 },
  });
}

function toFeature(graphic: Graphic, layer: FeatureLayer): MapFeature {
  const { attributes, geometry } = graphic;
  return {
    type: 'Feature',
    id: graphic.getObjectId() ?? attributes[layer.objectIdField],
    properties: attributes,
    geometry: geometry ? fromArcgis(geometry.toJSON()) : null,
  };
}

/**
 * A service truncates each response at `maxRecordCount` or earlier, but lists all ids at once. Paging
 * by id works on services without pagination, and skips no rows if the data changes meanwhile.
 */
async function readByIds(
  layer: FeatureLayer,
  query: Query,
  { signal, onProgress }: LayerQuery,
): Promise<LayerFeatures> {
  const allIds = (await layer.queryObjectIds(query, { signal })) ?? [];
  const pendingIds = new Set(allIds.slice(0, mapLimits.serviceFeatures));
  const pageSize = Math.min(layer.capabilities.query.maxRecordCount || defaultPageSize, 2000);
  const features: MapFeature[] = [];
  while (pendingIds.size) {
    const objectIds = [...pendingIds].slice(0, pageSize);
    const page = await layer.queryFeatures(query.clone().set({ objectIds }), { signal });
    const newFeatures = page.features
      .map((graphic) => toFeature(graphic, layer))
      .filter(({ id }) => pendingIds.delete(id!));
    features.push(...newFeatures);
    onProgress?.(features.length, Math.min(allIds.length, mapLimits.serviceFeatures));
    // If the response is complete, the missing ids belong to deleted rows.
    if (!page.exceededTransferLimit) for (const id of objectIds) pendingIds.delete(id);
    else if (!newFeatures.length)
      throw new Error(
        `The service of ${layer.title} returned none of ${objectIds.length} requested features.`,
      );
  }
  const note = `This covers only the first ${features.length} of ${allIds.length} features, not the whole layer.`;
  return {
    features,
    total: allIds.length,
    note: allIds.length > mapLimits.serviceFeatures ? note : undefined,
  };
}

/** The first `limit` features, sorted by the layer. `undefined` if it cannot sort or returns too few. */
async function readFirstPage(
  layer: FeatureLayer,
  query: Query,
  { limit = 0, order = [], signal }: LayerQuery,
) {
  const { supportsPagination, supportsOrderBy } = layer.capabilities.query;
  if (limit && (!supportsPagination || (order.length && !supportsOrderBy))) return undefined;
  const total = await layer.queryFeatureCount(query, { signal });
  if (!limit || !total) return { features: [], total };
  const orderByFields = order.map(
    ({ field, descending }) => `${field} ${descending ? 'DESC' : 'ASC'}`,
  );
  const { features } = await layer.queryFeatures(
    query.clone().set({ start: 0, num: limit, orderByFields }),
    { signal },
  );
  return features.length < Math.min(limit, total)
    ? undefined
    : { features: features.map((graphic) => toFeature(graphic, layer)), total };
}

export async function readFeatures(
  layer: FeatureLayer,
  layerQuery: LayerQuery,
): Promise<LayerFeatures> {
  const { signal, limit, order = [] } = layerQuery;
  await layer.load({ signal });
  const query = createQuery(layer, layerQuery);
  const firstPage = limit !== undefined && (await readFirstPage(layer, query, layerQuery));
  if (firstPage) return firstPage;

  const { features, exceededTransferLimit } = await layer.queryFeatures(query, { signal });
  const result = exceededTransferLimit
    ? await readByIds(layer, query, layerQuery)
    : { features: features.map((graphic) => toFeature(graphic, layer)), total: features.length };
  // Omitting `total` tells the caller that `order` has not been applied.
  return order.length ? { ...result, total: undefined } : result;
}

/** Estimates from a sample. A client-side layer has no record limit, and takes seconds to list 100,000 values. */
async function hasManyValues(layer: FeatureLayer, field: string, signal?: AbortSignal) {
  if (layer.capabilities.query.maxRecordCount) return false;
  const { features, total = 0 } = await readFeatures(layer, {
    fields: [field],
    limit: 300,
    signal,
  });
  return total > 5000 && new Set(features.map(({ properties }) => properties?.[field])).size > 250;
}

/** A field's distinct values, or `undefined` if there are too many. */
export async function readValues(layer: FeatureLayer, field: string, signal?: AbortSignal) {
  if (!layer.capabilities.query.supportsDistinct || (await hasManyValues(layer, field, signal)))
    return undefined;
  const query = createQuery(layer, {}).set({
    outFields: [field],
    returnGeometry: false,
    returnDistinctValues: true,
  });
  const { features, exceededTransferLimit } = await layer.queryFeatures(query, { signal });
  return exceededTransferLimit
    ? undefined
    : features.map(({ attributes }): unknown => attributes[field]);
}
