// Clean values are generated first and then spelled as files spell them. The expected results come
// from the clean values, in plain JavaScript that shares no code with the catalog.
import { createMemoryMap } from 'assistant-shell';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { getProvidedTool } from '../../../src/maps/tools/provided-tools.js';
import { toLayer } from '../../helpers/catalog.js';

const options = { seed: 13, numRuns: 250 };
const dayMs = 86_400_000;
const firstDay = Date.UTC(2023, 11, 20);

const createNumberSpelling = (locale, format) =>
  new Intl.NumberFormat(locale, { maximumFractionDigits: 2, ...format }).format;
const numberSpellings = [
  (number) => number,
  String,
  ...['en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE'].map((locale) =>
    createNumberSpelling(locale),
  ),
  createNumberSpelling('en-US', { style: 'currency', currency: 'USD' }),
  createNumberSpelling('de-DE', { style: 'currency', currency: 'EUR' }),
  createNumberSpelling('en-GB', { style: 'unit', unit: 'meter' }),
];
const dateSpellings = [
  (time) => new Date(time),
  (time) => time,
  (time) => time / 1000,
  (time) => new Date(time).toISOString(),
  (time) => new Date(time).toUTCString(),
  (time) => `${new Date(time + 2 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ')}+02`,
  (time) => new Date(time).toISOString().slice(0, 10).replaceAll('-', ''),
  ...['en-US', 'en-GB', 'de-DE', 'ja-JP'].map(
    (locale) => (time) => new Date(time).toLocaleString(locale, { timeZone: 'UTC' }),
  ),
  ...['en-US', 'fr-FR', 'es-ES'].map(
    (locale) => (time) =>
      new Date(time).toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' }),
  ),
];
const kindSpellings = { cafe: ['cafe', 'Café', 'CAFE '], bar: ['bar', 'Bar'], bars: ['bars'] };

const amounts = fc.oneof(
  fc.integer({ min: -3, max: 3 }),
  fc.integer({ min: -5e6, max: 5e8 }).map((cents) => cents / 100),
);
const days = fc.integer({ min: 0, max: 30 });
const cleanRow = fc.record({
  amount: fc.option(amounts),
  day: fc.option(days),
  hour: fc.integer({ min: 0, max: 23 }),
  kind: fc.option(fc.constantFrom(...Object.keys(kindSpellings))),
  variant: fc.nat(11),
});
/** These rows show the decimal separator and the order of day and month, as a real file does. */
const anchorRows = [1, 2].map((variant) => ({
  amount: 0.5,
  day: 5,
  hour: 1,
  kind: 'bar',
  variant,
}));

const dataset = fc
  .tuple(
    fc.array(cleanRow, { maxLength: 20 }),
    fc.constantFrom(...numberSpellings),
    fc.constantFrom(...dateSpellings),
  )
  .map(([generated, spellNumber, spellDate]) => {
    const rows = [...generated, ...anchorRows];
    const stored = rows.map(({ amount, day, hour, kind, variant }, index) => ({
      index,
      amount: amount === null ? [null, '', 'n/a', undefined][variant % 4] : spellNumber(amount),
      day:
        day === null
          ? [null, ' '][variant % 2]
          : spellDate(firstDay + day * dayMs + hour * 3_600_000),
      kind: kind && kindSpellings[kind][variant % kindSpellings[kind].length],
    }));
    return { rows, stored };
  });

const comparisons = {
  '=': (a, b) => a === b,
  '<>': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};
const operators = fc.constantFrom(...Object.keys(comparisons));
/** Truth values are 0, 0.5 for unknown, and 1, so AND is the minimum and OR the maximum. */
const createComparison =
  (field, toSql) =>
  ([operator, value]) => ({
    sql: `${field} ${operator} ${toSql(value)}`,
    evaluate: (row) =>
      row[field] === null ? 0.5 : Number(comparisons[operator](row[field], value)),
  });
const toDateSql = (day) => `DATE '${new Date(firstDay + day * dayMs).toISOString().slice(0, 10)}'`;

const { clause } = fc.letrec((tie) => ({
  clause: fc.oneof(
    { maxDepth: 3 },
    fc.tuple(operators, amounts).map(createComparison('amount', String)),
    fc.tuple(operators, days).map(createComparison('day', toDateSql)),
    fc
      .tuple(fc.constantFrom('=', '<>'), fc.constantFrom('cafe', 'bar', 'bars'))
      .map(createComparison('kind', (kind) => `'${kind.toUpperCase()}'`)),
    fc.constantFrom('amount', 'day', 'kind').map((field) => ({
      sql: `${field} IS NULL`,
      evaluate: (row) => Number(row[field] === null),
    })),
    tie('clause').map(({ sql, evaluate }) => ({
      sql: `NOT (${sql})`,
      evaluate: (row) => 1 - evaluate(row),
    })),
    fc.tuple(tie('clause'), fc.constantFrom('AND', 'OR'), tie('clause')).map(([a, word, b]) => ({
      sql: `(${a.sql}) ${word} (${b.sql})`,
      evaluate: (row) => Math[word === 'AND' ? 'min' : 'max'](a.evaluate(row), b.evaluate(row)),
    })),
  ),
}));

async function runTool(name, stored, args) {
  const environment = { referenceElement: await createMemoryMap({ rows: toLayer(stored) }) };
  const config = { configurable: { runLink: { environment, emit() {}, onSessionEnd() {} } } };
  return (await getProvidedTool(name).call({ layerId: 'rows', ...args }, config)).artifact;
}

it('where selects the same rows from messy values as from clean ones', () =>
  fc.assert(
    fc.asyncProperty(dataset, clause, async ({ rows, stored }, { sql, evaluate }) => {
      const { value } = await runTool('queryFeatures', stored, { where: sql });
      const expected = [...rows.keys()].filter((index) => evaluate(rows[index]) === 1);
      expect(value.rows.map(({ index }) => index)).toEqual(expected);
    }),
    options,
  ));

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const statistics = {
  count: (numbers) => numbers.length,
  sum,
  avg: (numbers) => sum(numbers) / numbers.length,
  min: (numbers) => Math.min(...numbers),
  max: (numbers) => Math.max(...numbers),
  median(numbers) {
    const sorted = numbers.toSorted((a, b) => a - b);
    while (sorted.length > 2) sorted.splice(0, sorted.length, ...sorted.slice(1, -1));
    return sum(sorted) / sorted.length;
  },
  // The mean squared difference over all pairs is twice the sample variance.
  stddev: (numbers) =>
    Math.sqrt(
      sum(numbers.flatMap((a) => numbers.map((b) => (a - b) ** 2))) /
        (2 * numbers.length * (numbers.length - 1)),
    ),
};

it('statistics of messy values equal those of clean ones, and count the unconverted values', () =>
  fc.assert(
    fc.asyncProperty(
      dataset,
      fc.constantFrom(...Object.keys(statistics)),
      async ({ rows, stored }, statisticType) => {
        const { value, warnings } = await runTool('getStatistics', stored, {
          statisticType,
          fieldName: 'amount',
        });
        const numbers = rows.flatMap(({ amount }) => amount ?? []);
        expect(value).toBeCloseTo(statistics[statisticType](numbers), 4);
        const count = stored.filter(({ amount }) => amount === 'n/a').length;
        expect(warnings).toMatchObject(
          count ? [{ code: 'values-not-numeric', values: { count } }] : [],
        );
      },
    ),
    options,
  ));

it('a top list of messy values has the order of the clean ones', () =>
  fc.assert(
    fc.asyncProperty(dataset, fc.constantFrom('amount', 'day'), async ({ rows, stored }, field) => {
      const { value } = await runTool('getTopFeatures', stored, {
        orderByFields: [`${field} DESC`],
        topCount: 3,
      });
      const expected = rows.flatMap((row) => row[field] ?? []).sort((a, b) => b - a);
      expect(value.map(({ index }) => rows[index][field])).toEqual(expected.slice(0, 3));
    }),
    options,
  ));
