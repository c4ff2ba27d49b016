import { createMemoryMap, mapOf } from 'assistant-shell';
import { expect, it } from 'vitest';
import { town } from '../../helpers/town.js';

it.each([undefined, null, {}, 'missing-id'])(
  'mapOf(%j) rejects with bad-settings',
  async (reference) => {
    await expect(mapOf(reference)).rejects.toMatchObject({
      code: 'bad-settings',
      message: expect.stringMatching(/referenceElement|reference-element/),
    });
  },
);

it('resolves a map, a promise of it and an object that exposes it to one adapter', async () => {
  const map = await createMemoryMap(town);
  for (const reference of [map, Promise.resolve(map), { map }])
    expect(await mapOf(reference)).toBe(map);
});

it('retries a map that failed to load', async () => {
  const map = await createMemoryMap(town);
  const { view } = map;
  const error = new Error('Not ready');
  map.view = () => {
    throw error;
  };
  await expect(mapOf(map)).rejects.toBe(error);
  map.view = view;
  expect(await mapOf(map)).toBe(map);
});
