import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRowsChat, toLayer } from '../../helpers/catalog.js';
import { createSqlMap } from '../../helpers/sql.js';
import { town } from '../../helpers/town.js';

const { query, getColumn, getError, getRows, getValue, getWarningCodes } = await createSqlMap(town);

it.each([
  ['7 / 2', 3.5],
  ['(SELECT count(seats) / count(*) FROM places)', 5 / 6],
  ['1 + 9 / 2 * 2', 10],
  ['1 / 0', null],
  ['7.5 % 2', 1.5],
  ['2 ^ 3', 8],
  ["'a' || 1 + 2", 'a3'],
  ["'a/b' /* 1/2 */ -- 1/2\n", 'a/b'],
  ['2.6::int', 3],
  ['CAST(1.256 AS numeric(5, 2))', 1.26],
  ["'1,200.5'::double precision", 1200.5],
  ["CAST('2024-03-05 14:30' AS date)", '2024-03-05'],
  ["DATE '2024-01-31' + INTERVAL '1 month'", '2024-02-29'],
  ["DATE '2024-03-05' - INTERVAL '5' DAY", '2024-02-29'],
  ["DATE '2024-03-05' - DATE '2024-02-05'", 29],
  ["DATE '2024-03-05' + 1", '2024-03-06'],
  ["date_trunc('week', '2024-03-07 10:00')", '2024-03-04'],
  ["EXTRACT(WEEK FROM DATE '2021-01-03')", 53],
  ["to_char(DATE '2024-03-05', 'YYYY-MM Mon')", '2024-03 Mar'],
  ["now() > DATE '2020-01-01' AND CURRENT_DATE - INTERVAL '1 year' < now()", true],
  ["char_length('né😀')", 3],
  ["upper('é')", 'É'],
  ["'Café' ILIKE 'CAFE%'", true],
  ["trim(' Café') = 'cafe'", true],
  ["'Café' COLLATE binary = 'cafe'", false],
  ["substring('abcdef' FROM 2 FOR 3) || left('xyz', 1) || split_part('a-b', '-', 2)", 'bcdxb'],
  ['round(1250.5, -2)', 1300],
  ["strpos('abc', 'c')", 3],
  ["(SELECT string_agg(DISTINCT kind, ', ' ORDER BY kind DESC) FROM places)", 'inn, hall, cafe'],
  ['(SELECT round(corr(seats, 1 - 2 * seats), 9) FROM places)', -1],
  ['(SELECT ST_NRings(geom) + ST_NumInteriorRings(ST_GeometryN(geom, 1)) FROM zones)', 4],
  ["strftime('%m', '2024-03-05') = 3 AND year('2024-03-05') IN ('2024')", true],
  ["(SELECT count(*) < '10' FROM places)", true],
  ["round(5.2) || ' ' || (6 / 2)::text", '5 3'],
  ["position('c' IN 'abc') || initcap(' élan VITAL')", '3 Élan Vital'],
  ["ST_AsText(ST_ExteriorRing('POLYGON((0 0,1 0,1 1,0 0))'))", 'LINESTRING(0 0,1 0,1 1,0 0)'],
  ['greatest(1, NULL, 3)', 3],
  ['1 IS DISTINCT FROM NULL', true],
  ['(SELECT median(seats) FROM places)', 20],
  ['(SELECT percentile_cont(0.25) WITHIN GROUP (ORDER BY seats) FROM places)', 10],
  ["(SELECT round(stddev(seats), 3) FROM places WHERE kind = 'cafe')", 11.431],
  ['ST_X(ST_Transform(ST_SetSRID(ST_MakePoint(1, 2), 4326)::geography(Point, 4326), 4326))', 1],
  ["ST_Y('SRID=4326;POINT(1 2)'::geometry)", 2],
])('SELECT %s is %s', async (expression, expected) => {
  expect(await getValue(`SELECT ${expression}`)).toEqual(expected);
});

it('names a computed column as the statement spells it', async () => {
  const { columns } = await query('SELECT sum(seats)/2, p.name, 1 one, 2 AS "t w o" FROM places p');
  expect(columns).toEqual(['sum(seats)/2', 'name', 'one', 't w o']);
});

it('sorts NULL last in both directions', async () => {
  for (const [direction, first] of [
    ['', 4],
    ['DESC', 200],
  ]) {
    const seats = await getColumn(`SELECT seats FROM places ORDER BY seats ${direction}`);
    expect([seats[0], seats.at(-1)]).toEqual([first, null]);
  }
  expect(await getValue('SELECT first_value(seats) OVER (ORDER BY seats) FROM places')).toBe(4);
});

it('groups and joins text by the key that `where` compares', async () => {
  const items = toLayer(['Café', 'zoo', 'CAFE ', 'Inn', 'cafe'].map((kind) => ({ kind })));
  const { getRows } = await createSqlMap({ items, ...town });
  const counts = 'SELECT count(*) FROM items GROUP BY kind ORDER BY kind';
  expect(await getRows(counts)).toEqual([[3], [1], [1]]);
  expect(await getRows('SELECT count(*) FROM items JOIN places USING (kind)')).toEqual([[13]]);
});

it('runs window frames, recursive queries and compound queries', async () => {
  const sql = `WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 3)
    SELECT sum(n) OVER (ORDER BY n ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM numbers
    UNION ALL SELECT count(*) FILTER (WHERE seats > 20) FROM places ORDER BY 1`;
  expect(await getRows(sql)).toEqual([[1], [2], [3], [5]]);
});

it('warns of a text that no row has', async () => {
  expect(await getWarningCodes("SELECT 1 FROM places WHERE kind = 'pub'")).toEqual([
    'value-not-found',
  ]);
});

describe('errors', () => {
  it.each([
    ['SELECT "nmae" FROM places', 'name, kind, seats, geom'],
    ['SELECT 1 FROM places WHERE kind = "cafe"', 'name, kind, seats, geom'],
    ['SELECT 1 FROM parks', 'zones, places, map_view, map_selection'],
    ['SELECT ST_Aera(geom) FROM zones', 'ST_Area'],
    ['SELECT ST_Buffer(geom) FROM zones', '2 or 3'],
    ['SELECT ST_Area(name) FROM zones', 'geom'],
    ['SELECT ST_X(geom) FROM zones', 'ST_Centroid'],
    ['SELECT ST_Area(ST_Transform(geom, 3857)) FROM zones', 'meters'],
    ['SELECT ST_Point(50, 120)', 'longitude, latitude'],
    ["SELECT ST_GeomFromText('POINT(1')", 'ST_GeomFromText'],
    ['SELECT sum(name) FROM places', 'Island Café'],
    ['SELECT sum(geom) FROM places', 'geometry'],
    ["SELECT 1 FROM places WHERE seats > 'many'", 'seats'],
    ['SELECT 1 FROM places WHERE seats = NULL', 'IS NULL'],
    ['SELECT 1 FROM places WHERE seats > 1 WHERE seats < 5', 'WHERE'],
    ['SELECT DISTINCT ON (kind) name FROM places', 'row_number'],
    ["SELECT 'open", "'open"],
    ['SELECT (1', ')'],
  ])('%s names %s', async (sql, expected) => {
    expect(await getError(sql)).toMatchObject({
      code: 'bad-arguments',
      message: expect.stringContaining(expected),
    });
  });

  it('any sequence of tokens gives a result or the code bad-arguments', async () => {
    const tokens = `SELECT FROM WHERE ORDER BY LIMIT JOIN LATERAL ON AS IN IS NOT NULL BETWEEN AND CASE END WITH
      ( ( ) ) , . * / - :: <-> = 1 'a' places zones geom name min ST_Distance ST_DWithin CAST INTERVAL OVER`;
    const statement = fc.array(fc.constantFrom(...tokens.split(/\s+/)), { maxLength: 10 });
    const property = fc.asyncProperty(statement, fc.boolean(), async (words, hasTable) => {
      const error = await getError(`SELECT ${hasTable ? '* FROM places ' : ''}${words.join(' ')}`);
      expect(error?.code ?? 'bad-arguments').toBe('bad-arguments');
    });
    await fc.assert(property, { seed: 1, numRuns: 600 });
  });
});

it('agrees with `where` on random conditions', async () => {
  const texts = ['Café', 'CAFE', 'fire_station', ' Inn ', 'Straße', 'zoo', '', null];
  const numbers = [-1, 0, 2, '3.5', '1,200.5', 'n/a', null];
  const dates = [
    '2024-03-05',
    '2024-03-05T23:00:00Z',
    '25/12/2023',
    '2024-03-06',
    '2025-01-01',
    null,
  ];
  const row = fc.record({
    kind: fc.constantFrom(...texts),
    size: fc.constantFrom(...numbers),
    opened: fc.constantFrom(...dates),
    active: fc.constantFrom(true, false, null),
  });
  const rows = fc.sample(row, { seed: 1, numRuns: 80 });
  const join = (...choices) =>
    fc
      .tuple(...choices.map((list) => (Array.isArray(list) ? fc.constantFrom(...list) : list)))
      .map((parts) => parts.join(' '));
  const operators = ['=', '<>', '<', '<=', '>', '>='];
  const textLiterals = ["'cafe'", "'Fire Station'", "'inn'", "'STRASSE'", "'pub'", "''"];
  const dateLiterals = [
    "'2024-03-05'",
    "DATE '2024-03-05'",
    "'2024'",
    "TIMESTAMP '2024-03-05 23:00:00'",
  ];
  const term = fc.oneof(
    join(['kind'], operators, textLiterals),
    join(['kind'], ['IN (', 'NOT IN ('], textLiterals, [','], textLiterals, [')']),
    join(['kind', 'UPPER(kind)'], ['LIKE', 'NOT LIKE'], ["'caf%'", "'%É'", "'_oo'", "'%ss%'"]),
    join(['size', 'size / 4', 'size * 2 - 1'], operators, ['0', '0.5', '2', '3.5']),
    join(['size'], ['BETWEEN', 'NOT BETWEEN'], ['0', "'2'"], ['AND 4']),
    join(['opened'], operators, dateLiterals),
    join(['opened BETWEEN'], dateLiterals, ['AND'], dateLiterals),
    join(['EXTRACT(MONTH FROM opened)'], operators, ['3']),
    join(['active'], ['=', '<>'], ['TRUE', 'FALSE', "'yes'"]),
    join(['kind', 'size', 'opened'], ['IS NULL', 'IS NOT NULL']),
  );
  const condition = fc.oneof(term, join(['', 'NOT'], ['('], term, ['AND', 'OR'], term, [')']));

  const { getValue } = await createSqlMap({ items: toLayer(rows) });
  for (const where of fc.sample(condition, { seed: 2, numRuns: 300 })) {
    const chat = await createRowsChat(rows);
    const { count, result } = await chat.run('getStatistics', { statisticType: 'count', where });
    expect(await getValue(`SELECT count(*) FROM items WHERE ${where}`), where).toBe(
      count ?? result,
    );
  }
});
