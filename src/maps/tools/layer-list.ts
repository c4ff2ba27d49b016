import { formatList, getLayerName, requireLayer, truncateValue } from '../catalog/names.js';
import { canSample } from '../catalog/roles.js';
import { listCodes } from '../catalog/values.js';
import { describeField, formatProperty, hasValue } from '../query/format.js';
import { Table } from '../query/table.js';
import type { LayerField, MapFeature } from '../types.js';
import { defineMapTool } from './define-tool.js';
import { describeNextPage, offsetProperty, takeWithinBudget } from './paging.js';
import { stringSchema } from './schemas.js';
import { warnAboutIncompleteLayer } from './target-warnings.js';

const sampleSize = 200;

function describeSamples(table: Table, field: LayerField, features: readonly MapFeature[]): string {
  const labels = [...new Set(listCodes(field).map(({ name }) => name))];
  if (labels.length) return `, one of ${formatList(labels, 20)}`;
  const values = features
    .filter(({ properties }) => hasValue(properties, field))
    .map(({ properties }) => formatProperty(properties, field, 30));
  const samples = [...new Set(values)].slice(0, table.fields.length > 20 ? 1 : 3);
  const isAllowed = field === table.displayField || canSample(field, values);
  return isAllowed && samples.length ? `, such as ${samples.join(', ')}` : '';
}

export const layerListTools = [
  defineMapTool<{ offset?: number }>({
    name: 'listLayers',
    description: "Lists the map's layers.",
    properties: { offset: offsetProperty },
    readOnly: true,
    async run({ offset = 0 }, map) {
      const allLayers = await map.layers();
      const layers = allLayers.toSorted((a, b) => Number(!!a.isBasemap) - Number(!!b.isBasemap));
      const entries = layers.slice(offset).map((layer) => {
        const details = [
          layer.visible === false && 'hidden',
          layer.isBasemap && 'basemap',
          layer.description && truncateValue(layer.description, 200),
        ].filter(Boolean);
        return (
          truncateValue(getLayerName(layer, allLayers), 200) +
          (details.length ? ` (${details.join('; ')})` : '')
        );
      });
      const page = takeWithinBudget(entries);
      const nextPage = describeNextPage(offset + page.length, layers.length);
      return [
        `Layers: ${page.join(', ') || 'none'}. ${nextPage}`.trim(),
        { value: allLayers.map(({ id, title }) => ({ id, title })) },
      ];
    },
  }),
  defineMapTool<{ layerId: string; offset?: number }>({
    name: 'listLayerFields',
    description: "Lists a layer's fields, with sample values.",
    properties: { layerId: stringSchema, offset: offsetProperty },
    required: ['layerId'],
    readOnly: true,
    async run({ layerId, offset = 0 }, map, config) {
      const table = await Table.open(await requireLayer(map, layerId), config?.signal);
      const { layer, fields } = table;
      const isVisible = layer.visible !== false;
      const { features, total, note } = await table.find({ limit: isVisible ? sampleSize : 0 });
      if (note) warnAboutIncompleteLayer(truncateValue(layer.title), config);
      const entries = fields.slice(offset).map((field) => {
        const samples = isVisible ? describeSamples(table, field, features) : '';
        return `${truncateValue(field.name, 200)} (${describeField(field).join(', ')})${samples}`;
      });
      const page = takeWithinBudget(entries);
      const lines = [
        layer.description && truncateValue(layer.description, 500),
        `${truncateValue(layer.title)} has ${total} features. Fields:`,
        ...page,
        describeNextPage(offset + page.length, fields.length),
        note,
      ];
      const value = fields.map(({ format: _format, ...field }) => field);
      return [lines.filter(Boolean).join('\n'), { value }];
    },
  }),
];
