import { parseWhereClause } from '@arcgis/core/core/sql.js';
import FieldsIndex from '@arcgis/core/layers/support/FieldsIndex.js';

const maxRecordCount = 3;
const spatialReference = { wkid: 4326 };
const createField = (name, type, extra) => ({ name, type: `esriFieldType${type}`, ...extra });
const createDomain = (...names) => ({
  type: 'codedValue',
  name: names.join(),
  codedValues: names.map((name, index) => ({ code: index + 1, name })),
});
const createAssets = (idFields) => ({
  uniqueIdInfo: { fields: idFields, OIDFieldContainsHashValue: true },
  fields: [createField('CODE', 'String'), createField('PART', 'Integer')],
  rows: Array.from({ length: 8 }, (_, index) => ({ CODE: `A'${index}`, PART: index % 2 })),
});

const services = {
  Pipes: {
    displayField: 'TAG',
    subtypeField: 'CLASS',
    subtypes: [
      { code: 1, name: 'Main', domains: { MATERIAL: createDomain('Cast iron', 'PVC') } },
      { code: 2, name: 'Service line', domains: { MATERIAL: createDomain('Lead', 'Copper') } },
    ],
    fields: [
      createField('TAG', 'String'),
      createField('CLASS', 'Integer'),
      createField('MATERIAL', 'Integer', { alias: 'Pipe material' }),
    ],
    rows: [
      { TAG: 'P-1', CLASS: 1, MATERIAL: 1 },
      { TAG: 'P-2', CLASS: 2, MATERIAL: 1 },
      { TAG: 'P-3', CLASS: 2, MATERIAL: 1 },
      { TAG: 'P-4', CLASS: 2, MATERIAL: 2 },
    ],
  },
  Permits: {
    type: 'Table',
    geometryType: undefined,
    dateFieldsTimeReference: { timeZone: 'W. Europe Standard Time', respectsDaylightSaving: true },
    fields: [createField('ISSUED', 'Date'), createField('CITY', 'String')],
    rows: [
      { ISSUED: Date.parse('2023-12-31T12:00+01:00'), CITY: 'Berlin' },
      { ISSUED: Date.parse('2024-01-01T00:00+01:00'), CITY: 'BERLIN' },
      { ISSUED: Date.parse('2024-07-31T23:30+02:00'), CITY: 'Bonn' },
    ],
  },
  Assets: createAssets(['CODE']),
  Parts: createAssets(['CODE', 'PART']),
};

const toBerlinClock = (time) =>
  Date.parse(`${new Date(time).toLocaleString('sv-SE', { timeZone: 'Europe/Berlin' })}Z`);

/** Feature and map services under `/mock/<name>/` that evaluate `where`, in their own time zone. */
export async function answerMockService(path, query) {
  const [, name, layerId] = /\/mock\/(\w+)\/\w+Server(?:\/(\w+))?/.exec(path);
  const { rows, ...definition } = services[name];
  const common = {
    currentVersion: 11.5,
    capabilities: 'Map,Query,Data',
    spatialReference,
    extent: { xmin: 9, ymin: 49, xmax: 11, ymax: 51, spatialReference },
  };
  const layer = {
    ...common,
    id: 0,
    name,
    type: 'Feature Layer',
    geometryType: 'esriGeometryPoint',
    objectIdField: 'OBJECTID',
    maxRecordCount,
    ...definition,
    fields: [createField('OBJECTID', 'OID'), ...definition.fields],
  };
  if (layerId !== '0') {
    const layers = [{ ...layer, parentLayerId: -1, defaultVisibility: true }];
    return { ...common, fullExtent: common.extent, supportsDynamicLayers: true, layers };
  }
  if (!path.endsWith('/query')) return layer;

  const where = await parseWhereClause(query.get('where') || '1=1', new FieldsIndex(layer.fields));
  const idFields = layer.uniqueIdInfo?.fields ?? ['OBJECTID'];
  const getId = (row) => (idFields.length > 1 ? idFields.map((key) => row[key]) : row[idFields[0]]);
  const requestedIds = query.has('objectIds')
    ? query.get('objectIds').split(',')
    : JSON.parse(query.get('uniqueIds'))?.map(String);
  const matches = rows
    .map((row, index) => ({ OBJECTID: index + 1, ...row }))
    .filter((row) => where.testFeature({ ...row, ISSUED: row.ISSUED && toBerlinClock(row.ISSUED) }))
    .filter((row) => !requestedIds || requestedIds.includes(String(getId(row))));
  if (query.get('returnCountOnly')) return { count: matches.length };
  if (query.get('returnIdsOnly')) return { objectIds: matches.map(({ OBJECTID }) => OBJECTID) };
  if (query.get('returnUniqueIdsOnly')) return { uniqueIds: matches.map(getId) };
  return {
    ...layer,
    objectIdFieldName: 'OBJECTID',
    features: matches.slice(0, maxRecordCount).map((attributes) => ({
      attributes,
      geometry: layer.geometryType && { x: 10 + attributes.OBJECTID * 0.0001, y: 50.0055 },
    })),
    exceededTransferLimit: matches.length > maxRecordCount,
  };
}
