import { executeSql } from 'assistant-shell';
import { expect, it } from 'vitest';
import { createRowsChat, toColumn } from '../../helpers/catalog.js';

const times = ['12:10 am', '9:05', '10:00:00', '10:30', '12:15 PM', '1:30 p.m.', '21:00'];
const rows = toColumn('opens', times.toReversed());

it.each([
  ["opens > '10:00'", 4],
  ["opens = '09:05'", 1],
  ["opens BETWEEN '9:00 AM' AND '1:30 PM'", 5],
  ["opens LIKE '9:%'", 1],
])('compares times of day chronologically in where and in SQL: %s', async (where, count) => {
  const { run, map } = await createRowsChat(rows);
  expect((await run('queryFeatures', { where })).count).toBe(count);
  expect((await executeSql(map, `SELECT count(*) FROM "rows" WHERE ${where}`)).rows).toEqual([
    [count],
  ]);
});

it('sorts times of day chronologically', async () => {
  const { run, map } = await createRowsChat(rows);
  expect((await executeSql(map, 'SELECT opens FROM "rows" ORDER BY opens')).rows.flat()).toEqual(
    times,
  );
  const { result } = await run('getTopFeatures', { orderByFields: ['opens DESC'], topCount: 2 });
  expect(result).toMatch(/21:00.*1:30 p\.m\./s);
});
