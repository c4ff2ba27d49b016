import type Graphic from '@arcgis/core/Graphic.js';
import type FeatureLayer from '@arcgis/core/layers/FeatureLayer.js';
import type Field from '@arcgis/core/layers/support/Field.js';
import { toJson } from '../../../utils/json.js';
import type { CodedValue, FieldType, LayerField } from '../../types.js';

function getFieldType({ type }: Field): FieldType {
  if (/integer|single|double|long|oid/.test(type)) return 'number';
  return /^date|^timestamp/.test(type) ? 'date' : 'string';
}

/** The zone in which the layer reads a field's date literals. `undefined` for UTC or an unknown zone. */
export function getStorageTimeZone(layer: FeatureLayer, fieldName: string): string | undefined {
  const timeZone = layer.fieldsIndex.getTimeZone(fieldName);
  return timeZone && !/^(unknown|(etc\/)?utc)$/i.test(timeZone) ? timeZone : undefined;
}

function getDisplayTimeZone(layer: FeatureLayer, { name, type }: Field): string | undefined {
  if ((type !== 'date' && type !== 'timestamp-offset') || layer.datesInUnknownTimezone)
    return undefined;
  return layer.preferredTimeZone ?? getStorageTimeZone(layer, name);
}

function getCodes(layer: FeatureLayer, field: Field, feature?: Graphic): CodedValue[] {
  const domain = layer.getFieldDomain
    ? layer.getFieldDomain(field.name, { feature })
    : field.domain;
  if (domain?.type !== 'coded-value') return [];
  const codes = domain.codedValues.map(({ code, name }) => ({ code, name }));
  // Editing templates imply a domain that labels each value with itself, and may omit values.
  return field.domain || codes.some(({ code, name }) => String(code) !== name) ? codes : [];
}

/** The layer's subtypes, or else its feature types, each with a feature that selects its domains. */
function listSubtypes(layer: FeatureLayer) {
  const [fieldName, codes] = layer.subtypes?.length
    ? [layer.subtypeField, layer.subtypes.map(({ code }) => code)]
    : [layer.typeIdField, layer.types?.map(({ id }) => id)];
  const field = fieldName && layer.fieldsIndex.get(fieldName);
  if (!field || !codes) return undefined;
  const samples = codes.map((code) => {
    const feature = { attributes: { [fieldName]: code }, getAttribute: () => code };
    const subtype = getFieldType(field) === 'number' ? Number(code) : String(code);
    return { subtype, feature: feature as unknown as Graphic };
  });
  return { field: field.name, samples };
}

/** The SDK adds this field to GeoJSON and CSV layers. It is not part of the app's data. */
const generatedIdField = '__OBJECTID';

export function readFields(layer: FeatureLayer): LayerField[] {
  const subtypes = listSubtypes(layer);
  return layer.fields
    .filter(
      ({ name, type }) =>
        name !== generatedIdField && !['geometry', 'blob', 'raster'].includes(type),
    )
    .map((field) => {
      const { name, alias, description } = field;
      const timeZone = getDisplayTimeZone(layer, field);
      const codes = getCodes(layer, field);
      const domains = (subtypes && subtypes.field !== name ? subtypes.samples : [])
        .map(({ subtype, feature }) => ({ subtype, codes: getCodes(layer, field, feature) }))
        .filter((domain) => toJson(domain.codes) !== toJson(codes));
      return {
        name,
        type: getFieldType(field),
        ...(alias && alias !== name && { alias }),
        ...(description && { description }),
        ...(timeZone && { timeZone }),
        ...(codes.length > 0 && { codes }),
        ...(subtypes && domains.length > 0 && { subtypes: { field: subtypes.field, domains } }),
      };
    });
}

/** Services often default `displayField` to an id, which labels nothing. */
export function getDisplayField(layer: FeatureLayer): string | undefined {
  const field = layer.displayField ? layer.fieldsIndex.get(layer.displayField) : undefined;
  return field && !['oid', 'global-id'].includes(field.type) ? field.name : undefined;
}

/** The fields that `Graphic.getObjectId()` reads. With several, an id is a JSON array of their values. */
export const getIdFields = (layer: FeatureLayer): string[] =>
  layer.uniqueIdFields?.length ? layer.uniqueIdFields : [layer.objectIdField];
