import { expect, it } from 'vitest';
import { buildWhereClause } from '../../../src/maps/adapters/arcgis/sql.js';
import { parseWhere } from '../../../src/maps/where/parse.js';

it('prefixes only the literals beyond Latin-1 with N, and only for ArcGIS Online', () => {
  const where = parseWhere("a = '東京' OR a = 'é'");
  const url = 'https://services1.arcgis.com/x/arcgis/rest/services/a/FeatureServer';
  expect(buildWhereClause({ url }, where)).toBe("a = N'東京' OR a = 'é'");
  expect(buildWhereClause({}, where)).toBe("a = '東京' OR a = 'é'");
});

it.each([
  ['https://services-eu1.arcgis.com/a/FeatureServer', 'Łódź', "city = N'Łódź'"],
  ['https://services9.arcgis.com/a/FeatureServer', 'Köln', "city = 'Köln'"],
  ['https://gis.example.org/a/FeatureServer', 'Łódź', "city = 'Łódź'"],
])('writes the Unicode prefix as the SDK does for %s', (url, city, expectedSql) => {
  expect(buildWhereClause({ url }, parseWhere(`city = '${city}'`))).toBe(expectedSql);
});
