import type FeatureLayer from '@arcgis/core/layers/FeatureLayer.js';
import type { GroupStatistic, StatisticQuery } from '../../types.js';
import { createQuery } from './query.js';

/** An average is derived from the sum, because a database may round the average of integers. */
const operations = {
  sum: 'sum',
  avg: 'sum',
  min: 'min',
  max: 'max',
  stddev: 'var',
  variance: 'var',
};

/** Ignores letter case, which some databases change. */
const getAttribute = (attributes: Record<string, unknown>, name: string) =>
  Object.entries(attributes).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1] ?? null;

function toGroupStatistic(
  attributes: Record<string, unknown>,
  { type, field, groupBy }: StatisticQuery,
): GroupStatistic {
  const key = groupBy && getAttribute(attributes, groupBy.name);
  const features = Number(getAttribute(attributes, 'stat_rows'));
  const used = field ? Number(getAttribute(attributes, 'stat_used')) : features;
  if (type === 'count') return { key, features, used: features, value: used };
  if (type === 'nullcount') return { key, features, used: features, value: features - used };
  const minValueCount = operations[type as keyof typeof operations] === 'var' ? 2 : 1;
  const aggregate =
    used < minValueCount ? NaN : Number(getAttribute(attributes, 'stat_value') ?? NaN);
  let value = aggregate;
  if (type === 'avg') value = aggregate / used;
  else if (type === 'stddev') value = Math.sqrt(aggregate);
  return { key, features, used, value };
}

/** Has the layer compute a statistic over all matches. `undefined` if it cannot or truncates its response. */
export async function queryStatistic(
  layer: FeatureLayer,
  statisticQuery: StatisticQuery,
): Promise<GroupStatistic[] | undefined> {
  const { type, field, groupBy, where, ids, signal } = statisticQuery;
  if (!layer.capabilities.query.supportsStatistics || type === 'median') return undefined;
  if (field && field.type !== 'number') return undefined;
  const operation = operations[type as keyof typeof operations];
  const outStatistics = [
    ['count', layer.objectIdField, 'stat_rows'],
    ['count', field?.name, 'stat_used'],
    [operation, field?.name, 'stat_value'],
  ]
    .filter((parts) => parts.every(Boolean))
    .map(([statisticType, onStatisticField, outStatisticFieldName]) => ({
      statisticType,
      onStatisticField,
      outStatisticFieldName,
    }));
  const query = createQuery(layer, { where, ids, fields: [] }).set({
    outFields: null,
    outStatistics,
    groupByFieldsForStatistics: groupBy && [groupBy.name],
  });
  // A service may reject the query, for example if a sum overflows. The caller then reads the rows.
  const response = await layer.queryFeatures(query, { signal }).catch(() => undefined);
  signal?.throwIfAborted();
  if (!response || response.exceededTransferLimit) return undefined;
  return response.features
    .map(({ attributes }) => toGroupStatistic(attributes, statisticQuery))
    .filter(({ features }) => features);
}
