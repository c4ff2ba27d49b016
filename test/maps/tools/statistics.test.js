import { describe, expect, it } from 'vitest';
import { createMapChat } from '../../helpers/map-chat.js';

describe('getStatistics', () => {
  it.each(
    Object.entries({
      count: 5,
      nullcount: 1,
      sum: 264,
      Average: 52.8,
      min: 4,
      max: 200,
      median: 20,
      variance: 6869.2,
      stddev: 82.88,
    }),
  )('%s is %d', async (statisticType, value) => {
    expect(
      await (
        await createMapChat()
      ).call('getStatistics', { layerId: 'places', fieldName: 'seats', statisticType }),
    ).toContain(` is ${value},`);
  });

  it('counts the values of a text field', async () => {
    const chat = await createMapChat();
    const args = { layerId: 'places', statisticType: 'count', fieldName: 'kind' };
    expect(await chat.call('getStatistics', args)).toBe('The count of kind is 6, over 6 places.');
  });

  it('shows groups as a chart', async () => {
    const chat = await createMapChat();
    await chat.call('getStatistics', {
      layerId: 'places',
      statisticType: 'count',
      groupBy: 'kind',
    });
    expect(chat.block('chart').points).toEqual([
      { label: 'cafe', value: 4 },
      { label: 'hall', value: 1 },
      { label: 'inn', value: 1 },
    ]);
  });

  it('rejects the sum of a text field, and lists the number fields', async () => {
    expect(
      await (
        await createMapChat()
      ).call('getStatistics', { layerId: 'places', statisticType: 'sum', fieldName: 'kind' }),
    ).toContain('Number fields: seats.');
  });
});
