import type { ToolWarning } from '../../conversation/types.js';
import { findHiddenNames } from '../catalog/hidden-fields.js';
import { getFieldSettings } from '../catalog/settings.js';
import { Table } from '../query/table.js';
import type { LayerFeatures, MapFeature } from '../types.js';
import type { TablePlan } from './plan-tables.js';
import type { ColumnDefinition, TableDefinition } from './protocol.js';
import { getPushdown } from './pushdown.js';
import { getNameKey } from './syntax/nodes.js';
import type { TimeSlicer } from '../time-slicer.js';
import type { QueryOptions } from './types.js';

export interface TableData {
  definition: TableDefinition;
  features: readonly MapFeature[];
  /** The fields whose values the worker needs. */
  fieldNames: string[];
  needsGeometry: boolean;
}

export interface ReadContext extends Pick<QueryOptions, 'signal' | 'onProgress'> {
  slicer: TimeSlicer;
  onWarning(warning: ToolWarning): void;
}

type Field = ColumnDefinition['field'];

const rowsPerCheck = 1024;

async function listPropertyNames(features: readonly MapFeature[], slicer: TimeSlicer) {
  const names = new Set<string>();
  for (let index = 0; index < features.length; index++) {
    for (const name in features[index]!.properties) names.add(name);
    if (index % rowsPerCheck === 0 && slicer.isDue) await slicer.yieldIfDue();
  }
  return [...names];
}

/** Gives `fields` names that SQLite can tell apart. */
function defineColumns({ layer, nameKeys }: TablePlan, fields: readonly Field[]) {
  const usedKeys = new Set(['geom', '_origin', '_distance']);
  const columns: ColumnDefinition[] = [];
  for (const field of fields) {
    const settings = getFieldSettings(layer.catalog?.settings ?? {}, field.name, field.alias);
    let name = field.name;
    for (let suffix = 2; usedKeys.has(getNameKey(name)); suffix++) name = `${field.name}_${suffix}`;
    usedKeys.add(getNameKey(name));
    columns.push({ name, field, settings, isNamed: nameKeys.has(getNameKey(name)) });
  }
  return columns;
}

function listNeededFields(plan: TablePlan, columns: ColumnDefinition[]): string[] {
  const needed = columns.filter(({ isNamed }) => isNamed || plan.needsAllColumns);
  const names = needed.flatMap(({ field }) => [field.name, field.subtypes?.field ?? field.name]);
  return [...new Set(names)];
}

const needsGeometry = (plan: TablePlan) => plan.needsAllColumns || plan.nameKeys.has('geom');

/** The worker infers the types, so that the main thread parses no value. */
async function readWholeLayer(plan: TablePlan, { signal, slicer }: ReadContext) {
  const read = await plan.layer.features({ signal });
  await slicer.yieldIfDue();
  // The app may add or remove features between two slices.
  const features = read.features.slice();
  const names = await listPropertyNames(features, slicer);
  const allFields = names.map((name) => ({ name }));
  const hiddenNames = findHiddenNames(plan.layer, allFields);
  const fields = allFields.filter(({ name }) => !hiddenNames.includes(name));
  return { ...read, features, columns: defineColumns(plan, fields), isFiltered: false };
}

async function readDeclaredLayer(plan: TablePlan, { signal, onProgress }: ReadContext) {
  const table = await Table.open(plan.layer, signal);
  const columns = defineColumns(plan, table.fields);
  const isOnMap = plan.layer.catalog !== undefined;
  await Promise.all(
    columns.map(async (column, index) => {
      if (!column.isNamed || !isOnMap) return;
      column.field = await table.resolveField(table.fields[index]!);
    }),
  );
  const filter = isOnMap ? await getPushdown(plan, table) : {};
  const fields = listNeededFields(plan, columns);
  const read: LayerFeatures = await plan.layer.features({
    ...filter,
    ...(needsGeometry(plan) ? { fieldsWithGeometry: fields } : { fields }),
    signal,
    onProgress: (rowCount, totalRowCount) =>
      onProgress?.({ phase: 'reading', table: plan.layer.title, rowCount, totalRowCount }),
  });
  return { ...read, columns, isFiltered: Boolean(filter.where ?? filter.bounds) };
}

/** Reads the features and fields of `plan.layer` that the statement needs. */
export async function readTable(plan: TablePlan, context: ReadContext): Promise<TableData> {
  const { title } = plan.layer;
  context.onProgress?.({ phase: 'reading', table: title, rowCount: 0 });
  const read = plan.layer.fields ? readDeclaredLayer : readWholeLayer;
  const { features, note, columns, isFiltered } = await read(plan, context);
  context.onProgress?.({ phase: 'reading', table: title, rowCount: features.length });
  if (note)
    context.onWarning({
      code: 'layer-incomplete',
      message: `The result is computed from part of ${title}. ${note}`,
      values: { name: title },
    });
  if (plan.layer.visible === false || (await plan.layer.getAppFilter?.()))
    context.onWarning({
      code: 'layer-filtered',
      message: `The query also read the features of ${title} that the app hides on the map.`,
      values: { name: title },
    });
  return {
    definition: { name: plan.name, title, columns, isFiltered },
    features,
    fieldNames: listNeededFields(plan, columns),
    needsGeometry: needsGeometry(plan),
  };
}
