import { readLayers } from 'assistant-shell';
import { expect, it } from 'vitest';
import {
  createCollection,
  createFile,
  createGeoPackage,
  createJson,
  createPoint,
  createZip,
  encodeShp,
} from './files.js';
import { matchPosition, readOnlyLayer, summarizeLayer } from './results.js';

const createGeoJson = (crsName, position) =>
  createJson('a.geojson', {
    ...createCollection(createPoint(...position)),
    crs: { type: 'name', properties: { name: crsName } },
  });

const createShapefile = (prj, position) =>
  createZip('a.zip', { 'a.shp': encodeShp([position]), 'a.prj': prj });

const formatPrj = (datum) =>
  `PROJCS["Grid",GEOGCS["GCS",DATUM["${datum}",SPHEROID["Airy_1830",6377563.396,299.3249646]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",400000.0],PARAMETER["False_Northing",-100000.0],PARAMETER["Central_Meridian",-2.0],PARAMETER["Scale_Factor",0.9996012717],PARAMETER["Latitude_Of_Origin",49.0],UNIT["Meter",1.0]]`;

// The expected positions are from GDAL's gdaltransform.
it.each([
  ['urn:ogc:def:crs:EPSG::27700', [530000, 180000], [-0.128354, 51.503991]],
  ['EPSG:28992', [121000, 487000], [4.887971, 52.369826]],
  ['EPSG:31467', [3477000, 5553000], [8.6774, 50.112767]],
  ['EPSG:2263', [988000, 212000], [-73.986466, 40.748567]],
  ['EPSG:2056', [2600000, 1200000], [7.438632, 46.951083]],
  ['EPSG:3035', [4550000, 3270000], [13.372784, 52.491518]],
  ['http://www.opengis.net/def/crs/EPSG/0/3857', [1390000, 5140000], [12.486582, 41.859792]],
  ['EPSG:2053', [50059.3, 2876930.3], [28.5, -26]],
  ['EPSG:27572', [597316.7, 2422398.9], [2.3, 48.8]],
  ['EPSG:5513', [1041424.3, 744125.9], [14.4, 50.1]],
])('reprojects from %s', async (crsName, position, expected) => {
  const { coordinates, codes } = await readOnlyLayer(createGeoJson(crsName, position));
  expect(coordinates).toEqual([matchPosition(expected, 4)]);
  expect(codes).toEqual([]);
});

it.each([
  [
    'polar stereographic',
    'PROJCS["WGS_1984_Antarctic_Polar_Stereographic",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Stereographic_South_Pole"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",0.0],PARAMETER["Standard_Parallel_1",-71.0],UNIT["Meter",1.0]]',
    [343124.5, -1376197.3],
    [166, -77],
  ],
  [
    'Mercator',
    'PROJCS["WGS_1984_Mercator_41",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Mercator"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",100.0],PARAMETER["Standard_Parallel_1",-41.0],UNIT["Meter",1.0]]',
    [6226003.7, -3767132.0],
    [174, -41],
  ],
  [
    'New Zealand Map Grid',
    'PROJCS["GD_1949_New_Zealand_Map_Grid",GEOGCS["GCS_New_Zealand_1949",DATUM["D_New_Zealand_1949",SPHEROID["International_1924",6378388.0,297.0]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["New_Zealand_Map_Grid"],PARAMETER["False_Easting",2510000.0],PARAMETER["False_Northing",6023150.0],PARAMETER["Longitude_Of_Origin",173.0],PARAMETER["Latitude_Of_Origin",-41.0],UNIT["Meter",1.0]]',
    [2594112.6, 6022474.0],
    [174, -41],
  ],
])("reprojects from Esri's WKT for %s", async (_, prj, position, expected) => {
  const { coordinates } = await readOnlyLayer(createShapefile(prj, position));
  expect(coordinates).toEqual([matchPosition(expected, 3)]);
});

it('shifts the datum that a .prj names, and warns of one that is unknown', async () => {
  const position = [530_000, 180_000];
  const known = await readOnlyLayer(createShapefile(formatPrj('D_OSGB_1936'), position));
  expect(known.coordinates).toEqual([matchPosition([-0.12835, 51.50399], 4)]);
  expect(known.codes).not.toContain('datum-shift-unknown');
  const unknown = await readOnlyLayer(createShapefile(formatPrj('D_Other'), position));
  expect(unknown.codes).toContain('datum-shift-unknown');
});

const utmPosition = [500_000, 0];

it.each([
  ['a table', () => createFile('a.csv', `x,y\n${utmPosition}`)],
  ['a Shapefile with no .prj', () => createFile('a.shp', encodeShp([utmPosition]))],
  ['a .prj that is invalid', () => createShapefile('Unknown', utmPosition)],
  ['projected GeoJSON with no CRS', () => createJson('a.json', createPoint(...utmPosition))],
  ['an EPSG code that does not exist', () => createGeoJson('EPSG:999999', utmPosition)],
  ['a CRS that does not fit', () => createGeoJson('EPSG:4269', utmPosition)],
  ['an undefined CRS in a GeoPackage', () => createGeoPackage('a.gpkg', utmPosition, -1)],
])('needs the option crs for %s', async (_, createInput) => {
  const file = await createInput();
  await expect(readLayers(file)).rejects.toMatchObject({
    code: 'ambiguous-file',
    option: 'crs',
    choices: [{ value: 'EPSG:3857', preview: '4.49158, 0.00000' }],
  });
  const [layer] = await readLayers(file, { crs: 'EPSG:32633' });
  expect(summarizeLayer(layer).coordinates).toEqual([matchPosition([15, 0])]);
});

it('does not apply the option crs to a layer that states its own', async () => {
  const files = [createJson('a.json', createPoint(1, 2)), createGeoJson('EPSG:32632', utmPosition)];
  const layers = await readLayers(files, { crs: 'EPSG:32633' });
  expect(layers.flatMap((layer) => summarizeLayer(layer).coordinates)).toEqual([
    [1, 2],
    matchPosition([9, 0]),
  ]);
});

it('rejects an option crs that is not a CRS', async () => {
  const reading = readLayers(createFile('a.csv', `x,y\n${utmPosition}`), { crs: 'metres' });
  await expect(reading).rejects.toMatchObject({ code: 'bad-settings' });
});
