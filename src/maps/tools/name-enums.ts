import type { JsonSchema } from '../../conversation/types.js';
import { getRunLink, type RunConfig } from '../../tools/run-config.js';
import { getConfiguredMap } from '../catalog/configure-map.js';
import { getLayerName } from '../catalog/names.js';
import { Table } from '../query/table.js';
import type { LayerField, MapLayer } from '../types.js';

const maxLayers = 30;
const maxLayersOpened = 8;
const maxFields = 40;

/** The fields of all layers, or an empty list if there are too many for an enum. */
async function listFields(
  layers: readonly MapLayer[],
  signal?: AbortSignal,
): Promise<LayerField[]> {
  if (layers.length > maxLayersOpened) return [];
  const tables = await Promise.all(layers.map((layer) => Table.open(layer, signal)));
  const fields = tables.flatMap((table) => table.fields);
  return fields.length > maxFields ? [] : fields;
}

const listGroupings = ({ name, type }: LayerField) =>
  type === 'date' ? [name, `YEAR(${name})`, `DATE_TRUNC('month', ${name})`] : [name];

/**
 * Restricts `layerId` to an enum of the map's layers, which a server with constrained decoding
 * enforces. For a small model, `fieldName` and `groupBy` also become enums. No argument is removed.
 */
export async function addNameEnums(schema: JsonSchema, config?: RunConfig): Promise<JsonSchema> {
  // A missing map or a failing layer is reported when the tool runs.
  const layers = await getConfiguredMap(config)
    .then((map) => map.layers())
    .catch(() => []);
  if (layers.length > maxLayers) return schema;
  const properties = { ...(schema.properties as Record<string, JsonSchema>) };
  const setEnum = (name: string, choices: string[]) => {
    if (properties[name] && choices.length)
      properties[name] = { ...properties[name], enum: [...new Set(choices)] };
  };
  setEnum(
    'layerId',
    layers.map((layer) => getLayerName(layer, layers)),
  );
  if (getRunLink(config)?.smallModel && properties.groupBy) {
    const fields = await listFields(layers, config?.signal).catch(() => []);
    setEnum(
      'fieldName',
      fields.map(({ name }) => name),
    );
    setEnum('groupBy', fields.flatMap(listGroupings));
  }
  return { ...schema, properties };
}
