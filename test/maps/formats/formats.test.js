import { readLayers } from 'assistant-shell';
import { describe, expect, it } from 'vitest';
import {
  createCollection,
  createFile,
  createFlatGeobuf,
  createGeoPackage,
  createGeoParquet,
  createJson,
  createKml,
  createPoint,
  createZip,
  encodeDbf,
  encodeShp,
  formatPlacemark,
} from './files.js';
import { matchPosition, readOnlyLayer, summarizeLayer } from './results.js';

// UTM zone 33N has its central meridian at 15° E.
const utmPosition = [500_000, 0];
const expectedPosition = matchPosition([15, 0]);

describe('GeoJSON and TopoJSON', () => {
  it('keeps ids, nested properties and heights', async () => {
    const feature = { ...createPoint(1, 2, { tags: ['a'], zip: '007' }), id: 'f1' };
    feature.geometry.coordinates.push(30);
    expect(await readLayers(createJson('Sites.GeoJSON', feature))).toEqual([
      { name: 'Sites', data: createCollection(feature), warnings: [] },
    ]);
  });

  it('reads coordinates that are quoted', async () => {
    expect(
      (await readOnlyLayer(createJson('a.json', createPoint('1.5', '2')))).coordinates,
    ).toEqual([[1.5, 2]]);
  });

  it('closes a ring, and counts a malformed geometry', async () => {
    const ring = [
      [0, 0],
      [1, 0],
      [1, 1],
    ];
    const polygon = { type: 'Feature', geometry: { type: 'Polygon', coordinates: [ring] } };
    const file = createJson('a.json', createCollection(polygon, createPoint('x', 1)));
    expect(await readOnlyLayer(file)).toMatchObject({
      coordinates: [[[...ring, [0, 0]]], null],
      codes: ['rows-not-located'],
    });
  });

  it('has a layer for each object of a topology', async () => {
    const topology = {
      type: 'Topology',
      transform: { scale: [0.5, 0.5], translate: [10, 20] },
      arcs: [
        [
          [0, 0],
          [2, 4],
        ],
      ],
      objects: {
        roads: {
          type: 'GeometryCollection',
          geometries: [{ type: 'LineString', arcs: [0], id: 5 }],
        },
        depot: { type: 'Point', coordinates: [2, 2] },
      },
    };
    const layers = await readLayers(createJson('a.json', topology));
    expect(layers.map(summarizeLayer)).toMatchObject([
      {
        name: 'roads',
        coordinates: [
          [
            [10, 20],
            [11, 22],
          ],
        ],
      },
      { name: 'depot', coordinates: [[11, 21]] },
    ]);
    expect(layers[0].data.features[0].id).toBe(5);
  });
});

describe('Shapefile', () => {
  const shp = encodeShp([
    [1, 2],
    [3, 4],
    [5, 6],
  ]);
  const dbf = encodeDbf({ name: 'C', n: 'N', day: 'D', open: 'L' }, [
    [' ', 'Caf\xe9', '1.5', '20240325', 'T'],
    ['*', 'Deleted', '2', '', 'F'],
    [' ', '007', '****', '00000000', '?'],
  ]);
  const parts = { 'sites.SHP': shp, 'sites.dbf': dbf, 'sites.cpg': '1252', 'sites.shx': 'index' };
  const createParts = (entries) => Object.entries(entries).map((entry) => createFile(...entry));

  it.each([
    ['loose parts', createParts(parts).reverse()],
    [
      'a ZIP archive',
      createZip('a.zip', { ...parts, '__MACOSX/._sites.shp': 'x', 'readme.txt': 'x' }),
    ],
  ])('is read from %s, without deleted records', async (_, input) => {
    expect(await readOnlyLayer(input)).toEqual({
      name: 'sites',
      rows: [
        { name: 'Café', n: 1.5, day: '2024-03-25', open: true },
        { name: '007', n: null, day: null, open: null },
      ],
      coordinates: [
        [1, 2],
        [5, 6],
      ],
      codes: ['crs-assumed'],
    });
  });

  it('needs the encoding of text that is not UTF-8 and has no .cpg', async () => {
    const files = createParts({ 'a.shp': shp, 'a.dbf': dbf });
    await expect(readLayers(files)).rejects.toMatchObject({
      option: 'encoding',
      choices: expect.arrayContaining([{ value: 'windows-1251', preview: 'Cafй' }]),
    });
    expect((await readOnlyLayer(files, { encoding: 'latin1' })).rows[0].name).toBe('Café');
  });

  it('warns of a missing .dbf', async () => {
    expect((await readOnlyLayer(createFile('a.shp', shp))).codes).toContain('attributes-missing');
  });

  it.each([
    ['a truncated .shp', { 'a.shp': shp.subarray(0, -5) }],
    ['a truncated .dbf', { 'a.shp': shp, 'a.dbf': dbf.subarray(0, -5) }],
    ['parts of different lengths', { ...parts, 'sites.SHP': encodeShp([[1, 2]]) }],
    ['no .shp', { 'a.dbf': dbf, 'a.prj': 'GEOGCS[]' }],
  ])('is rejected with %s', async (_, entries) => {
    await expect(readLayers(createParts(entries))).rejects.toMatchObject({ code: 'bad-file' });
  });
});

describe('KML and GPX', () => {
  const kml = createKml(`<Style id="s"><IconStyle><scale>2</scale></IconStyle></Style>
    <Folder><name>North</name><Placemark><name>Café</name><styleUrl>#s</styleUrl>
      <description><![CDATA[<b>Open</b>]]></description>
      <ExtendedData><Data name="zip"><value>007</value></Data></ExtendedData>
      <Point><coordinates>1,2</coordinates></Point></Placemark></Folder>
    <NetworkLink><Link><href>other.kml</href></Link></NetworkLink>`);

  it.each([
    createFile('sites.kml', kml),
    createFile('sites.kml', Buffer.from(kml.replace('?>', ' encoding="ISO-8859-1"?>'), 'latin1')),
    createZip('sites.kmz', { 'doc.kml': kml, 'files/icon.png': 'x' }),
  ])('reads the placemarks of $name, and warns of a link', async (file) => {
    expect(await readOnlyLayer(file)).toEqual({
      name: 'sites',
      rows: [{ name: 'Café', description: '<b>Open</b>', zip: '007', folder: 'North' }],
      coordinates: [[1, 2]],
      codes: ['content-skipped'],
    });
  });

  it('reads a KMZ whose main file only links to its layers', async () => {
    const archive = createZip('a.kmz', {
      'doc.kml': createKml('<NetworkLink><Link><href>layers/sites.kml</href></Link></NetworkLink>'),
      'layers/sites.kml': createKml(formatPlacemark('a', 1, 2)),
    });
    expect(await readOnlyLayer(archive)).toMatchObject({
      name: 'sites',
      coordinates: [[1, 2]],
      codes: [],
    });
  });

  it('separates tracks, routes and waypoints', async () => {
    const formatPoints = (tag) => `<${tag} lat="2" lon="1"/><${tag} lat="4" lon="3"/>`;
    const gpx = `<gpx>${formatPoints('wpt')}<rte>${formatPoints('rtept')}</rte><trk><name>Run</name><trkseg>${formatPoints('trkpt')}</trkseg></trk></gpx>`;
    const line = [
      [1, 2],
      [3, 4],
    ];
    expect((await readLayers(createFile('a.gpx', gpx))).map(summarizeLayer)).toMatchObject([
      { name: 'tracks', rows: [{ name: 'Run' }], coordinates: [line] },
      { name: 'routes', coordinates: [line] },
      { name: 'waypoints', coordinates: line },
    ]);
  });
});

it('reads every layer and table of a GeoPackage', async () => {
  const layers = await readLayers(await createGeoPackage('a.gpkg', utmPosition, 32633));
  expect(layers.map(summarizeLayer)).toEqual([
    {
      name: 'wells',
      rows: [{ name: 'Café', dry: true, cell: '9007199254740993' }],
      coordinates: [expectedPosition],
      codes: ['content-skipped'],
    },
    {
      name: 'ow"ners',
      rows: [
        { owner_id: 1, code: '007', share: 0.5 },
        { owner_id: 2, code: null, share: null },
      ],
      coordinates: [null, null],
      codes: [],
    },
  ]);
  expect(layers[0].data.features[0].id).toBe(7);
});

it('reads FlatGeobuf', async () => {
  const collection = createCollection(createPoint(...utmPosition, { name: 'Café' }));
  expect(await readOnlyLayer(createFlatGeobuf('a.fgb', collection, 32633))).toMatchObject({
    rows: [{ name: 'Café' }],
    coordinates: [expectedPosition],
  });
});

it.each([
  [[15, 0], undefined, []],
  [[15, 0], null, ['crs-assumed']],
  [utmPosition, { id: { authority: 'EPSG', code: 32633 } }, []],
])('reads GeoParquet at %j with the CRS %j', async (position, crs, codes) => {
  expect(await readOnlyLayer(createGeoParquet('a.parquet', position, crs))).toEqual({
    name: 'a',
    rows: [{ name: 'Café', count: 12 }],
    coordinates: [expectedPosition],
    codes,
  });
});

it('reads each data file of an archive, under a distinct name', async () => {
  const archive = createZip('a.zip', {
    '2023/sites.csv': 'lat,lon\n1,2',
    '2024/Sites.kml': createKml(formatPlacemark('a', 3, 4)),
    'relief.tif': 'x',
  });
  expect((await readLayers(archive)).map(summarizeLayer)).toMatchObject([
    { name: 'sites', coordinates: [[2, 1]], codes: ['content-skipped'] },
    { name: 'Sites_2', coordinates: [[3, 4]] },
  ]);
});

it.each('json kml kmz gpx zip xlsx shp gpkg fgb parquet docx'.split(' '))(
  'rejects an invalid .%s file',
  async (extension) => {
    const file = createFile(`a.${extension}`, 'Not data. '.repeat(20));
    await expect(readLayers(file)).rejects.toMatchObject({ code: 'bad-file', fileName: file.name });
  },
);
