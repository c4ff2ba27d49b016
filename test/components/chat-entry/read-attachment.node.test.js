import { resourceToGeoJson } from 'assistant-shell';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readAttachment } from '../../../components/chat-entry/read-attachment.js';

const readFile = (name, content, type) => readAttachment(new File([content], name, { type }));
const readJson = (value, name = 'a.geojson') => readFile(name, JSON.stringify(value));
const createFeature = (type, coordinates, properties = {}) => ({
  type: 'Feature',
  geometry: { type, coordinates },
  properties,
});
const createCollection = (...features) => ({ type: 'FeatureCollection', features });
const ring = JSON.parse('[[0,0],[1,0],[1,1],[0,0]]');

it.each([
  ['point', createFeature('Point', [10, 59]), { x: 10, y: 59 }],
  ['polyline', { type: 'LineString', coordinates: ring }, { paths: [ring] }],
  ['polygon', createCollection(createFeature('Polygon', [ring])), { rings: [ring.toReversed()] }],
])('a file with one %s becomes that kind, as ArcGIS geometry', async (kind, value, payload) => {
  expect((await readJson(value)).resource).toMatchObject({ kind, payload });
});

it.each([
  ['Point', [10, 59]],
  ['LineString', ring],
  ['Polygon', [ring]],
])(
  'a file with one %s feature keeps its properties, and describes only their names',
  async (type, coordinates) => {
    const single = createFeature(type, coordinates, { owner: 'Nordby', area: 12, x: 'east' });
    for (const file of [single, createCollection(single)]) {
      const { resource } = await readJson(file);
      expect(resource.payload.attributes).toEqual(single.properties);
      expect(await resourceToGeoJson(resource)).toEqual(single);
      expect(resource.description).toContain('owner, area, x');
      expect(resource.description).not.toContain('Nordby');
    }
  },
);

it('several features stay GeoJSON, described with no values, for any file name', async () => {
  const value = createCollection(
    createFeature('Point', [1, 2], { owner: 'Ada' }),
    createFeature('Polygon', [ring]),
  );
  expect((await readJson(value, 'SITES.JSON')).resource).toEqual({
    kind: 'geojson',
    payload: value,
    description: 'The attached file SITES.JSON: 2 features (Point, Polygon). Fields: owner.',
  });
});

it('a byte order mark and Windows line endings change nothing', async () => {
  expect(await readFile('a.csv', '\uFEFFé;b\r\n1;2')).toEqual(await readFile('a.csv', 'é;b\n1;2'));
  const json = JSON.stringify(createFeature('Point', [1, 2]), null, 1);
  const saved = `\uFEFF${json.replaceAll('\n', '\r\n')}`;
  expect(await readFile('a.geojson', saved)).toEqual(await readFile('a.geojson', json));
});

it('other JSON is text, even when invalid', async () => {
  expect(await readFile('a.json', '{"type":"Point"}')).toMatchObject({ type: 'text' });
  expect(await readFile('a.json', '{"a":')).toMatchObject({ type: 'text' });
});

it.each([
  ['attachEmpty', 'a.txt', ' \n'],
  ['attachNotUtf8', 'a.csv', Buffer.from('café', 'latin1')],
  ['attachNotUtf8', 'a.txt', Buffer.from('\uFEFFtext', 'utf16le')],
  ['attachWrongType', 'a.zip', 'PK\x03\x04\0\0'],
  ['attachWrongType', 'a.pdf', '%PDF-1.7'],
  ['attachBadImage', 'a.heic', '\0\0\0 ftypheic', 'image/heic'],
  ['attachTooLong', 'a.txt', 'x'.repeat(200_001)],
  ['attachBadJson', 'a.geojson', '{"type":'],
  ['attachNoFeatures', 'a.geojson', JSON.stringify(createCollection())],
  ['attachProjected', 'a.geojson', JSON.stringify(createFeature('Point', [1196000, 8380000]))],
  ['attachProjected', 'a.geojson', '{"type":"Point","coordinates":[1,2],"crs":"EPSG:27700"}'],
])('rejects with %s: %s', async (labelKey, ...file) => {
  await expect(readFile(...file)).rejects.toMatchObject({ labelKey });
});

it('reports the path of invalid GeoJSON', async () => {
  const value = createCollection(createFeature('Point', [1, 2]), createFeature('Polygon', ring));
  await expect(readJson(value)).rejects.toMatchObject({
    values: { path: '"features[1].geometry.coordinates"' },
  });
});

it('any geometry is either attached or rejected with a reason', async () => {
  const types = fc.constantFrom('Point', 'LineString', 'Polygon', 'MultiPolygon', 'Circle');
  const numbers = fc.letrec((tie) => ({
    nested: fc.array(fc.oneof({ maxDepth: 3 }, fc.integer({ min: -99, max: 99 }), tie('nested')), {
      maxLength: 4,
    }),
  })).nested;
  const property = fc.asyncProperty(types, fc.oneof(numbers, fc.jsonValue()), async (...parts) => {
    const outcome = await readJson(createFeature(...parts)).catch((error) => error);
    expect(outcome.type ?? outcome.labelKey).toMatch(
      /^(resource|attach(BadGeoJson|Projected|NoFeatures))$/,
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
