import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compileLikePattern, toPredicate } from '../../../src/maps/where/evaluate.js';
import { parseWhere } from '../../../src/maps/where/parse.js';
import { toSql } from '../../../src/maps/where/to-sql.js';
import { createMapChat } from '../../helpers/map-chat.js';
import { collection, point } from '../../helpers/town.js';

const rows = [
  {
    name: 'a',
    size: 1,
    kind: 'fire_station',
    day: '2024-01-31',
    open: true,
    limit: '30',
    'land use': '50%',
    grade: 'A+',
  },
  {
    name: 'b',
    size: 2,
    kind: 'Park',
    day: '2024-02-01T10:00:00+01:00',
    open: false,
    limit: '100',
    'land use': '50 x',
  },
  { name: 'c', size: null, kind: "it's" },
];
const layers = { rows: collection(rows.map((row) => point(0, 0, row))) };

async function runQuery(where) {
  const chat = await createMapChat(layers);
  const result = await chat.call('queryFeatures', { layerId: 'rows', where });
  return {
    result,
    names:
      chat
        .block('feature-list')
        ?.features.map(({ label }) => label)
        .join('') ?? '',
  };
}

describe('a where clause', () => {
  it.each([
    ['1=1', 'abc'],
    ['size <> 1', 'b'],
    ['NOT size = 1', 'b'],
    ['size IS NULL', 'c'],
    ['size is not null', 'ab'],
    ['size NOT IN (1)', 'b'],
    ['size NOT IN (1, NULL)', ''],
    ['size IN (1, NULL)', 'a'],
    ["NOT (size > 5 AND name = 'a')", 'abc'],
    ["size = 1 OR size = 2 AND name = 'c'", 'a'],
    ['size NOT BETWEEN 2 AND 3', 'a'],
    ['(size + 1) * 2 - -1 = 7', 'b'],
    ['1 / (size - 1) > 0', 'b'],
    ["kind = 'it''s'", 'c'],
    ["kind LIKE '_ark'", 'b'],
    ["kind NOT LIKE '%s%'", 'b'],
    ["kind ILIKE 'FIRE%'", 'a'],
    ["LOWER(kind) = 'park'", 'b'],
    [`"land use" LIKE '50!%' ESCAPE '!'`, 'a'],
    ["day >= DATE '2024-02-01'", 'b'],
    ["day = TIMESTAMP '2024-02-01 09:00:00'", 'b'],
    ["day < DATE '2024-02-08' - INTERVAL '7' DAY", 'a'],
    ['open', 'a'],
    ["open = 'no'", 'b'],
    ['limit > 50', 'b'],
    ["SIZE == '2'", 'b'],
    ['kind = "park"', 'b'],
    ["kind IN ('Fire Station', 'Park')", 'ab'],
    ["kind != 'park'", 'ac'],
    ["name = 'park'", ''],
    ["type = 'park'", 'b'],
    ["kind LIKE '%park%'", 'b'],
    ["grade = 'A-'", ''],
  ])('%s matches the rows "%s"', async (where, names) => {
    expect(await runQuery(where)).toEqual({ names, result: expect.stringMatching(/^Found/) });
  });

  it.each([
    ['sise > 1', 'No field "sise". Fields: name, size, kind'],
    ["kind = 'parc'", "No kind is 'parc'. Nearest real values: Park"],
    ["size = 'big'", 'size contains numbers'],
    ['size = NULL', 'IS NULL'],
    ["day > DATE '2024-02-30'", 'Write a date as'],
    ["name = 'a", 'text in quotes'],
    ['size = 1; DROP TABLE rows', 'found ;'],
    ['size = 1 --1', 'found --'],
    ['size IN (SELECT 1)', 'found SELECT'],
    ['alert(1) = 1', 'found alert'],
    ['constructor IS NOT NULL', 'No field'],
    [`${'('.repeat(41)}size = 1${')'.repeat(41)}`, 'nested more than 40'],
    [`size = 1${'+1'.repeat(4000)}`, 'nested more than 40'],
    [' '.repeat(10_000) + 'a', 'longer than 10000'],
  ])('invalid clause %# gives a result that names the cause', async (where, cause) => {
    expect((await runQuery(where)).result).toContain(cause);
  });
});

describe('the parser', () => {
  const options = { seed: 7, numRuns: 400 };
  const field = fc.constantFrom('a', 'b', '"c d"');
  const quoted = fc
    .string({ unit: fc.constantFrom(...'a\'%_ "-;\\é') })
    .map((text) => `'${text.replaceAll("'", "''")}'`);
  const value = fc.oneof(
    fc.integer({ min: -2, max: 2 }),
    quoted,
    field,
    fc.constantFrom('NULL', "DATE '2020-01-02'", 'a * -2', 'UPPER(b)'),
  );
  const joinTokens = (...parts) =>
    fc
      .tuple(...parts.map((part) => (Array.isArray(part) ? fc.constantFrom(...part) : part)))
      .map((words) => words.join(' '));
  const { clause } = fc.letrec((tie) => ({
    clause: fc.oneof(
      { maxDepth: 4 },
      joinTokens(field, ['=', '<>', '<', '>='], value),
      joinTokens(field, ['IN (', 'NOT IN ('], value, [','], value, [')']),
      joinTokens(field, ['LIKE', 'NOT LIKE'], quoted),
      joinTokens(field, ['IS NULL', 'IS NOT NULL']),
      joinTokens(field, ['BETWEEN'], value, ['AND'], value),
      joinTokens(['NOT (', '('], tie('clause'), [')']),
      joinTokens(tie('clause'), ['AND', 'OR'], tie('clause')),
    ),
  }));
  const cell = fc.constantFrom(null, 0, 1, 'a', "'", '2020-01-02');
  const row = fc.record({ a: cell, b: cell, 'c d': cell });

  it('round-trips a clause through toSql', () => {
    fc.assert(
      fc.property(
        clause,
        (text) => void expect(parseWhere(toSql(parseWhere(text)))).toEqual(parseWhere(text)),
      ),
      options,
    );
  });

  it('obeys De Morgan with unknown values', () => {
    const matchesRow = (text, values) => toPredicate(parseWhere(text))(values);
    fc.assert(
      fc.property(
        clause,
        clause,
        row,
        (p, q, values) =>
          matchesRow(`NOT ((${p}) AND (${q}))`, values) ===
          matchesRow(`NOT (${p}) OR NOT (${q})`, values),
      ),
      options,
    );
  });

  it('either parses a corrupted clause or throws bad-arguments', () => {
    fc.assert(
      fc.property(clause, fc.nat(60), fc.string({ maxLength: 3 }), (text, index, noise) => {
        try {
          toPredicate(parseWhere(text.slice(0, index) + noise + text.slice(index + 1)))({});
        } catch (error) {
          expect(error.code).toBe('bad-arguments');
        }
      }),
      options,
    );
  });

  it('matches LIKE as a regular expression would', () => {
    const createStringArbitrary = (...letters) =>
      fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
    const toRegExp = (pattern) =>
      new RegExp(`^${pattern.replaceAll('%', '.*').replaceAll('_', '.')}$`, 'u');
    fc.assert(
      fc.property(
        createStringArbitrary('a', '😀', '%', '_'),
        createStringArbitrary('a', '😀'),
        (pattern, text) => compileLikePattern(pattern)(text) === toRegExp(pattern).test(text),
      ),
      options,
    );
  });
});

describe('text in a where clause', () => {
  const names = ['Cafe de Paris', 'Café Llorca', 'Le cafe', 'Bar'];
  const bars = collection(names.map((name) => point(0, 0, { name })));

  it.each([
    ["name LIKE '%cafe%'", 3],
    ["name LIKE '%Café%'", 3],
    ["LOWER(name) LIKE '%CAFE%'", 3],
    ["name NOT LIKE '%cafe%'", 1],
    ["UPPER(name) = 'bar'", 1],
    ["'bar' = name", 1],
  ])('%s finds %i', async (where, count) => {
    const chat = await createMapChat({ bars });
    expect(await chat.call('queryFeatures', { layerId: 'bars', where })).toContain(
      `Found ${count} `,
    );
  });

  it('matches in any letter case when the layer cannot list its values', async () => {
    const chat = await createMapChat({ bars });
    const [layer] = chat.map.layers();
    chat.map.layers = () => [{ ...layer, values: async () => undefined }];
    expect(
      await chat.call('queryFeatures', { layerId: 'bars', where: "name = 'le CAFE'" }),
    ).toContain('Found 1 ');
  });
});
