import { createReader, isBlank } from '../catalog/values.js';
import { mapItems, scanItems, sortItems, yieldIfLarge } from '../scan.js';
import type { GroupStatistic, MapFeature, StatisticQuery } from '../types.js';
import type { Grouping } from './grouping.js';

/** The running statistics of one group, which need one pass and no stored values. */
class Accumulator {
  featureCount = 0;
  count = 0;
  sum = 0;
  min = Infinity;
  max = -Infinity;
  /** Kept only for the median. */
  readonly values: number[] = [];
  #mean = 0;
  #squaredDeviations = 0;

  /** Updates the variance by Welford's algorithm. */
  add(value: number): void {
    this.count++;
    this.sum += value;
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
    const deviation = value - this.#mean;
    this.#mean += deviation / this.count;
    this.#squaredDeviations += deviation * (value - this.#mean);
  }

  get avg(): number {
    return this.sum / this.count;
  }

  /** The sample variance, as in SQL and ArcGIS. */
  get variance(): number {
    return this.#squaredDeviations / (this.count - 1);
  }

  get stddev(): number {
    return Math.sqrt(this.variance);
  }
}

function getStatistic(group: Accumulator, type: StatisticQuery['type']): GroupStatistic {
  const { featureCount: features, count } = group;
  if (type === 'count') return { value: count, features, used: features };
  if (type === 'nullcount') return { value: features - count, features, used: features };
  return { value: count && type !== 'median' ? group[type] : NaN, features, used: count };
}

async function computeMedian(values: number[], signal?: AbortSignal): Promise<number> {
  const sorted = await sortItems(values, (a, b) => a - b, signal);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** One result for each group that has features. */
export async function computeStatistics(
  features: readonly MapFeature[],
  { type, field, signal }: StatisticQuery,
  grouping?: Grouping,
): Promise<GroupStatistic[]> {
  const read = field ? createReader(field) : () => true;
  const groupsByKey = new Map<unknown, Accumulator>();
  const [keys, groups]: [unknown[], Accumulator[]] = [[], []];
  function addFeature({ properties }: MapFeature): void {
    const key = grouping?.getKey(properties);
    let group = groupsByKey.get(key);
    if (!group) {
      groupsByKey.set(key, (group = new Accumulator()));
      keys.push(key);
      groups.push(group);
    }
    group.featureCount++;
    const value = read(properties);
    if (isBlank(value)) return;
    group.add(Number(value));
    if (type === 'median') group.values.push(Number(value));
  }
  await scanItems(features, addFeature, signal);

  const results = await mapItems(
    groups,
    (group, index) => ({ key: keys[index], ...getStatistic(group, type) }),
    signal,
  );
  if (type === 'median')
    for (const [index, { values }] of groups.entries()) {
      await yieldIfLarge(features.length);
      results[index]!.value = await computeMedian(values, signal);
    }
  return results;
}
