import { Assistant, createMemoryMap, mapAgentOptions, SkillAgent } from 'assistant-shell';
import { says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { createMapChat } from '../../helpers/map-chat.js';
import { collection, point, town } from '../../helpers/town.js';

describe('queries', () => {
  it.each([
    [{ layerId: 'Place', within: 'the ring' }, 4],
    [{ layerId: 'places', within: "zones where name = 'Ring'", where: "kind = 'cafe'" }, 2],
    [{ layerId: 'places', within: 'view', where: '', meters: null }, 6],
    [{ layerId: 'Layer places', within: 'null', meters: 0 }, 6],
    [{ layerId: 'zones', within: "Baker's Corner", meters: 1 }, 1],
    [
      {
        targetLayer: { layerId: 'places', where: 'seats > 5', outFields: ['*'] },
        geometryFilter: { layerId: 'zones', where: '1=1' },
      },
      2,
    ],
    [
      {
        targetLayer: { layerId: 'places' },
        geometryFilter: { point: { x: 10, y: 50 }, distance: 0.5, units: 'kilometers' },
      },
      2,
    ],
  ])('%j finds %i', async (args, count) => {
    expect(await (await createMapChat()).call('queryFeatures', args)).toContain(
      `Found ${count} feature`,
    );
  });

  it.each([
    [{ layerId: 'zones', where: 'seats > 25' }, 'The layer places has that field.'],
    [{ layerId: 'places', meters: 100 }, 'set within'],
    [{ layerId: 'places', within: '<area>' }, 'is a placeholder'],
    [{ layerId: 'places', within: 'Café', meters: 100 }, 'use one of: '],
    [{ layerId: 'shops' }, 'No layer "shops". Layers: zones, places.'],
    [{ layerId: 'places', filter: "kind = 'inn'" }, 'There is no argument "filter"'],
    [{ layerId: 'places', within: 'polygon-9' }, 'No shared resource "polygon-9"'],
    [{ layerId: 'places', within: 'North' }, 'use one of: North Hall'],
    [{ layerId: 'places', within: 'Rinng' }, 'Nearest names: Ring'],
    [{ layerId: 'places', geometryFilter: { distance: 100 } }, 'set within'],
    [{ layerId: 'places', geometryFilter: { point: { x: 1, y: 1 } } }, 'Set meters'],
  ])('%j fails with an error that says how to correct it', async (args, cause) => {
    const chat = await createMapChat();
    expect(await chat.call('queryFeatures', args)).toContain(cause);
    expect(chat.getLastCall().status).toBe('failed');
  });

  it.each([
    ["kind = 'pharmacies'", 0],
    ["kind = 'park'", 0],
    ["kind = 'MS'", 0],
    ["kind = 'universe'", 0],
  ])('do not match other forms of a word: %s finds %i', async (where, count) => {
    const features = ['pharmacy', 'parking', 'university', 'M'].map((kind) =>
      point(1, 1, { kind }),
    );
    const chat = await createMapChat({ places: collection(features) });
    const result = await chat.call('queryFeatures', { layerId: 'places', where });
    expect(result).toContain(`Found ${count} feature`);
  });

  it.each([0, 300])('%i m around an area are the same after going to that area', async (meters) => {
    const chat = await createMapChat();
    const args = { layerId: 'places', within: 'Ring', meters };
    const initialResult = await chat.call('queryFeatures', args);
    await chat.call('goToAddress', { address: 'Ring' });
    expect(await chat.call('queryFeatures', args)).toBe(initialResult);
    expect(initialResult).toMatch(/^Found [45] features/);
  });

  it('title a list with its category, and number the unnamed features', async () => {
    const features = ['Kiosk', null, null].map((name) => point(1, 1, { name, kind: 'cafe' }));
    const chat = await createMapChat({ places: collection(features) });
    expect(
      await chat.call('queryFeatures', { where: "kind = 'cafe'", layerId: 'places' }),
    ).toContain('They are: Kiosk; #2; #3.');
    expect(chat.block('feature-list')).toMatchObject({
      title: 'places: cafe',
      agentId: 'maps',
      features: [{ label: 'Kiosk', detail: '' }, {}, {}],
    });
  });

  it("get a hint about the layer and field of a value in the user's request", async () => {
    const model = scriptedModel([says('OK')]);
    const kinds = Array.from({ length: 9 }, (_, index) =>
      point(1, 1, { kind: index ? 'cafe' : 'inn' }),
    );
    const referenceElement = await createMemoryMap({ ...town, places: collection(kinds) });
    const agents = [new SkillAgent(mapAgentOptions.dataExploration)];
    await new Assistant({ model, agents, referenceElement }).send('How many inns?');
    expect(model.requests[0].messages[0].content.match(/may mean.*/g)).toEqual([
      "may mean the layer places, where kind = 'inn'",
    ]);
  });

  it('restrict layerId to an enum of the layers', async () => {
    const chat = await createMapChat();
    await chat.call('listLayers');
    const { parameters } = chat.model.requests[0].tools.find(
      ({ name }) => name === 'queryFeatures',
    );
    expect(parameters.properties.layerId.enum).toEqual(['zones', 'places']);
  });

  it('accept an attached GeoJSON file as their area', async () => {
    const resource = {
      kind: 'geojson',
      description: 'The attached file ring.geojson: 1 features (MultiPolygon).',
      payload: town.zones,
    };
    const attachments = [{ type: 'resource', name: 'ring.geojson', resource }];
    expect(
      await (
        await createMapChat()
      ).call('queryFeatures', { layerId: 'places', within: 'geojson-1' }, { attachments }),
    ).toContain('Found 4 features: places in ring.geojson.');
  });

  it('count all of 100,000 features, and limit the rows in the result and the block', async () => {
    const features = Array.from({ length: 100_000 }, (_, index) =>
      point(index / 1e5, 0, { name: `P${index}`, size: (index * 7919) % 100_000 }),
    );
    const chat = await createMapChat({ many: collection(features) });
    const result = await chat.call('queryFeatures', { layerId: 'many', where: 'size >= 40000' });
    expect(result).toContain('Found 60000 features');
    expect(result.length).toBeLessThan(300);
    expect(chat.block('feature-list')).toMatchObject({ total: 60_000, features: { length: 50 } });
    expect(
      await chat.call('getTopFeatures', { layerId: 'many', orderByFields: 'size', topCount: 3 }),
    ).toMatch(/99999.*99998.*99997/);
  });

  it('rank without missing values, and within groups', async () => {
    const chat = await createMapChat();
    expect(
      await chat.call('getTopFeatures', {
        layerId: 'places',
        orderByFields: ['seats asc'],
        topCount: 1,
      }),
    ).toContain('Closed Café (seats: 4)');
    await chat.call('getTopFeatures', {
      targetLayer: { layerId: 'places' },
      topFilter: { topCount: 1, orderByFields: ['seats DESC'], groupByFields: ['kind'] },
    });
    expect(chat.block('feature-list').features.map(({ label }) => label)).toEqual([
      'North Hall',
      "Baker's Corner",
    ]);
  });

  it('read one field, the layers and their fields', async () => {
    const chat = await createMapChat();
    expect(
      await chat.call('getAttribute', {
        layerId: 'places',
        fieldName: 'Seats',
        query: { where: "name = 'north hall'" },
      }),
    ).toContain('seats: 200');
    expect(await chat.call('listLayers')).toBe('Layers: zones, places.');
    expect(await chat.call('listLayerFields', { layerId: 'places' })).toContain(
      'kind (string), such as cafe, hall, inn',
    );
  });
});
