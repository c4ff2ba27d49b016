import { expect, it, vi } from 'vitest';
import { extendLayers } from '../../helpers/catalog.js';
import { createMapChat } from '../../helpers/map-chat.js';
import { town } from '../../helpers/town.js';

/** A chat whose layer `places` is a service with the members in `overrides`. */
async function createServiceChat(overrides) {
  const chat = await createMapChat();
  const service = {
    geometryType: 'point',
    fields: () => [
      { name: 'name', type: 'string' },
      { name: 'seats', type: 'number' },
    ],
    ...overrides,
  };
  extendLayers(chat.map, ({ id }) => (id === 'places' ? service : {}));
  return chat;
}

it("lists an area's ids once when the service cannot compute the statistic", async () => {
  const idsIn = vi.fn(async () => [1, 2]);
  const chat = await createServiceChat({
    idsIn,
    statistic: async () => undefined,
    features: ({ ids }) => ({ features: ids.map((id) => town.places.features[id]) }),
  });
  const args = { layerId: 'places', within: 'zones', statisticType: 'median', fieldName: 'seats' };
  expect(await chat.call('getStatistics', args)).toContain('is 115, over 2');
  expect(idsIn).toHaveBeenCalledOnce();
});

it.each([
  ['queryFeatures', { within: 'zones' }],
  ['getStatistics', { statisticType: 'median', fieldName: 'seats' }],
  ['getTopFeatures', { orderByFields: ['seats'] }],
  ['setFeatureFilter', { within: 'zones' }],
  ['listLayerFields', {}],
])('%s warns when a service returns only part of its features', async (toolName, args) => {
  const chat = await createServiceChat({
    features: () => ({ features: town.places.features, note: 'This covers only the first 6.' }),
  });
  await chat.call(toolName, { layerId: 'places', ...args });
  expect(chat.getLastCall().warnings).toMatchObject([
    { code: 'layer-incomplete', values: { name: 'places' } },
  ]);
});
