import { expect, it } from 'vitest';
import { createMapChat } from '../../helpers/map-chat.js';

it.each([
  [{ layer: 'places', query: "kind = 'cafe'" }, 4],
  [{ layerId: ['places'], where: ["kind = 'cafe'"] }, 4],
  [{ layerId: 'places', where: [], within: 'null', meters: '' }, 6],
  [{ layerId: 'places', within: 'Island Café', meters: '431' }, 2],
  [{ targetLayer: { layerId: 'places', useCurrentExtent: 'true' } }, 6],
  [{ layerId: 'places', geometryFilter: { point: { x: 10, y: 50 }, distance: '500' } }, 2],
])('queryFeatures accepts %j and finds %i', async (args, expectedCount) => {
  const chat = await createMapChat();
  await chat.call('queryFeatures', args);
  expect(chat.block('feature-list').total).toBe(expectedCount);
});

it.each(['seats, kind', '["seats", "kind"]'])('accepts the field list %s', async (outFields) => {
  const chat = await createMapChat();
  await chat.call('queryFeatures', { layerId: 'places', where: 'seats = 200', outFields });
  expect(chat.block('feature-list').features).toMatchObject([{ detail: 'seats: 200, kind: hall' }]);
});

it.each(['SUM', 'Total'])('accepts statisticType %s', async (statisticType) => {
  const chat = await createMapChat();
  const result = await chat.call('getStatistics', {
    layerId: 'places',
    field: 'seats',
    statisticType,
  });
  expect(result).toContain('The sum of seats is 264,');
});

it.each([{ meters: '1,200' }, { meters: 'far' }, { within: ['<place>'] }])(
  'rejects %j',
  async (args) => {
    const chat = await createMapChat();
    await chat.call('queryFeatures', { layerId: 'places', within: 'Ring', ...args });
    expect(chat.getLastCall().status).toBe('failed');
  },
);
