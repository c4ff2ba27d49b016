import { afterEach, describe, expect, it, vi } from 'vitest';
import { toPredicate } from '../../../src/maps/where/evaluate.js';
import { canPushDown } from '../../../src/maps/where/syntax.js';
import { createRowsChat, extendLayers, runOnRows, toColumn } from '../../helpers/catalog.js';

const query = (values, where, field) =>
  runOnRows(toColumn('v', values), 'queryFeatures', { where }, field && { fields: { v: field } });

const getStatistic = (values, statisticType, name = 'v') =>
  runOnRows(toColumn(name, values), 'getStatistics', { statisticType, fieldName: name });

afterEach(() => vi.useRealTimers());

describe('numbers stored as text', () => {
  it.each([
    [['950', '1,200', '35,000', '12'], 'v > 1000', 2],
    [['9', '80', '700', '6000'], "v > '100'", 2],
    [['1.200,50', '950,5', '35.000'], 'v > 1000', 2],
    [['1,200', '1,2', '3'], 'v = 1.2', 2],
    [['1 200', '35\u202f000', "1'200.5", '12,34,567', '9'], 'v > 1000', 4],
    [['$1,200.50', '$950', '-$3,000.00'], 'v > 1000', 1],
    [['12,50 €', '1.300,00 €'], 'v > 1000', 1],
    [['2 km', '500 m', '30 m', '100 ft'], "v > '0.4 km'", 2],
    [['٢٥', '１２', '\u22123'], 'v > 10', 2],
    [[5, '', '  ', null, '7'], 'v IS NULL', 3],
    [['950', '1,200', '12'], "v IN ('1,200', 12)", 2],
    [['950', '1,200', '12'], 'v * 2 > 2000', 1],
    [['007', '7', '70'], "v = '7'", 1],
    [['02134', '10001'], "v LIKE '0%'", 1],
    [['12345678901234567891', '12345678901234567892'], "v = '12345678901234567891'", 1],
  ])('%j where %s finds %i with no warning', async (values, where, count) => {
    expect(await query(values, where)).toMatchObject({ count, codes: [] });
  });

  it('rank and aggregate by value', async () => {
    const values = ['950', '1,200', '35,000', '12'];
    const args = { orderByFields: ['pop DESC'], topCount: 1 };
    expect((await runOnRows(toColumn('pop', values), 'getTopFeatures', args)).result).toContain(
      '35000',
    );
    expect((await getStatistic(values, 'sum')).result).toContain(' is 37162,');
  });

  it.each([
    [['12', '30 m', '45 m'], 'v > 20', 2, 'unit-assumed'],
    [['1,250', '2,375'], 'v > 2000', 1, 'decimal-separator-assumed'],
    [['30 m', '45 m', '50 kg'], 'v > 20', 2, 'values-not-numeric'],
    [['low', 'high', 'tall', '30'], 'v > 20', 1, 'values-not-numeric'],
  ])('%j where %s finds %i, with the warning %s', async (values, where, count, code) => {
    expect(await query(values, where)).toMatchObject({ count, codes: [code] });
  });

  it('every tool counts the values that are not numbers in a warning', async () => {
    const chat = await createRowsChat(toColumn('v', ['12', '30', '45', 'tall', 'n/a', '']));
    for (const [name, args] of [
      ['queryFeatures', { where: 'v > 20' }],
      ['setFeatureFilter', { where: 'NOT v > 20' }],
      ['getStatistics', { statisticType: 'avg', fieldName: 'v' }],
      ['getTopFeatures', { orderByFields: ['v'] }],
    ])
      expect((await chat.run(name, args)).warnings).toMatchObject([
        { code: 'values-not-numeric', values: { count: 2, field: 'v' } },
      ]);
  });

  it('a sparse field that fills its gaps with a word still ranks by value', async () => {
    const rows = toColumn('v', ['950', '1,200', 'pending', 'pending', 'pending']);
    const call = await runOnRows(rows, 'getTopFeatures', { orderByFields: ['v'], topCount: 1 });
    expect(call.result).toContain('v: 1200');
    expect(call.warnings).toMatchObject([{ code: 'values-not-numeric', values: { count: 3 } }]);
  });

  it('a value that is not a number can still be found', async () => {
    expect((await query(['12', '14', '16A'], "v = '16a'")).count).toBe(1);
  });

  it('two possible decimal separators are an error until the app sets one', async () => {
    const values = ['950', '1.200', '35.000'];
    expect(await query(values, 'v > 1000')).toMatchObject({
      status: 'failed',
      result: expect.stringContaining('decimalSeparator'),
    });
    expect((await query(values, 'v > 1000', { decimalSeparator: ',' })).count).toBe(2);
  });
});

describe('dates', () => {
  const spellings = [
    [['2023/06/01', '2024/03/05', '2024/11/20']],
    [['2023-06-01', '2024-03-05', '2024-11-20']],
    [['2023-06-01 10:00:00+00', '2024-03-05 10:00:00+00', '2024-11-20 10:00:00+00']],
    [['20230601', '20240305', '20241120']],
    [[20230601, 20240305, 20241120]],
    [['06/01/2023', '03/05/2024', '11/20/2024']],
    [['6/1/23 9:00 AM', '3/5/24 12:30 PM', '11/20/24 11:15 PM']],
    [['01.06.2023', '05.03.2024', '20.11.2024']],
    [['1 juin 2023', 'March 5th, 2024', 'Wed, 20 Nov 2024 10:00:00 GMT']],
    [['2023年6月1日', '2024年3月5日', '2024年11月20日']],
    [[1685577600, 1709596800, 1732060800]],
    [[1685577600000, 1709596800000, 1732060800000]],
    [[new Date('2023-06-01'), 20240305, '11/20/2024']],
  ];

  it.each(spellings)('%j compare, rank and aggregate chronologically', async (values) => {
    const chat = await createRowsChat(toColumn('day', values));
    const where = "day >= DATE '2024-01-01'";
    expect(await chat.run('queryFeatures', { where })).toMatchObject({ count: 2, codes: [] });
    const max = await chat.run('getStatistics', { statisticType: 'max', fieldName: 'day' });
    expect(max.result).toContain(' is 2024-11-20');
    const top = await chat.run('getTopFeatures', { orderByFields: ['day DESC'], topCount: 1 });
    expect(top.result).toContain('day: 2024-11-20');
  });

  it('a number field is read as dates when it is compared with one', async () => {
    expect((await query([1685577600, 1709596800], "v >= DATE '2024-01-01'")).count).toBe(1);
    expect((await query([2, 3], "v >= DATE '2024-01-01'")).status).toBe('failed');
  });

  it('an ambiguous day and month are an error until the app sets dateOrder', async () => {
    const values = ['03/05/2024', '04/01/2024'];
    const where = "v >= DATE '2024-05-01'";
    expect(await query(values, where)).toMatchObject({
      status: 'failed',
      result: expect.stringMatching(/day-first.*month-first/),
    });
    expect((await getStatistic(values, 'max')).status).toBe('failed');
    expect((await query(values, where, { dateOrder: 'day-first' })).count).toBe(1);
    expect((await query(['2024-03-05'], "v > '03/05/2024'")).status).toBe('failed');
  });

  it('values that are not dates are counted in a warning', async () => {
    const values = ['2024-03-05', '2024-04-01', '2024-05-01', '2024-02-30'];
    expect(await query(values, "v > DATE '2024-01-01'")).toMatchObject({
      count: 3,
      warnings: [{ code: 'values-not-dates', values: { count: 1 } }],
    });
  });

  it.each([
    ["v BETWEEN DATE '2024-07-01' AND DATE '2024-07-31'", 2],
    ["v = DATE '2024-07-31'", 1],
    ["v = '2024-07-31'", 1],
    ["v IN (DATE '2024-07-31', DATE '2024-08-01')", 2],
    ["v <> DATE '2024-07-31'", 2],
    ["v > DATE '2024-07-31'", 1],
    ["DATE '2024-07-31' >= v", 2],
    ["v <= TIMESTAMP '2024-07-31 00:00:00'", 1],
    ["v = '2024-07'", 2],
    ['EXTRACT(YEAR FROM v) = 2024;', 3],
    ['MONTH(v) IN (7)', 2],
    ["v >= DATE '2024-08-31' - INTERVAL '1' MONTH", 2],
    ["v < DATE '2023-08-01' + INTERVAL '1 year'", 2],
    [
      "v >= DATE_TRUNC('month', CURRENT_DATE) - INTERVAL 1 MONTH AND v < DATE_TRUNC('month', NOW())",
      2,
    ],
    ['v >= CURRENT_DATE - 20', 2],
  ])('%s finds %i of 1 July, noon on 31 July and 1 August', async (where, count) => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2024-08-15T12:00:00Z') });
    const values = ['2024-07-01T00:00:00Z', '2024-07-31T12:00:00Z', '2024-08-01T00:00:00Z'];
    expect((await query(values, where)).count).toBe(count);
  });

  it("literals and displayed values use the field's time zone, across a clock change", async () => {
    const values = ['2024-03-30T23:00:00Z', '2024-03-31T21:59:00Z', '2024-03-31T22:00:00Z'];
    const call = await query(values, "v = DATE '2024-03-31'", { timeZone: 'Europe/Berlin' });
    expect(call.count).toBe(2);
    expect(call.result).toContain('v: 2024-03-31 23:59:00');
  });

  it.each([
    ['year', String],
    ['YEAR(built)', String],
    ["DATE_TRUNC('month', built)", (year) => `${year}-06`],
    ['built', (year) => `${year}-06-01`],
  ])('groupBy %s lists every period in chronological order', async (groupBy, getLabel) => {
    const years = Array.from({ length: 30 }, (_, index) => 1990 + index);
    const rows = [...years, 2005, 2005]
      .reverse()
      .map((year, index) => ({ year, built: `${year}-06-01T0${index % 9}:00:00Z` }));
    const chat = await createRowsChat(rows);
    await chat.run('getStatistics', { statisticType: 'count', groupBy });
    expect(chat.block('chart').points).toEqual(
      years.map((year) => ({ label: getLabel(year), value: year === 2005 ? 3 : 1 })),
    );
  });
});

describe('text', () => {
  it('a long IN list matches in any letter case', async () => {
    const values = Array.from({ length: 40 }, (_, index) => `Kind ${index}`);
    const list = values.map((value) => `'${value.toUpperCase()}'`).join(', ');
    expect((await query(values, `v IN (${list})`)).count).toBe(40);
  });

  it.each([
    [['Cafe', 'cafe', 'CAFE', 'Café ', 'bar'], "v = 'cafe'", 4],
    [['Cafe', 'cafe', 'CAFE', 'bar'], "v <> 'cafe'", 1],
    [['Łódź', 'Straße'], "v IN ('lodz', 'STRASSE')", 2],
    [['a', '', ' ', null], 'v IS NULL', 3],
    [['yes', 'no', 'Yes'], 'v = TRUE', 2],
    [[true, 'false', 'TRUE'], 'v', 2],
  ])('%j where %s finds %i', async (values, where, count) => {
    expect(await query(values, where)).toMatchObject({ count, codes: [] });
  });

  it.each([
    ['William', 'Williams'],
    ['Williams', 'william'],
    ['Wood', 'Woods'],
  ])('%s does not match %s, and is offered as the nearest value', async (stored, literal) => {
    expect(await query([stored], `v = '${literal}'`)).toMatchObject({
      count: 0,
      codes: ['value-not-found'],
      result: expect.stringContaining(`Nearest real values: ${stored}.`),
    });
  });

  it('spellings that are equal in a filter form one group', async () => {
    const chat = await createRowsChat(toColumn('v', ['Cafe', 'cafe', 'CAFÉ', 'bar']));
    await chat.run('getStatistics', { statisticType: 'count', groupBy: 'v' });
    expect(chat.block('chart').points).toEqual([
      { label: 'Cafe', value: 3 },
      { label: 'bar', value: 1 },
    ]);
  });

  it('a field that is used in place of a missing one is reported', async () => {
    expect(await query(['cafe', 'bar'], "type = 'cafe'")).toMatchObject({
      count: 1,
      codes: ['field-substituted'],
    });
  });
});

describe('the schema', () => {
  it('follows edits that the app makes in place', async () => {
    const rows = toColumn('v', ['1', '2']);
    const chat = await createRowsChat(rows);
    const count = async (where) => (await chat.run('queryFeatures', { where })).count;
    expect(await count('v > 1')).toBe(1);
    rows[0].v = '1,5';
    expect(await count('v > 1')).toBe(2);
    Object.assign(rows[0], { v: 'Oak', added: 1 });
    rows[1].v = 'elm';
    expect(await count("v = 'oak' AND added = 1")).toBe(1);
  });

  it('follows the revision of a layer that has one', async () => {
    const rows = toColumn('v', ['a']);
    const chat = await createRowsChat(rows);
    let revision = 1;
    extendLayers(chat.map, () => ({ revision }));
    await chat.run('queryFeatures', { where: "v = 'A'" });
    [rows[0].v, revision] = ['b', 2];
    expect((await chat.run('queryFeatures', { where: "v = 'B'" })).count).toBe(1);
  });

  it("is inferred for a service's text field, which the service is not asked to compare", async () => {
    const rows = ['950', '1,200', '35,000', '12'].map((pop, zone) => ({ pop, zone }));
    const chat = await createRowsChat(rows);
    const pushed = [];
    extendLayers(chat.map, (layer) => ({
      fields: () => [
        { name: 'pop', type: 'string' },
        { name: 'zone', type: 'number' },
      ],
      features({ where, limit }) {
        pushed.push(where);
        const features = layer.features().features.filter((f) => toPredicate(where)(f.properties));
        return { features: features.slice(0, limit), total: features.length };
      },
    }));
    expect((await chat.run('queryFeatures', { where: 'pop > 1000 AND zone < 2' })).count).toBe(1);
    expect(pushed.every(canPushDown)).toBe(true);
    expect(pushed.at(-1)).toMatchObject({ left: { name: 'zone' } });
    const top = await chat.run('getTopFeatures', { orderByFields: ['pop'], topCount: 1 });
    expect(top.result).toContain('35');
  });

  it('labels a code by the subtype of its feature', async () => {
    const rows = [
      { part: 1, material: 1 },
      { part: 2, material: 1 },
      { part: 2, material: 1 },
      { part: 2, material: null },
    ];
    const domains = ['Cast iron', 'Lead'].map((name, index) => ({
      subtype: index + 1,
      codes: [{ code: 1, name }],
    }));
    const chat = await createRowsChat(rows);
    extendLayers(chat.map, () => ({
      fields: () => [
        { name: 'part', type: 'number' },
        { name: 'material', type: 'number', subtypes: { field: 'part', domains } },
      ],
    }));
    expect((await chat.run('queryFeatures', { where: "material = 'lead'" })).count).toBe(2);
    expect((await chat.run('queryFeatures', { where: "material <> 'Cast iron'" })).count).toBe(2);
    const groups = await chat.run('getStatistics', { statisticType: 'count', groupBy: 'material' });
    expect(groups.result).toContain('Lead 2; Cast iron 1');
  });
});

describe('results', () => {
  const createWideRow = (width) =>
    Object.fromEntries(Array.from({ length: width }, (_, index) => [`field_${index}`, index]));

  it.each([16, 300])('outFields * returns all %i fields', async (width) => {
    const { result } = await runOnRows([createWideRow(width)], 'queryFeatures', {
      outFields: ['*'],
    });
    expect(result.match(/field_\d+/g)).toHaveLength(width);
  });

  it.each([
    ['listLayerFields', [createWideRow(900)], /field_\d+/g, 900],
    ['queryFeatures', Array.from({ length: 35 }, (_, at) => ({ name: `Row${at}` })), /Row\d+/g, 35],
  ])('%s reaches everything through offset', async (name, rows, pattern, total) => {
    const chat = await createRowsChat(rows);
    const seen = [];
    for (let offset = 0; offset !== undefined;) {
      const { result } = await chat.run(name, { offset });
      seen.push(...result.match(pattern));
      offset = /offset (\d+)/.exec(result)?.[1];
    }
    expect([seen.length, new Set(seen).size]).toEqual([total, total]);
  });

  it.each([
    [
      (cost, index) => ({ cost, permit_no: `P-${index}` }),
      'permit_no: P-1 (cost: 896); permit_no: P-0',
    ],
    [(cost) => ({ cost }), '#2 (cost: 896); #1'],
  ])('a row with no name is identified: case %#', async (createRow, expected) => {
    const call = await runOnRows([895, 896].map(createRow), 'getTopFeatures', {
      orderByFields: ['cost'],
    });
    expect(call.result).toContain(expected);
  });

  it('a top list reports a tie at its end', async () => {
    const args = { orderByFields: ['v'], topCount: 1 };
    const call = await runOnRows(toColumn('v', [5, 5, 1]), 'getTopFeatures', args);
    expect(call.codes).toEqual(['ties-omitted']);
  });

  it('the conditions of targetLayer and query both apply', async () => {
    const args = { targetLayer: { where: 'v > 1' }, query: { where: 'v < 3' } };
    expect((await runOnRows(toColumn('v', [1, 2, 3]), 'queryFeatures', args)).count).toBe(1);
  });
});
