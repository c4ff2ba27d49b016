import { describe, expect, it } from 'vitest';
import { createRandom } from '../../helpers/random.js';
import { createSqlMap } from '../../helpers/sql.js';
import { collection, point, square, town } from '../../helpers/town.js';

const toLayer = (...geometries) =>
  collection(geometries.map((geometry) => ({ type: 'Feature', properties: {}, geometry })));
const toPolygon = (...coordinates) => ({ type: 'Polygon', coordinates });
const toBox = (west, east) => [
  [west, 0],
  [east, 0],
  [east, 2],
  [west, 2],
  [west, 0],
];
const closeTo = (value, share = 1e-6) =>
  expect.toSatisfy((actual) => Math.abs(actual - value) <= share * Math.abs(value));

it('measures geodesics in meters', async () => {
  const { getValue } = await createSqlMap();
  const sql = 'SELECT ST_Distance(ST_Point(-74.0064, 40.7142), ST_Point(-122.3331, 47.6097))';
  expect(await getValue(sql)).toBeCloseTo(3_875_538.571, 2);
  const area = await getValue('SELECT ST_Area(ST_Buffer(ST_Point(20, 70), 1000))');
  expect(area).toEqual(closeTo(Math.PI * 1e6, 0.002));
});

it('excludes holes', async () => {
  const { getColumn, getValue } = await createSqlMap(town);
  const outside = 'SELECT p.name FROM places p, zones z WHERE NOT ST_Contains(z.geom, p.geom)';
  expect(await getColumn(outside)).toEqual(['Island Café', 'West Café']);
  const distance = await getValue('SELECT ST_Distance(geom, ST_Point(10, 50)) FROM zones');
  expect(distance).toBeCloseTo(215.1, 1);
});

it.each([
  [
    'crosses itself',
    toPolygon([
      [0, 0],
      [2, 2],
      [2, 0],
      [0, 2],
      [0, 0],
    ]),
    0.5,
  ],
  ['is not closed', toPolygon(toBox(0, 2).slice(0, -1)), 1],
  [
    'has overlapping parts',
    { type: 'MultiPolygon', coordinates: [[toBox(0, 1.5)], [toBox(1, 2)]] },
    1,
  ],
  [
    'has no area',
    toPolygon([
      [0, 0],
      [1, 1],
    ]),
    0,
  ],
])('repairs a polygon that %s, with a warning', async (_, geometry, share) => {
  const { query } = await createSqlMap({ shapes: toLayer(geometry) });
  const sql = 'SELECT ST_Area(geom) / ST_Area(ST_MakeEnvelope(0, 0, 2, 2)) FROM shapes';
  expect(await query(sql)).toMatchObject({
    rows: [[closeTo(share, 0.001)]],
    warnings: [{ code: 'geometry-repaired', values: { count: 1, name: 'shapes' } }],
  });
});

it('treats NULL and empty geometry as PostGIS does', async () => {
  const { getRows } = await createSqlMap();
  const sql = `SELECT ST_AsText(g), ST_Area(g), ST_Distance(g, p), ST_Intersects(g, p), ST_DWithin(g, p, 9),
    ST_IsEmpty(ST_Buffer(g, 1)), ST_IsEmpty(ST_Centroid(g)), ST_AsText(ST_Union(g, p)), ST_Area(NULL)
    FROM (SELECT ST_Intersection(ST_Point(0, 0), ST_Point(1, 1)) AS g, ST_Point(0, 0) AS p)`;
  expect(await getRows(sql)).toEqual([
    ['GEOMETRYCOLLECTION EMPTY', 0, null, false, false, true, true, 'POINT(0 0)', null],
  ]);
});

describe.each([
  ['jumps', toPolygon(toBox(179, -179))],
  ['runs past 180', toPolygon(toBox(179, 181))],
  ['is cut', { type: 'MultiPolygon', coordinates: [[toBox(179, 180)], [toBox(-180, -179)]] }],
])('a polygon that %s at the antimeridian', (_, geometry) => {
  const places = collection([179.5, -179.5, 180.5, 0, 178].map((x) => point(x, 1, { x })));
  const layers = { places, crossing: toLayer(geometry), plain: toLayer(toPolygon(toBox(-1, 1))) };

  it('measures as the same polygon does elsewhere', async () => {
    const { query } = await createSqlMap(layers);
    const measures = `ST_Area(geom), ST_Perimeter(geom), ST_Area(ST_Buffer(geom, 5000)),
      ST_Area(ST_ConvexHull(geom)), ST_Area(ST_Envelope(geom)), ST_Y(ST_Centroid(geom))`;
    const [expected] = (await query(`SELECT ${measures} FROM plain`)).rows;
    expect(
      await query(`SELECT ${measures}, abs(ST_X(ST_Centroid(geom))) FROM crossing`),
    ).toMatchObject({
      rows: [[...expected, 180].map((value) => closeTo(value, 1e-4))],
      warnings: [],
    });
  });

  it('contains the points on both sides', async () => {
    const { getColumn } = await createSqlMap(layers);
    const sql = 'SELECT x FROM crossing c JOIN places p ON ST_Contains(c.geom, p.geom) ORDER BY x';
    expect(await getColumn(sql)).toEqual([-179.5, 179.5, 180.5]);
  });
});

describe('the spatial index', () => {
  function createPoints(count, seed, [x, y], sideDegrees) {
    const random = createRandom(seed);
    const offset = () => (random() - 0.5) * sideDegrees;
    const features = Array.from({ length: count }, (_, id) =>
      point(x + offset(), y + offset(), { id }),
    );
    features[1].geometry = null;
    return collection(features);
  }

  // `+ 0` hides the distance from the rewrites that use the index.
  it.each([
    ['in a city', [10, 50], 0.1, 500],
    ['at the antimeridian', [180, -17], 2, 10_000],
    ['near a pole', [0, 80], 19.9, 50_000],
  ])('finds what a full scan finds %s', async (_, center, sideDegrees, meters) => {
    const [a, b] = [1, 2].map((seed) => createPoints(120, seed, center, sideDegrees));
    const { getRows } = await createSqlMap({ a, b });
    const join = (test) => `SELECT a.id, b.id FROM a LEFT JOIN b ON ${test} ORDER BY 1, 2`;
    expect(await getRows(join(`ST_DWithin(a.geom, b.geom, ${meters})`))).toEqual(
      await getRows(join(`ST_Distance(a.geom, b.geom) + 0 <= ${meters}`)),
    );
    const nearest = (distance) => `SELECT a.id, n.id FROM a, LATERAL
      (SELECT id FROM b WHERE id % 5 = 1 ORDER BY ${distance}, id DESC LIMIT 30) n`;
    expect(await getRows(nearest('a.geom <-> geom'))).toEqual(
      await getRows(nearest('ST_Distance(a.geom, b.geom) + 0')),
    );
  });

  // Without the index, each of these compares 400 million pairs and reaches the timeout.
  const [a, b] = [1, 2].map((seed) => createPoints(20_000, seed, [10, 50], 1));
  const cells = toLayer(
    ...b.features.slice(2).map(({ geometry }) => toPolygon(square(...geometry.coordinates, 0.001))),
  );
  it.each([
    'SELECT count(*) FROM a JOIN cells c ON ST_Intersects(a.geom, c.geom)',
    'SELECT count(*) FROM cells c LEFT JOIN a ON ST_Contains(c.geom, a.geom)',
    'SELECT count(*) FROM a LEFT JOIN cells c ON ST_Contains(c.geom, a.geom)',
    'SELECT count(*) FROM a LEFT JOIN b ON ST_DWithin(a.geom::geography, b.geom::geography, 100)',
    'SELECT count(*) FROM a LEFT JOIN b ON ST_DWithin(b.geom, a.geom, 100)',
    'SELECT count(*) FROM a, b WHERE ST_Distance(a.geom, b.geom) < 100',
    'SELECT count(*) FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE ST_DWithin(a.geom, b.geom, 100))',
    'SELECT count(*) FROM a JOIN b USING (id)',
    'SELECT sum((SELECT id FROM b ORDER BY ST_Distance(a.geom, b.geom) LIMIT 1)) FROM a',
    'SELECT sum((SELECT min(ST_Distance(b.geom, a.geom)) FROM b)) FROM a',
    'SELECT sum(d) FROM a CROSS JOIN LATERAL (SELECT b.geom <-> a.geom AS d FROM b ORDER BY d LIMIT 1) n',
  ])('serves %s', async (sql) => {
    const { getValue } = await createSqlMap({ a, b, cells });
    expect(await getValue(sql)).toBeGreaterThan(0);
  });
});
