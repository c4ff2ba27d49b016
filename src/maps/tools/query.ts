import { createReader, getStoredValue } from '../catalog/values.js';
import { mapLimits } from '../limits.js';
import { formatProperty } from '../query/format.js';
import { parseGrouping, type Grouping } from '../query/grouping.js';
import type { Table } from '../query/table.js';
import { scanItems } from '../scan.js';
import type { LayerField, MapFeature } from '../types.js';
import { quoteSql } from '../where/to-sql.js';
import { defineMapTool } from './define-tool.js';
import { listFeatures } from './feature-list.js';
import { offsetProperty } from './paging.js';
import { stringArraySchema, stringSchema } from './schemas.js';
import {
  filterProperties,
  targetProperties,
  unlistedTargetProperties,
  type TargetInput,
} from './target-input.js';
import { openTarget } from './target.js';

interface QueryInput extends TargetInput {
  outFields?: string[];
  orderByFields?: string[];
  offset?: number;
}

interface TopFeaturesInput extends TargetInput {
  orderByFields: string[];
  topCount?: number;
  groupByFields?: string[];
  outFields?: string[];
}

/** Parses terms such as "size DESC". `descending` applies to a term without a direction. */
function parseOrderBy(table: Table, terms: string[] = [], descending = false) {
  return terms.map((term) => {
    const [, name = '', direction] = /^(.*?)(?: (asc|desc)(?:ending)?)?$/is.exec(term.trim()) ?? [];
    return {
      field: table.getField(name.trim()).name,
      descending: direction ? /^d/i.test(direction) : descending,
    };
  });
}

function resolveFields(table: Table, names: string[]): LayerField[] | undefined {
  const fields = names.flatMap((name) => (name === '*' ? table.fields : table.getField(name)));
  return fields.length ? [...new Set(fields)] : undefined;
}

/** The first `count` of each group in `sorted`, and how many more tie with the last of a group. */
async function takeTop(
  sorted: readonly MapFeature[],
  count: number,
  sortFields: LayerField[],
  groupings: Grouping[],
  signal?: AbortSignal,
) {
  const readers = sortFields.map(createReader);
  const isTied = (a: MapFeature, b: MapFeature) =>
    readers.every((read) => read(a.properties) === read(b.properties));
  const topsByGroup = new Map<string, MapFeature[]>();
  const features: MapFeature[] = [];
  let tieCount = 0;
  await scanItems(
    sorted,
    (feature) => {
      const key = JSON.stringify(groupings.map(({ getKey }) => getKey(feature.properties)));
      const top = topsByGroup.get(key) ?? [];
      topsByGroup.set(key, top);
      if (top.length < count) {
        top.push(feature);
        features.push(feature);
      } else if (isTied(feature, top.at(-1)!)) tieCount++;
    },
    signal,
  );
  return { features, tieCount };
}

const getRows = (table: Table, features: readonly MapFeature[]) =>
  features
    .slice(0, mapLimits.blockFeatures)
    .map(({ properties }) => table.redactProperties(properties));

export const queryTools = [
  defineMapTool<QueryInput>({
    name: 'queryFeatures',
    description: 'Counts and lists the matching features.',
    properties: { ...targetProperties, outFields: stringArraySchema, offset: offsetProperty },
    unlisted: unlistedTargetProperties,
    required: ['layerId'],
    readOnly: true,
    async run(input, map, config) {
      const target = await openTarget(map, input, config);
      const order = parseOrderBy(target.table, input.orderByFields);
      const requestedFields = resolveFields(target.table, [
        ...(input.outFields ?? []),
        ...order.map(({ field }) => field),
      ]);
      // The display field is always listed. If it is the only one requested, unnamed features need the defaults.
      const fields = requestedFields?.some((field) => field !== target.table.displayField)
        ? requestedFields
        : undefined;
      const { offset = 0 } = input;
      const result = await target.find({ order, limit: offset + mapLimits.blockFeatures });
      const { total } = result;
      const features = result.features.slice(offset);
      const lines = await listFeatures(target, { features, total }, { fields, offset }, config);
      return [
        target.formatResult(target.formatTotal(total), ...lines),
        { value: { count: total, rows: getRows(target.table, features) } },
      ];
    },
  }),
  defineMapTool<TargetInput & { fieldName: string }>({
    name: 'getAttribute',
    description: 'Reads one field of the matching features.',
    properties: { layerId: stringSchema, fieldName: stringSchema, where: targetProperties.where },
    unlisted: { ...targetProperties, ...unlistedTargetProperties },
    required: ['layerId', 'fieldName'],
    readOnly: true,
    async run(input, map, config) {
      const target = await openTarget(map, input, config);
      const field = target.table.getField(input.fieldName);
      const { features, total } = await target.find({
        fields: [field.name],
        limit: mapLimits.listedRows,
      });
      const values = features.map(({ properties }) => getStoredValue(properties, field.name));
      const heading =
        values.length < total ? `${field.name} of the first ${values.length}` : field.name;
      const line = total
        ? `${heading}: ${features.map(({ properties }) => formatProperty(properties, field, 500)).join('; ')}`
        : '';
      return [target.formatResult(target.formatTotal(total), line), { value: values }];
    },
  }),
  defineMapTool<TopFeaturesInput>({
    name: 'getTopFeatures',
    description: 'Lists the features with the highest or lowest values.',
    properties: {
      layerId: stringSchema,
      orderByFields: {
        ...stringArraySchema,
        minItems: 1,
        description: '"field DESC" or "field ASC"',
      },
      topCount: { type: 'integer', minimum: 1, maximum: mapLimits.blockFeatures },
      ...filterProperties,
    },
    unlisted: {
      ...unlistedTargetProperties,
      orderByFields: { ...stringArraySchema, minItems: 1 },
      groupByFields: stringArraySchema,
    },
    required: ['layerId', 'orderByFields'],
    readOnly: true,
    async run({ topCount = 5, groupByFields = [], outFields = [], ...input }, map, config) {
      const target = await openTarget(map, input, config);
      const order = parseOrderBy(target.table, input.orderByFields, true);
      const { table } = target;
      const groupings = await Promise.all(groupByFields.map((name) => parseGrouping(table, name)));
      const sortFields = await Promise.all(
        order.map(({ field }) => table.resolveField(table.getField(field))),
      );
      // Databases differ in where they sort NULL, and a top list excludes it.
      const { where: hasSortValue } = await table.bindWhere(
        `${quoteSql(order[0]!.field, '"')} IS NOT NULL`,
      );
      const limit = groupings.length ? undefined : topCount + 1;
      const result = await target.find({ order, limit }, hasSortValue);
      const { features, tieCount } = await takeTop(
        result.features,
        topCount,
        sortFields,
        groupings,
        table.signal,
      );
      if (tieCount)
        table.warn({
          code: 'ties-omitted',
          message: 'Other features have the same value as the last one listed.',
        });
      const names = [...sortFields, ...groupings.map(({ field }) => field)].map(({ name }) => name);
      const fields = resolveFields(table, [...names, ...outFields]);
      const lines = await listFeatures(
        target,
        { features, total: features.length },
        { fields, maxRows: mapLimits.blockFeatures },
        config,
      );
      const orderText = order
        .map(({ field, descending }) => `${descending ? 'highest' : 'lowest'} ${field}`)
        .join(', then ');
      const heading = features.length
        ? `Top ${features.length} by ${orderText}, of ${result.total} ${target.subject}.`
        : target.formatTotal(0);
      return [target.formatResult(heading, ...lines), { value: getRows(table, features) }];
    },
  }),
];
