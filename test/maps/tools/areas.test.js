import { highlightOnMap } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import 'fake-indexeddb/auto';
import { describe, expect, it, vi } from 'vitest';
import { createMapChat } from '../../helpers/map-chat.js';
import { collection, point, square, town } from '../../helpers/town.js';

const createFeature = (type, coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
const createSquare = (x, y, half, properties) =>
  createFeature('Polygon', [square(x, y, half)], properties);
const createLine = (west, east, properties) =>
  createFeature(
    'LineString',
    [west, east].map((x) => [x, 50]),
    properties,
  );

const getWarnings = (chat) =>
  Object.fromEntries((chat.getLastCall().warnings ?? []).map(({ code, values }) => [code, values]));

/** A grid of 7 by 7 squares around [10, 50]. `oldTown.bounds` covers the inner 25. */
const parcels = collection(
  Array.from({ length: 49 }, (_, index) =>
    createSquare(9.997 + (index % 7) / 1000, 49.997 + Math.floor(index / 7) / 1000, 0.0004),
  ),
);
const labels = point(10, 50, { name: 'Old Town' });
const oldTown = {
  name: 'Old Town',
  longitude: 10,
  latitude: 50,
  bounds: [9.9975, 49.9975, 10.0025, 50.0025],
};

describe('a place without an outline', () => {
  const input = { layerId: 'parcels', within: 'Old Town' };

  it.each([{ parcels }, { parcels, labels }])(
    "is the geocoder's bounding box, with a warning (%#)",
    async (layers) => {
      const chat = await createMapChat(layers, { geocode: () => oldTown });
      expect(await chat.call('queryFeatures', input)).toContain('Found 25 features');
      expect(getWarnings(chat)).toEqual({ 'bounding-box-used': { name: 'Old Town' } });
    },
  );

  it.each([
    ['a label point', { parcels, labels }, undefined],
    ['a geocoded point', { parcels }, () => ({ ...oldTown, bounds: undefined })],
  ])('is an error without a distance when it is %s', async (_, layers, geocode) => {
    const chat = await createMapChat(layers, { geocode });
    await chat.call('goToAddress', { address: 'Old Town' });
    expect(await chat.call('queryFeatures', input)).toMatch(/only a point.*meters/);
    expect(chat.getLastCall().status).toBe('failed');
    expect(await chat.call('queryFeatures', { ...input, meters: 1 })).toContain('Found 1 feature');
  });

  it('warns that a distance is from its center', async () => {
    const chat = await createMapChat({ parcels }, { geocode: () => oldTown });
    expect(await chat.call('queryFeatures', { ...input, meters: 50 })).toContain('Found 3');
    expect(getWarnings(chat)).toHaveProperty('distance-from-center');
  });

  it('is an error for points that happen to lie on a line', async () => {
    const chat = await createMapChat({ ...town, roads: createLine(10, 10.001, { name: 'Lane' }) });
    await chat.call('queryFeatures', { layerId: 'places', within: 'Lane' });
    expect(chat.getLastCall().status).toBe('failed');
  });
});

describe('a name of several separate places', () => {
  const shops = collection([point(10, 50, {}), point(12, 50, {}), point(12, 50.01, {})]);
  const input = { layerId: 'shops', within: 'Springfield' };
  const createTowns = (create) =>
    collection([
      create(10, { name: 'Springfield', state: 'IL' }),
      create(12, { name: 'Springfield', state: 'MA' }),
    ]);
  const towns = createTowns((x, properties) => createSquare(x, 50, 0.1, properties));

  /** Answers each interrupt with the option at `index`, and records the interrupts. */
  function chooseOption({ assistant }, index) {
    const interrupts = [];
    assistant.subscribe(({ type, interrupt }) => {
      if (type !== 'question-asked') return;
      interrupts.push(interrupt);
      setTimeout(() => assistant.answer(interrupt.options.at(index)));
    });
    return interrupts;
  }

  it.each([
    [0, 1],
    [1, 2],
    [2, 3],
  ])('lets the user choose: option %i finds %i', async (index, count) => {
    const chat = await createMapChat({ towns, shops });
    const interrupts = chooseOption(chat, index);
    expect(await chat.call('queryFeatures', input)).toContain(`Found ${count} feature`);
    expect(interrupts).toMatchObject([
      { options: [expect.stringContaining('IL'), expect.stringContaining('MA'), 'All of them'] },
    ]);
  });

  it.each([
    ['lines', { towns: createTowns((x, properties) => createLine(x, x + 0.01, properties)) }],
    ['points', { towns: createTowns((x, properties) => point(x, 50, properties)) }],
    ['polygons of two layers', { towns: towns.features[0], counties: towns.features[1] }],
    [
      'results of the geocoder',
      {},
      () => [10, 12].map((x) => ({ name: `Springfield, ${x}`, longitude: x, latitude: 50 })),
    ],
  ])('also asks about %s', async (_, layers, geocode) => {
    const chat = await createMapChat({ ...layers, shops }, { geocode });
    chooseOption(chat, 1);
    expect(await chat.call('queryFeatures', { ...input, meters: 2000 })).toContain('Found 2');
  });

  it('asks once in a run, and not at all for the name that a result gave', async () => {
    const chat = await createMapChat({ towns, shops });
    const interrupts = chooseOption(chat, 1);
    chat.model.add(
      callsTool('goToAddress', { address: 'Springfield' }),
      callsTool('queryFeatures', input),
      says('Done.'),
    );
    const { runs } = await chat.assistant.send('Go there and count');
    const [, within] = /Found 2 features: shops in (.*)\./.exec(runs[0].steps[1].calls[0].result);
    expect(await chat.call('queryFeatures', { ...input, within })).toContain('Found 2');
    expect(interrupts).toHaveLength(1);
  });

  it('does not ask about the segments of one street, or adjoining pieces of one polygon', async () => {
    const chat = await createMapChat({
      shops,
      roads: collection([0, 2, 1].map((n) => createLine(10 + n, 10.999 + n, { name: 'A1' }))),
      towns: collection([11, 13].map((x) => createSquare(x, 50, 1, { name: 'Springfield' }))),
    });
    expect(await chat.call('queryFeatures', { ...input, within: 'A1', meters: 9 })).toContain(
      'Found 2',
    );
    expect(await chat.call('queryFeatures', input)).toContain('Found 3');
  });
});

it('a statistic over an area says how many whole features cross its boundary', async () => {
  const chat = await createMapChat({
    districts: createSquare(10, 50, 0.01, { name: 'Center' }),
    streets: collection([
      createLine(10, 10.01, { length: 700 }),
      createLine(10.005, 10.02, { length: 1000 }),
      createLine(9.9, 10.1, { length: 14_000 }),
      createLine(11, 12, { length: 70_000 }),
    ]),
  });
  const input = { layerId: 'streets', within: 'Center', statisticType: 'sum', fieldName: 'length' };
  expect(await chat.call('getStatistics', input)).toContain('15700');
  expect(getWarnings(chat)).toEqual({ 'features-cross-boundary': { count: 2 } });
  await chat.call('getStatistics', { ...input, meters: 1000 });
  expect(getWarnings(chat)).toEqual({ 'features-cross-boundary': { count: 1 } });
});

describe("the app's own filter", () => {
  async function createChat(overrides) {
    const { map } = await createMapChat();
    const layers = () => map.layers().map((layer) => ({ ...layer, ...overrides }));
    return createMapChat(town, { referenceElement: { ...map, layers } });
  }
  const getAppFilter = () => (features) =>
    features.filter(({ properties }) => properties.kind === 'cafe');

  it('applies to the view', async () => {
    const chat = await createChat({ getAppFilter });
    await chat.call('goToZoom', { by: -1 });
    const input = { layerId: 'places', within: 'view' };
    expect(await chat.call('queryFeatures', input)).toContain('Found 4 features');
    expect(getWarnings(chat)).toEqual({});
    const top = { ...input, orderByFields: ['seats DESC'], topCount: 1 };
    expect(await chat.call('getTopFeatures', top)).toContain("Baker's Corner");
  });

  it.each([
    ['queryFeatures', {}, { getAppFilter }, 2],
    ['getStatistics', { statisticType: 'sum', fieldName: 'seats' }, { getAppFilter }, 2],
    ['queryFeatures', {}, { visible: false }, 6],
  ])('makes %s say how many hidden features it includes', async (tool, input, layer, count) => {
    const chat = await createChat(layer);
    await chat.call(tool, { layerId: 'places', ...input });
    expect(getWarnings(chat)['hidden-features-included']).toEqual({ count });
  });
});

describe('invalid geometry', () => {
  it.each([
    ['queryFeatures', { layerId: 'wells', within: 'Ring' }],
    ['queryFeatures', { layerId: 'places', within: 'wells', meters: 100 }],
    ['goToLayer', { layerId: 'wells' }],
    ['setFeatureEffect', { layerId: 'wells' }],
  ])('in a projected layer makes %s %j fail with the cause', async (tool, input) => {
    const chat = await createMapChat({
      ...town,
      wells: point(571_666, 5_539_109, { name: 'Well' }),
    });
    expect(await chat.call(tool, input)).toMatch(/571666.*projected/);
    expect(chat.getLastCall().status).toBe('failed');
  });

  it.each([
    null,
    { type: 'Point', coordinates: null },
    { type: 'Point', coordinates: [NaN, 50] },
    { type: 'Point', coordinates: [571_666, 5_539_109] },
    { type: 'LineString', coordinates: [10, 50] },
    { type: 'Polygon', coordinates: [[null]] },
    { type: 'GeometryCollection' },
    { type: 'Curve', coordinates: [10, 50] },
  ])('%j is reported, and the rest of its layer works', async (geometry) => {
    const invalid = { type: 'Feature', properties: { name: 'Ring' }, geometry };
    const chat = await createMapChat({
      zones: collection([invalid, ...town.zones.features]),
      places: collection([invalid, ...town.places.features]),
    });
    for (const within of ['Ring', 'zones']) {
      expect(await chat.call('queryFeatures', { layerId: 'places', within })).toContain('Found 4');
      expect(getWarnings(chat)).toMatchObject({ 'invalid-geometry': { count: 1 } });
    }
    expect(await chat.call('queryFeatures', { layerId: 'places' })).toContain('Found 7');
    await chat.call('goToLayer', { layerId: 'places' });
    expect(chat.map.view().center[0]).toBeCloseTo(10);
  });
});

it('goToAddress gives the model coordinates on the surface of a polygon with a hole', async () => {
  const chat = await createMapChat();
  const result = await chat.call('goToAddress', { address: 'Ring' });
  const [x, y] = /longitude (\S+), latitude (\d+(?:\.\d+)?)/.exec(result).slice(1).map(Number);
  const input = { layerId: 'zones', geometryFilter: { point: { x, y } } };
  expect(await chat.call('queryFeatures', input)).toContain('Found 1 feature');
});

describe('the highlight', () => {
  const [highlighted] = town.places.features;
  const filter = { layerId: 'places', where: "kind = 'cafe'" };

  it.each([
    ['Undo of a filter', ['setFeatureFilter', filter], (chat) => chat.undo()],
    ['Undo of a move', ['goToZoom', { by: 1 }], (chat) => chat.undo()],
    ['clearFilters', ['listLayers', {}], (chat) => chat.call('clearFilters', {})],
    ['another filter', ['listLayers', {}], (chat) => chat.call('setFeatureFilter', filter)],
    ['clear()', ['listLayers', {}], (chat) => chat.assistant.clear()],
  ])('is removed by %s', async (_, call, change) => {
    const chat = await createMapChat();
    await chat.call(...call);
    const onClear = vi.fn();
    await highlightOnMap(chat.map, highlighted, { onClear });
    await change(chat);
    expect([...chat.map.drawings]).toEqual([]);
    expect(onClear).toHaveBeenCalledOnce();
  });

  it('is removed when a drawing is replaced, but not when one is added', async () => {
    const chat = await createMapChat();
    await chat.call('goToAddress', { address: 'Far Inn' });
    await highlightOnMap(chat.map, highlighted);
    await chat.call('drawResource', { resourceId: 'point-1' });
    expect(chat.map.drawings.has(highlighted)).toBe(true);
    await chat.call('drawResource', { resourceId: 'point-1' });
    expect(chat.map.drawings.has(highlighted)).toBe(false);
  });
});

it.each([
  ['clear()', (assistant) => assistant.clear()],
  ['a change of persist', (assistant) => assistant.update({ persist: 'next-user' })],
])('%s removes filters, effects and drawings', async (_, endSession) => {
  const chat = await createMapChat(town, { persist: 'first-user' });
  await chat.call('setFeatureFilter', { layerId: 'places', where: "kind = 'cafe'" });
  await chat.call('setFeatureFilter', { layerId: 'places', where: "kind = 'hall'" });
  await chat.call('setFeatureEffect', { layerId: 'zones' });
  await chat.call('goToAddress', { address: 'Far Inn' });
  await chat.call('drawResource', { resourceId: 'point-1' });
  expect(chat.map.drawings.size).toBe(2);
  await endSession(chat.assistant);
  await expect
    .poll(() => [chat.map.shown('places').length, chat.map.drawings.size])
    .toEqual([6, 0]);
});
