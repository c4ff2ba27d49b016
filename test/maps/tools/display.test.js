import { describe, expect, it } from 'vitest';
import { createMapChat } from '../../helpers/map-chat.js';

const getNames = (features) => features.map(({ properties }) => properties.name);

describe('setFeatureFilter', () => {
  it('keeps the current filter if nothing matches', async () => {
    const chat = await createMapChat();
    await chat.call('setFeatureFilter', { layerId: 'places', where: "kind = 'inn'" });
    expect(
      await chat.call('setFeatureFilter', { layerId: 'places', where: "kind = 'zoo'" }),
    ).toContain('The map is unchanged.');
    expect(getNames(chat.map.shown('places'))).toEqual(['Far Inn']);
  });

  it('keeps a newer filter when an older one is undone, and never restores the older one', async () => {
    const chat = await createMapChat();
    await chat.call('setFeatureFilter', { layerId: 'places', where: "kind = 'inn'" });
    const olderReplyId = chat.assistant.messages.at(-1).id;
    await chat.call('setFeatureFilter', { layerId: 'places', where: "kind = 'hall'" });
    await chat.assistant.undo(olderReplyId);
    expect(getNames(chat.map.shown('places'))).toEqual(['North Hall']);
    await chat.undo();
    expect(chat.map.shown('places')).toHaveLength(6);
  });
});
