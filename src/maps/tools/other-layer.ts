import { findFieldByName } from '../catalog/names.js';
import { Table } from '../query/table.js';
import type { MapAdapter } from '../types.js';

const maxLayersOpened = 8;

/** The only layer that has all fields in `names`, if `table` lacks one of them. */
export async function findLayerWithFields(
  map: MapAdapter,
  table: Table,
  names: string[],
  signal?: AbortSignal,
): Promise<Table | undefined> {
  const hasFields = ({ fields }: Table) => names.every((name) => findFieldByName(fields, name));
  const layers = await map.layers();
  if (hasFields(table) || layers.length > maxLayersOpened) return undefined;
  const tables = await Promise.all(
    layers.map((layer) => Table.open(layer, signal).catch(() => table)),
  );
  const matches = tables.filter(hasFields);
  return matches.length === 1 ? matches[0] : undefined;
}
