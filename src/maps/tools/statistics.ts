import type { AgentToolResponse } from '../../tools/function-tool.js';
import { sendUXSuggestion, type RunConfig } from '../../tools/run-config.js';
import { formatList } from '../catalog/names.js';
import { isAmbiguous } from '../catalog/warnings.js';
import { createArgumentError } from '../errors.js';
import { appendUnit, formatDate, formatNumber } from '../query/format.js';
import { parseGrouping, type Grouping } from '../query/grouping.js';
import { computeStatistics } from '../query/statistics.js';
import type { Table } from '../query/table.js';
import { sortItems } from '../scan.js';
import type { GroupStatistic, LayerField, StatisticQuery } from '../types.js';
import { defineMapTool } from './define-tool.js';
import { describeNextPage, offsetProperty } from './paging.js';
import { stringSchema } from './schemas.js';
import { filterProperties, unlistedTargetProperties, type TargetInput } from './target-input.js';
import { openTarget, type Target } from './target.js';

type Statistic = StatisticQuery['type'];

interface StatisticsInput extends TargetInput {
  statisticType: Statistic;
  fieldName?: string;
  groupBy?: string;
  offset?: number;
}

/** A computed statistic, with the phrases that describe it. */
interface StatisticResult {
  groups: GroupStatistic[];
  /** Such as "avg of seats". */
  title: string;
  /** Such as "over 6 Places, of which 1 have no number". */
  scope: string;
  isDate: boolean;
  formatValue(value: number): string;
}

const statisticTypes: Statistic[] = [
  'count',
  'sum',
  'avg',
  'min',
  'max',
  'median',
  'stddev',
  'variance',
  'nullcount',
];
const dateStatistics: Statistic[] = ['min', 'max', 'median', 'avg'];
const maxCategories = 15;
const maxPeriods = 120;

const isCount = (type: Statistic) => type === 'count' || type === 'nullcount';

function describeNumberFields({ fields }: Table): string {
  const names = fields.filter(({ type }) => type === 'number').map(({ name }) => name);
  return `Number fields: ${formatList(names)}.`;
}

/** Resolves `field` for the statistic `type`. A count accepts any field; the others need numbers or dates. */
async function resolveMeasure(table: Table, field: LayerField, type: Statistic) {
  // Counting does not depend on which reading of an ambiguous value is right.
  if (isCount(type))
    return isAmbiguous(field) ? ({ name: field.name, type: 'string' } as const) : field;
  const resolved = await table.resolveField(field);
  if (resolved.type === 'string') return table.resolveField(field, 'number');
  if (resolved.type === 'date' && !dateStatistics.includes(type))
    throw createArgumentError(
      `${field.name} contains dates, which have only ${dateStatistics.join(', ')}.`,
    );
  return resolved;
}

async function computeGroups(target: Target, query: StatisticQuery, grouping?: Grouping) {
  const layerGroups = grouping?.isPeriod ? undefined : await target.pushDownStatistic(query);
  const groups = layerGroups?.map((group) => ({
    ...group,
    key: grouping?.getKey({ [grouping.field.name]: group.key }),
  }));
  // A service groups "Cafe" and "cafe" separately, and merging their statistics needs the features.
  if (groups && new Set(groups.map(({ key }) => key)).size === groups.length) return groups;

  const fields = [query.field, grouping?.field].flatMap((field) => field?.name ?? []);
  const { features } = await target.find({ fields });
  if (query.field) await target.table.warnUnconverted(query.field, features);
  if (grouping?.isPeriod) await target.table.warnUnconverted(grouping.field, features);
  return computeStatistics(features, query, grouping);
}

/** Throws if no feature has a value of the field. */
function createResult(
  target: Target,
  { type, field }: StatisticQuery,
  groups: GroupStatistic[],
): StatisticResult {
  const featureCount = groups.reduce((sum, { features }) => sum + features, 0);
  const valueCount = groups.reduce((sum, { used }) => sum + used, 0);
  if (!valueCount)
    throw createArgumentError(
      `${field?.name} has no values among these features. ${describeNumberFields(target.table)}`,
    );
  const isDate = field?.type === 'date' && dateStatistics.includes(type);
  const missingCount = featureCount - valueCount;
  const missingNote = `, of which ${missingCount} have no ${isDate ? 'date' : 'number'}`;
  return {
    groups,
    title: field ? `${type} of ${field.name}` : type,
    scope: `over ${featureCount} ${target.subject}${missingCount ? missingNote : ''}`,
    isDate,
    formatValue(value) {
      if (Number.isNaN(value)) return 'undefined';
      if (isDate) return formatDate(value, field);
      const hasUnit = field && !isCount(type) && type !== 'variance';
      // A rounded extreme would match no feature in a later query.
      const text = type === 'min' || type === 'max' ? String(value) : formatNumber(value);
      return hasUnit ? appendUnit(text, field) : text;
    },
  };
}

const isYear = (key: unknown) => /^(1[0-9]|2[01])\d\d$/.test(String(key));

/** Sorts periods and years chronologically, and other groups by descending value. */
async function sortGroups(groups: GroupStatistic[], grouping: Grouping) {
  const keys = groups.map(({ key }) => key).filter((key) => typeof key === 'number');
  const isChronological = grouping.isPeriod || (keys.length > 0 && keys.every(isYear));
  const getPosition = ({ key }: GroupStatistic) =>
    typeof key === 'number' ? key : Number.MAX_VALUE;
  const sorted = await sortItems(groups, (a, b) =>
    isChronological ? getPosition(a) - getPosition(b) : b.value - a.value,
  );
  return { sorted, isChronological };
}

/** Shows one page of groups to the user as a chart, and returns it as text for the model. */
async function reportGroups(
  target: Target,
  { groups, title, scope, isDate, formatValue }: StatisticResult,
  { grouping, offset }: { grouping: Grouping; offset: number },
  config?: RunConfig,
): Promise<AgentToolResponse> {
  const definedGroups = groups.filter(({ value }) => !Number.isNaN(value));
  const { sorted, isChronological } = await sortGroups(definedGroups, grouping);
  const points = sorted
    .slice(offset, offset + (isChronological ? maxPeriods : maxCategories))
    .map(({ key, value }) => ({ label: grouping.getLabel(key), value }));
  const end = offset + points.length;
  const isPartial = points.length < sorted.length;
  const firstPage = `${isChronological ? 'first' : 'highest'} ${end}`;
  const range = offset ? `${offset + 1} to ${end}` : firstPage;
  const heading = `${title} by ${grouping.title}${isPartial ? ` (${range} of ${sorted.length})` : ''}`;
  if (!isDate && points.length) {
    const data = { title: `${target.title}: ${heading}`, kind: 'bar', points };
    await sendUXSuggestion({ type: 'chart', data }, config);
  }

  const values = points.map(({ label, value }) => `${label} ${formatValue(value)}`).join('; ');
  const sentences = [`The ${heading}, ${scope}: ${values}.`, describeNextPage(end, sorted.length)];
  if (isPartial && isChronological) {
    const { key, value } = sorted.reduce((max, group) => (group.value > max.value ? group : max));
    sentences.push(`The highest of all is ${grouping.getLabel(key)} ${formatValue(value)}.`);
    const { name } = grouping.field;
    if (grouping.isPeriod)
      sentences.push(
        `For fewer groups, set groupBy to YEAR(${name}) or DATE_TRUNC('month', ${name}).`,
      );
  }
  return [target.formatResult(...sentences), { value: points }];
}

export const getStatistics = defineMapTool<StatisticsInput>({
  name: 'getStatistics',
  description: 'Computes a statistic of a field over the matching features.',
  properties: {
    layerId: stringSchema,
    statisticType: { ...stringSchema, enum: statisticTypes },
    fieldName: stringSchema,
    groupBy: {
      ...stringSchema,
      description: 'Only for a figure per category: its field, or YEAR(field)',
    },
    ...filterProperties,
  },
  unlisted: { ...unlistedTargetProperties, offset: offsetProperty },
  required: ['layerId', 'statisticType'],
  readOnly: true,
  async run({ statisticType: type, fieldName, groupBy, offset = 0, ...input }, map, config) {
    const target = await openTarget(map, input, config);
    const { table, where } = target;
    const hasField = fieldName && fieldName !== '*';
    const field = hasField
      ? await resolveMeasure(table, table.getField(fieldName), type)
      : undefined;
    const grouping = groupBy ? await parseGrouping(table, groupBy) : undefined;
    if (!field && type !== 'count')
      throw createArgumentError(`Give fieldName. ${describeNumberFields(table)}`);
    if (!field && !grouping) {
      const { total } = await target.find({ fields: [], limit: 0 });
      return [target.formatResult(target.formatTotal(total)), { value: total }];
    }

    const query = { type, field, groupBy: grouping?.field, where, signal: config?.signal };
    const groups = await computeGroups(target, query, grouping);
    if (!groups[0])
      return [target.formatResult(target.formatTotal(0)), { value: isCount(type) ? 0 : null }];
    const result = createResult(target, query, groups);
    if (grouping) return reportGroups(target, result, { grouping, offset }, config);
    const { value } = groups[0];
    const sentence = `The ${result.title} is ${result.formatValue(value)}, ${result.scope}.`;
    return [target.formatResult(sentence), { value }];
  },
});
