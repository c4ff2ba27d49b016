import { startPostgis } from '../../test/helpers/postgis.js';
import { createScalingRow } from '../scaled.js';
import { kilobytes } from '../site.js';
import { countPerPolygonSql, createPoints, createPolygons } from '../spatial-data.js';

const runQuery = (page, sql) => page.evaluate((sql) => window.chat.measureQuery(sql), sql);

const withLayers = (bench, side, layers, work) =>
  bench.runInPage(side, async (page) => {
    await page.evaluate((layers) => window.chat.createLayers(...layers), layers);
    // The collection of the data's own garbage is not part of the query.
    await (await page.context().newCDPSession(page)).send('HeapProfiler.collectGarbage');
    return work(page);
  });

/** `warmUpSql` runs first, and is not timed. */
const measureCount = (side, warmUpSql) => (bench) =>
  withLayers(bench, side, [100_000, 'zones'], async (page) => {
    if (warmUpSql) await runQuery(page, warmUpSql);
    return runQuery(page, countPerPolygonSql);
  });

/** The query alone: the tables are loaded, indexed and analyzed first. */
async function measurePostgis() {
  const postgis = await startPostgis();
  try {
    await postgis.loadLayer('points', createPoints(100_000));
    await postgis.loadLayer('zones', createPolygons());
    const output = await postgis.execute(`\\timing on\n${countPerPolygonSql};`);
    return Number(/Time: ([\d.]+) ms/.exec(output)[1]);
  } finally {
    await postgis.stop();
  }
}

const measureJoin = (sql) => (pointCount) => (bench) =>
  withLayers(bench, 'ours-sql', [pointCount, 'others'], async (page) => {
    await runQuery(page, 'SELECT 1');
    return runQuery(page, sql);
  });

const joins = Object.fromEntries(
  ['p.geom, o.geom', 'o.geom, p.geom'].flatMap((args) => [
    [
      `nearest by st_distance(${args})`,
      `SELECT p.id, (SELECT o.id FROM others o ORDER BY ST_Distance(${args}) LIMIT 1) FROM points p`,
    ],
    [
      `st_dwithin(${args})`,
      `SELECT count(*) FROM points p JOIN others o ON ST_DWithin(${args}, 500)`,
    ],
  ]),
);

const measureLongestTask = (sql) => (bench) =>
  withLayers(bench, 'ours-sql', [1_000_000, 'zones'], (page) =>
    bench.longestTaskMs(page, () => runQuery(page, sql)),
  );

const measureDownload = (bench) =>
  withLayers(bench, 'ours-sql', [1, 'zones'], async (page) => {
    const responses = [];
    page.on('response', (response) => responses.push(response.url()));
    await runQuery(page, 'SELECT count(*) FROM points');
    const bodies = [...new Set(responses)].map(async (url) => (await fetch(url)).arrayBuffer());
    return (await Promise.all(bodies)).reduce((sum, body) => sum + kilobytes(body), 0);
  });

export default [
  {
    name: 'sql: count 100,000 points in 3,000 polygons, first query',
    unit: 'ms',
    ours: measureCount('ours-sql'),
    peers: { 'Turf with an R-tree': measureCount('turf') },
    baseline: { 'indexed PostGIS': measurePostgis },
    target: '2x better than Turf, at most 2x PostGIS',
  },
  {
    name: 'sql: count 100,000 points in 3,000 polygons, second query',
    unit: 'ms',
    ours: measureCount('ours-sql', countPerPolygonSql),
    peers: { 'Turf with an R-tree': measureCount('turf', countPerPolygonSql) },
  },
  ...Object.entries(joins).map(([name, sql]) =>
    createScalingRow(`sql: ${name}, # points each`, 10_000, measureJoin(sql), 'at most 15x'),
  ),
  ...Object.entries({
    'a spatial join': countPerPolygonSql,
    'select *': 'SELECT * FROM points',
  }).map(([name, sql]) => ({
    name: `sql: longest main-thread task of ${name}, 1,000,000 points`,
    unit: 'ms',
    ours: measureLongestTask(sql),
    target: 'at most 50',
  })),
  {
    name: 'sql: download for a first query',
    unit: 'kB gzipped',
    exact: true,
    ours: measureDownload,
    target: 'at most 770',
  },
];
