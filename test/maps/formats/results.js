import { readLayers } from 'assistant-shell';
import { expect } from 'vitest';

/** The rows, coordinates and warning codes of `layer`. */
export const summarizeLayer = ({ name, data, warnings }) => ({
  name,
  rows: data.features.map(({ properties }) => properties),
  coordinates: data.features.map(({ geometry }) => geometry?.coordinates ?? null),
  codes: warnings.map(({ code }) => code),
});

export async function readOnlyLayer(file, options) {
  const layers = await readLayers(file, options);
  expect(layers).toHaveLength(1);
  return summarizeLayer(layers[0]);
}

export const getRejection = (promise) =>
  promise.then(
    () => expect.fail('Expected a rejection.'),
    (error) => error,
  );

/** Matches a position to 5 decimal places, which is about a metre. */
export const matchPosition = (position, digits = 5) =>
  position.map((value) => expect.closeTo(value, digits));
