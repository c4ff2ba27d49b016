import { describe, expect, it } from 'vitest';
import { createMapChat } from '../../helpers/map-chat.js';
import { town } from '../../helpers/town.js';

/** The memory map's viewport is 768 pixels square, and its world is 256 pixels wide at zoom 0. */
const getZoomForWidth = (degrees) => Math.log2((360 * 3) / degrees);
const getLatitudeScale = (latitude) => Math.cos((latitude * Math.PI) / 180);
const getZoomForHeight = (degrees, latitude) =>
  getZoomForWidth(degrees / getLatitudeScale(latitude));
/** Web Mercator has the scale 1:591,658,711 at zoom 0 on the equator, at 96 dpi. */
const getZoomForScale = (scale, latitude) =>
  Math.log2((591_658_711 * getLatitudeScale(latitude)) / scale);

/** The map starts on the bounds of all layers, [9.98, 49.99, 10.023, 50.013], with no margin. */
const homeCenter = [10.0015, 50.0015];
const homeZoom = getZoomForWidth(0.043);
/** A single point is framed by a box of 0.003 degrees. */
const pointZoom = getZoomForHeight(0.003, 50.01);

function expectView(map, center, zoom) {
  expect(map.view()).toMatchObject({
    center: center.map((degrees) => expect.closeTo(degrees, 6)),
    zoom: expect.closeTo(zoom, 3),
  });
}

describe('navigation', () => {
  it('goToAddress shares the place as a resource and as shared state', async () => {
    const chat = await createMapChat();
    await chat.call('goToAddress', { address: 'west cafe' });
    expect(chat.assistant.conversation).toMatchObject({
      sharedResources: [
        { kind: 'point', description: 'West Café', payload: { x: 9.98, y: 49.995 } },
      ],
      sharedState: { lastResolvedLocation: { value: { location: { x: 9.98, y: 49.995 } } } },
    });
  });

  it("goToAddress tries the app's geocoder first, and then the map's features", async () => {
    const geocode = (text) =>
      text === 'Ring' ? [{ name: 'Ring Road', longitude: 3, latitude: 4 }] : [];
    const chat = await createMapChat(town, { geocode });
    expect(await chat.call('goToAddress', { address: 'Ring' })).toBe(
      'The map now shows Ring Road, at longitude 3, latitude 4.',
    );
    expect(await chat.call('goToAddress', { address: 'Far Inn' })).toBe(
      'The map now shows Far Inn, at longitude 10.02, latitude 50.01.',
    );
  });

  // Bounds are framed with a margin of 10% on each side.
  it.each([
    ['goToAddress', { address: 'Far Inn' }, [10.02, 50.01], pointZoom],
    ['goToLayer', { layerId: 'zones' }, [10.0065, 50.0015], getZoomForHeight(0.023 * 1.2, 50.0015)],
    ['goToFeatures', { layerId: 'places', where: "kind = 'inn'" }, [10.02, 50.01], pointZoom],
    [
      'goToFeatures',
      { layerId: 'places', where: "kind = 'cafe'" },
      [9.993, 49.997],
      getZoomForWidth(0.026 * 1.2),
    ],
    ['goToViewpoint', { longitude: 1, latitude: 2 }, [1, 2], homeZoom],
    ['goToViewpoint', { longitude: 1, latitude: 2, zoom: 7 }, [1, 2], 7],
    [
      'goToViewpoint',
      { center: { longitude: '1', latitude: 2 }, scale: 5000 },
      [1, 2],
      getZoomForScale(5000, 2),
    ],
    ['goToZoom', { zoom: 3 }, homeCenter, 3],
    ['goToZoom', { by: -2 }, homeCenter, homeZoom - 2],
    ['goToZoom', { by: -99 }, homeCenter, 0],
    ['goToScale', { scale: 1000 }, homeCenter, getZoomForScale(1000, homeCenter[1])],
    ['goToFullExtent', {}, homeCenter, getZoomForWidth(0.043 * 1.2)],
  ])(
    '%s %j moves to the expected view, and Undo restores the previous one',
    async (name, args, center, zoom) => {
      const chat = await createMapChat();
      await chat.call(name, args);
      expectView(chat.map, center, zoom);
      await chat.undo();
      expectView(chat.map, homeCenter, homeZoom);
    },
  );

  it.each(['goToHomeExtent', 'resetMap'])('%s returns to the initial view', async (name) => {
    const chat = await createMapChat();
    await chat.call('goToViewpoint', { longitude: 1, latitude: 2, zoom: 7 });
    await chat.call(name, {});
    expectView(chat.map, homeCenter, homeZoom);
  });

  it('goToBookmark moves to the viewpoint of the bookmark', async () => {
    const chat = await createMapChat();
    chat.map.bookmarks = () => [{ name: 'Harbor', target: { center: [3, 4], zoom: 9 } }];
    await chat.call('goToBookmark', { bookmarkName: 'harbor' });
    expectView(chat.map, [3, 4], 9);
  });

  it('goToFeatures keeps the view if nothing matches', async () => {
    const chat = await createMapChat();
    await chat.call('goToFeatures', { layerId: 'places', where: 'seats > 999' });
    expectView(chat.map, homeCenter, homeZoom);
  });
});
