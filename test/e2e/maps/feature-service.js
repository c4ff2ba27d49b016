const trees = Array.from({ length: 250 }, (_, index) => ({
  attributes: {
    OBJECTID: index + 1,
    height: index + 1,
    species: 1 + (index % 2),
    planted: Date.UTC(2024, 0, 1 + index),
  },
  geometry: { x: 10 + index * 0.0001, y: 50.0055 },
}));

const fields = [
  { name: 'OBJECTID', type: 'esriFieldTypeOID' },
  { name: 'planted', type: 'esriFieldTypeDate' },
  { name: 'height', type: 'esriFieldTypeInteger' },
  {
    name: 'species',
    type: 'esriFieldTypeInteger',
    domain: {
      type: 'codedValue',
      name: 'Species',
      codedValues: [
        { code: 1, name: 'Oak' },
        { code: 2, name: 'Elm' },
      ],
    },
  },
];
const layerSchema = { geometryType: 'esriGeometryPoint', spatialReference: { wkid: 4326 }, fields };

const paging = {
  currentVersion: 11.1,
  supportsAdvancedQueries: true,
  advancedQueryCapabilities: { supportsPagination: true, supportsOrderBy: true },
  dateFieldsTimeReference: { timeZone: 'Eastern Standard Time', respectsDaylightSaving: true },
};

/**
 * An ArcGIS feature layer that truncates responses at 60 rows although it declares 100. Only the
 * service named Paged supports pagination and sorting. The only SQL that it evaluates is `species = N`.
 */
export function answerTreeService(path, query) {
  if (!path.endsWith('/query')) {
    const extent = {
      xmin: 10,
      ymin: 50,
      xmax: 10.03,
      ymax: 50.01,
      spatialReference: { wkid: 4326 },
    };
    return {
      ...layerSchema,
      id: 0,
      name: 'Trees',
      type: 'Feature Layer',
      currentVersion: 10.2,
      capabilities: 'Query',
      objectIdField: 'OBJECTID',
      maxRecordCount: 100,
      extent,
      ...(path.includes('/Paged/') && paging),
    };
  }
  const species = /species = (\d)/.exec(query.get('where'))?.[1];
  const ids = query.get('objectIds')?.split(',').map(Number);
  const matches = trees.filter(
    ({ attributes }) =>
      (!species || attributes.species === Number(species)) &&
      (!ids || ids.includes(attributes.OBJECTID)),
  );
  if (query.get('returnCountOnly') === 'true') return { count: matches.length };
  if (query.get('returnIdsOnly') === 'true')
    return {
      objectIdFieldName: 'OBJECTID',
      objectIds: matches.map(({ attributes }) => attributes.OBJECTID),
    };
  if (query.has('resultRecordCount') && !path.includes('/Paged/'))
    return { error: { code: 400, message: 'Pagination is not supported.' } };
  if (query.get('orderByFields') === 'height DESC') matches.reverse();
  const start = Number(query.get('resultOffset'));
  const end = start + Math.min(query.get('resultRecordCount') ?? 60, 60);
  return {
    ...layerSchema,
    objectIdFieldName: 'OBJECTID',
    features: matches.slice(start, end),
    exceededTransferLimit: matches.length > end,
  };
}
