import { expect, it } from 'vitest';
import { sqlLimits } from '../../../src/maps/sql/limits.ts';
import { runQuery } from '../../../src/maps/sql/run-query.ts';
import { createSqlMap } from '../../helpers/sql.js';
import { town } from '../../helpers/town.js';

const { map, query, getError, getValue } = await createSqlMap(town);
const withNumbers = (count = '1e99') =>
  `WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})`;
const endlessSql = `${withNumbers()} SELECT count(*) FROM numbers`;

it.each([
  'DELETE FROM places',
  'WITH one AS (SELECT 1) DELETE FROM places',
  'WITH one AS (SELECT 1) UPDATE places SET seats = 0',
  'SELECT 1; DROP TABLE places',
  'CREATE TABLE copy AS SELECT 1',
  "ATTACH ':memory:' AS other",
  'PRAGMA hard_heap_limit = 0',
  'SELECT * FROM sqlite_master',
  'SELECT * FROM sqlite_dbpage()',
  '',
])('rejects "%s"', async (sql) => {
  expect(await getError(sql)).toMatchObject({ code: 'bad-arguments' });
  expect(await getValue('SELECT sum(seats) FROM places')).toBe(264);
});

it("leaves a PRAGMA inside a SELECT to SQLite's authorizer", async () => {
  expect((await getError("SELECT * FROM pragma_table_info('places')")).message).toBe(
    'not authorized',
  );
});

it('ends a running query when the signal aborts, while others run', async () => {
  const controller = new AbortController();
  const reason = new Error('Stopped');
  const endless = query(endlessSql, { signal: controller.signal });
  expect(await Promise.all([1, 2, 3].map((n) => getValue(`SELECT ${n}`)))).toEqual([1, 2, 3]);
  controller.abort(reason);
  await expect(endless).rejects.toBe(reason);
  await expect(query('SELECT 1', { signal: controller.signal })).rejects.toBe(reason);
});

it('ends a query at its timeout, and frees its worker', async () => {
  for (let count = 0; count <= sqlLimits.workerCount; count++)
    await expect(runQuery(map, endlessSql, { timeoutMs: 50 })).rejects.toMatchObject({
      code: 'too-large',
    });
  expect(await getValue('SELECT 1')).toBe(1);
});

it('counts the rows past the limit, and warns', async () => {
  const rowCount = sqlLimits.returnedRows + 5;
  const result = await query(`${withNumbers(rowCount)} SELECT n FROM numbers`);
  expect(result.rows.length).toBe(sqlLimits.returnedRows);
  expect(result.rowCount).toBe(rowCount);
  expect(result.warnings).toMatchObject([{ code: 'rows-truncated' }]);
});

it.each([
  ['rows', `${withNumbers()} SELECT n FROM numbers`],
  ['memory', `${withNumbers(100)} SELECT count(DISTINCT zeroblob(1e7 + n)) FROM numbers`],
  ['the length of a value', 'SELECT zeroblob(1e8)'],
  ['the length of the statement', `SELECT '${'x'.repeat(sqlLimits.statementChars)}'`],
  ['nesting', `SELECT ${'('.repeat(5000)}1${')'.repeat(5000)}`],
  ['a chain of operators', `SELECT 1${' + 1'.repeat(5000)}`],
  ['a chain of tests', `SELECT 1${' = 1'.repeat(5000)}`],
  ['a chain of casts', `SELECT 1${'::int'.repeat(5000)}`],
  ['repeated operands', `SELECT 1${' BETWEEN 0 AND 2'.repeat(40)}`],
])('rejects a query past the limit on %s', async (_, sql) => {
  expect(await getError(sql)).toMatchObject({ code: 'too-large' });
  expect(await getValue('SELECT 1')).toBe(1);
});
