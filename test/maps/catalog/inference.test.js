import { describe, expect, it } from 'vitest';
import { runOnRows, toColumn } from '../../helpers/catalog.js';

const query = (name, values, where) =>
  runOnRows(toColumn(name, values), 'queryFeatures', { where });

const getStatistic = async (name, values, statisticType) =>
  (await runOnRows(toColumn(name, values), 'getStatistics', { statisticType, fieldName: name }))
    .result;

describe('dates', () => {
  it.each([
    ['5-Sep-24'],
    ['05SEP2024'],
    ['2024-Sep-05'],
    ['Sept 5, 2024'],
    ['September 5, 2024 11:00 PM EDT'],
    ['Thu Sep 05 10:00:00 UTC 2024'],
    ['2024:09:05 10:00:00'],
    ['2024. 9. 5.'],
    ['20240905100000'],
    ['/Date(1725530400000)/'],
  ])('%s is 5 September 2024', async (value) => {
    expect(await query('day', [value], "day = DATE '2024-09-05'")).toMatchObject({
      count: 1,
      codes: [],
    });
    expect(await getStatistic('day', [value], 'max')).toContain(' is 2024-09-05');
  });

  it.each([
    [['2024-07-31T22:30:00-04:00', '2024-07-30T23:30:00-04:00']],
    [['2024-07-31T01:00:00+05:30', '2024-08-01T01:00:00+05:30', '2024-08-01T02:00:00+05:30']],
    [['2024-07-31T00:30:00+02:00', '2024-01-01T00:30:00+01:00']],
    [['2024-07-31T12:00:00-04:00', '2024-07-31T01:00:00+09:00']],
  ])('with offsets %j have one value on 31 July', async (values) => {
    expect((await query('v', values, "v = DATE '2024-07-31'")).count).toBe(1);
  });

  it.each([
    ['sales_to_date', [1.2e9, 1.5e9]],
    ['permit_no', [20240101, 20240102, 20240103]],
  ])('are not inferred for the numbers of %s', async (name, values) => {
    expect(await getStatistic(name, values, 'max')).toContain(` is ${values.at(-1)},`);
  });
});

it.each([
  ['zip', ['10001', '10002', '10001-1234'], "zip <> '10001'", 2],
  ['zip', ['02134', '2134', '02134'], 'zip = 02134', 2],
  ['id', ['12E3', '12000', '13'], "id = '12000'", 1],
  ['id', ['12345678901234567891', '12345678901234567892'], 'id = 12345678901234567891', 1],
  ['section', ['1.1', '1.10', '1.2'], "section = '1.10'", 1],
  ['ref', ['1', '2', '3', '4A', '5B'], "ref NOT IN ('1', '2')", 3],
  ['month', [4, 5, 6], 'month > 05', 1],
  ['amount', ['($1,200.00)', '$(50.25)', '$300'], 'amount < 0', 2],
  ['amount', ['1,200.50-', '\u20134', '3'], 'amount < 0', 2],
  ['tags', [{ access: 'wifi' }, ['wifi'], {}], "tags LIKE '%wifi%'", 2],
])('%s with the values %j where %s finds %i', async (name, values, where, count) => {
  expect(await query(name, values, where)).toMatchObject({ count, codes: [] });
});

it('reports a minimum and maximum unrounded', async () => {
  expect(await getStatistic('v', [43.7312, 1], 'max')).toContain(' is 43.7312,');
});
