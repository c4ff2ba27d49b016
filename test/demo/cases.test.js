import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { readCaseFile } from '../../src/evals/case-file.js';
import { readCity } from '../../demo/agents.ts';

const { cases } = readCaseFile(
  fileURLToPath(new URL('../../demo/cases/cases.yaml', import.meta.url)),
);

it('the demo has at least 60 cases, and every third is held out', () => {
  expect(cases.length).toBeGreaterThanOrEqual(60);
  expect(cases.map(({ tags }) => tags.includes('held-out'))).toEqual(
    cases.map((_, index) => index % 3 === 2),
  );
});

it.each([
  ['How many pharmacies are there?', 'pharmacy'],
  ["What's the number of dentists on the map?", 'dentist'],
  ['How many banks does the map have?', 'bank'],
  ['¿Cuántos restaurantes hay en total?', 'restaurant'],
  ['Count the cafes', 'cafe'],
  ['How many embassies are on the map?', 'embassy'],
  ['And theatres?', 'theatre'],
])('"%s" expects the count in the data', async (request, kind) => {
  const { amenities } = await readCity();
  const turn = cases.flatMap(({ turns }) => turns).find((turn) => turn.request === request);
  expect(turn.expect.contains).toEqual([
    amenities.features.filter(({ properties }) => properties.amenity === kind).length,
  ]);
});
