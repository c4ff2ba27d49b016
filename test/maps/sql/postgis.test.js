// Compares the spatial functions with PostGIS on seeded data. Set SQL_SEED to try other data.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findPostgis, startPostgis } from '../../helpers/postgis.js';
import { createRandom } from '../../helpers/random.js';
import { createSqlMap } from '../../helpers/sql.js';
import { collection } from '../../helpers/town.js';

const random = createRandom(Number(process.env.SQL_SEED ?? 1));
const createList = (count, create) => Array.from({ length: count }, (_, index) => create(index));
const createPosition = () => [10 + 0.05 * random(), 55 + 0.05 * random()];
/** Binary fractions, so that shapes share vertices and edges exactly. */
const createGridPosition = () => [10, 55].map((origin) => origin + Math.floor(6 * random()) / 128);

function createRing([x, y], radius) {
  const ring = createList(12, (index) => {
    const [angle, length] = [(index * Math.PI) / 6, radius * (0.6 + 0.4 * random())];
    return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
  });
  return [...ring, ring[0]];
}

function createPolygon(index) {
  if (index % 3 === 0) {
    const [[x, y], side] = [createGridPosition(), (1 + (index % 2)) / 128];
    const ring = [
      [x, y],
      [x + side, y],
      [x + side, y + side],
      [x, y + side],
      [x, y],
    ];
    return { type: 'Polygon', coordinates: [ring] };
  }
  const center = createPosition();
  const rings = [createRing(center, 0.012), createRing(center, 0.005)];
  if (index % 3 === 1) return { type: 'Polygon', coordinates: rings };
  const island = [createRing([center[0] + 0.02, center[1]], 0.004)];
  return { type: 'MultiPolygon', coordinates: [rings, island] };
}

function createLine(index) {
  const [x, y] = index % 3 ? createPosition() : createGridPosition();
  const getY = () => (index % 3 ? y + 0.01 * random() : y);
  return { type: 'LineString', coordinates: createList(4, (step) => [x + step / 256, getY()]) };
}

const createPoint = (coordinates) => ({ type: 'Point', coordinates });
const createLayer = (count, createGeometry) =>
  collection(
    createList(count, (id) => ({
      type: 'Feature',
      properties: { id, name: `group ${id % 4}` },
      geometry: createGeometry(id),
    })),
  );
const layers = {
  polygons: createLayer(24, createPolygon),
  lines: createLayer(24, createLine),
  points: createLayer(60, (index) =>
    createPoint(index % 3 ? createPosition() : createGridPosition()),
  ),
  cities: createLayer(40, () => createPoint([360 * random() - 180, 178 * random() - 89])),
};
const tables = ['polygons', 'lines', 'points'];
const tablePairs = tables.flatMap((first) => tables.map((second) => [first, second]));

describe.skipIf(!findPostgis() && !process.env.REQUIRE_POSTGIS)('beside PostGIS', () => {
  let postgis, ours;
  beforeAll(async () => {
    [postgis, ours] = await Promise.all([startPostgis(), createSqlMap(layers)]);
    for (const [name, layer] of Object.entries(layers)) await postgis.loadLayer(name, layer);
  }, 120_000);
  afterAll(() => postgis?.stop());

  /** Runs one statement on both. Numbers may differ by `share` of their size plus `margin`. */
  async function expectSameRows(sql, { share = 0, margin = 0 } = {}) {
    const [expected, actual] = await Promise.all([postgis.query(sql), ours.getRows(sql)]);
    const isClose = (value, other) =>
      typeof value === 'number' && Math.abs(value - other) <= share * Math.abs(value) + margin;
    const rounded = actual.map((row, index) =>
      row.map((value, column) => {
        const other = expected[index]?.[column];
        return value !== null && isClose(other, value) ? other : value;
      }),
    );
    expect(expected.length).toBeGreaterThan(0);
    expect(rounded).toEqual(expected);
  }

  it.each(tablePairs)('has the same predicates of %s and %s', (first, second) => {
    const names =
      'Intersects Contains Within Covers CoveredBy Touches Crosses Overlaps Equals Disjoint';
    const calls = names.split(' ').map((name) => `ST_${name}(a.geom, b.geom) AS is_${name}`);
    return expectSameRows(
      `SELECT a.id AS a, b.id AS b, ${calls} FROM ${first} a, ${second} b ORDER BY 1, 2`,
    );
  });

  // PostGIS chooses the nearest edge on a sphere, so where two are close, its distance is too long.
  it.each(tablePairs)('has the same distances from %s to %s', (first, second) =>
    expectSameRows(
      `SELECT ST_Distance(a.geom::geography, b.geom::geography) FROM ${first} a, ${second} b ORDER BY a.id, b.id`,
      { share: first === 'points' && second === 'points' ? 0 : 0.002, margin: 0.1 },
    ),
  );

  it.each(tablePairs)('has the same joins of %s and %s', async (first, second) => {
    for (const test of [
      'ST_Intersects(a.geom, b.geom)',
      'ST_Within(b.geom, a.geom)',
      'ST_Touches(a.geom, b.geom) OR a.id = b.id',
      'ST_DWithin(b.geom::geography, a.geom::geography, 300) AND a.name <> b.name',
      'ST_Intersects(a.geom, ST_MakeEnvelope(10, 55, 10.02, 55.02, 4326)) AND a.id = b.id',
    ])
      await expectSameRows(
        `SELECT a.id AS a, b.id AS b FROM ${first} a LEFT JOIN ${second} b ON ${test} ORDER BY 1, 2`,
      );
  });

  it.each([...tables, 'cities'])('finds the same nearest %s', (table) =>
    expectSameRows(
      `SELECT n.meters FROM ${table === 'cities' ? table : 'points'} a CROSS JOIN LATERAL (
        SELECT ST_Distance(a.geom::geography, b.geom::geography) AS meters FROM ${table} b
        WHERE b.id <> a.id ORDER BY meters LIMIT 3) n ORDER BY a.id, n.meters`,
      { share: /points|cities/.test(table) ? 0 : 0.002, margin: 0.1 },
    ),
  );

  it.each(tables)('has the same measures and accessors of %s', (table) =>
    expectSameRows(
      `SELECT ST_Area(geom::geography) AS area, ST_Length(geom::geography) AS length,
        ST_Perimeter(geom::geography) AS perimeter, ST_GeometryType(geom) AS type, ST_NPoints(geom) AS n,
        ST_X(ST_Centroid(geom)) - 10 AS x, ST_Y(ST_Centroid(geom)) - 55 AS y,
        ST_Intersects(geom, ST_PointOnSurface(geom)) AS on_surface,
        ST_Area(ST_ConvexHull(geom)::geography) AS hull,
        ST_XMax(geom) AS east FROM ${table} ORDER BY id`,
      { share: 1e-6, margin: 1e-9 },
    ),
  );

  it('measures the same long lines', () =>
    expectSameRows(
      `SELECT ST_Length(ST_MakeLine(a.geom, b.geom)::geography) AS length,
        ST_Distance(a.geom::geography, b.geom::geography) AS distance
        FROM cities a, cities b ORDER BY a.id, b.id`,
      { margin: 0.001 },
    ));

  it.each(['ST_Intersection', 'ST_Difference', 'ST_Union'])('has the same %s', async (name) => {
    await expectSameRows(
      `SELECT ST_Area(${name}(a.geom, b.geom)::geography) FROM polygons a, polygons b ORDER BY a.id, b.id`,
      { share: 1e-4, margin: 1 },
    );
    await expectSameRows(
      `SELECT ST_Length(ST_CollectionExtract(${name}(a.geom, b.geom), 2)::geography)
        FROM lines a, polygons b ORDER BY a.id, b.id`,
      { margin: 0.01 },
    );
  });

  // PostGIS buffers in a UTM zone or another projection, whose scale is off by up to 0.1%.
  it.each([
    ['points', 250],
    ['lines', 100],
    ['polygons', 100],
    ['polygons', -20],
  ])('has the same buffers of %s by %d m', (table, meters) =>
    expectSameRows(
      `SELECT ST_Area(ST_Buffer(geom::geography, ${meters}, 'quad_segs=16')) FROM ${table} ORDER BY id`,
      { share: 0.002 },
    ),
  );

  it('has the same azimuths', () =>
    expectSameRows(
      'SELECT ST_Azimuth(a.geom::geography, b.geom::geography) FROM cities a, cities b ORDER BY a.id, b.id',
      { margin: 1e-9 },
    ));

  it("finds closest points at PostGIS's distance", async () => {
    const from = 'FROM lines a, points b ORDER BY a.id, b.id';
    const expected = await postgis.query(
      `SELECT ST_Distance(a.geom::geography, b.geom::geography) ${from}`,
    );
    const actual = await ours.getColumn(
      `SELECT ST_Distance(ST_ClosestPoint(a.geom, b.geom), b.geom) ${from}`,
    );
    const isFar = (meters, index) => Math.abs(meters - expected[index][0]) > 0.1 + 0.002 * meters;
    expect([actual.length, actual.filter(isFar)]).toEqual([expected.length, []]);
  });

  it('has the same aggregates', () =>
    expectSameRows(
      `SELECT name, ST_Area(ST_Union(geom)::geography) AS area, stddev(id) AS deviation,
        percentile_cont(0.5) WITHIN GROUP (ORDER BY id) AS median FROM polygons GROUP BY name ORDER BY name`,
      { share: 1e-5 },
    ));

  it('has the same text and areas for invalid, holed and antimeridian polygons', async () => {
    for (const text of [
      'POLYGON((0 0,0.02 0.02,0.02 0,0 0.02,0 0))',
      'POLYGON((0 0,3 0,3 3,0 3,0 0),(1 1,2 1,2 2,1 1))',
      'POLYGON((179 60,-179 60,-179 61,179 61,179 60))',
    ])
      await expectSameRows(
        `SELECT ST_AsText(g) AS text, ST_Area(ST_MakeValid(g)::geography) AS area FROM (SELECT ST_GeomFromText('${text}', 4326) AS g) shape`,
        { share: 1e-6 },
      );
  });
});
