import { createMemoryMap, mapAgentOptions, mapContext, SkillAgent } from 'assistant-shell';
import { says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { computeFingerprint } from '../../../src/evals/fingerprint.js';
import { configureMap } from '../../../src/maps/catalog/configure-map.js';
import { findFeaturesAtPoint, findFeaturesByName } from '../../../src/maps/places/pick.js';
import { createRowsChat, extendLayers, getSystemPrompt, toLayer } from '../../helpers/catalog.js';
import { createMapChat } from '../../helpers/map-chat.js';
import { point } from '../../helpers/town.js';

const createRows = (count, createRow) =>
  Array.from({ length: count }, (_, index) => createRow(index));

describe('a hidden field', () => {
  const rows = createRows(9, (index) => ({ name: 'SECRET', site: `Site ${index}`, zone: 'north' }));
  const settings = { fields: { NAME: { hidden: true } } };
  const layers = { Rows: settings };

  it('is in no result, error, block or request of any tool', async () => {
    const chat = await createRowsChat(rows, settings);
    for (const [name, args] of [
      ['listLayerFields', {}],
      ['queryFeatures', { outFields: ['*'] }],
      ['queryFeatures', { where: "type = 'x'" }],
      ['queryFeatures', { within: 'SECRE', meters: 5 }],
      ['getTopFeatures', { orderByFields: ['site'] }],
      ['goToAddress', { address: 'SECRE' }],
    ])
      await chat.run(name, args);
    for (const [name, args] of [
      ['queryFeatures', { where: "name LIKE 'S%'" }],
      ['queryFeatures', { orderByFields: ['name'] }],
      ['getAttribute', { fieldName: 'name' }],
      ['getStatistics', { statisticType: 'count', groupBy: 'name' }],
      ['setFeatureFilter', { where: 'name IS NULL' }],
    ])
      expect((await chat.run(name, args)).status).toBe('failed');
    expect(JSON.stringify([chat.model.requests, chat.assistant.conversation])).not.toContain(
      'SECRET',
    );
  });

  it.each([undefined, 'rows'])(
    'is not in the context or the selection (layerId %s)',
    async (layerId) => {
      const editMap = (map) => {
        map.selection = () => [{ ...point(1, 1, rows[3]), layerId }];
        extendLayers(map, () => ({ appFilter: "name = 'SECRET'" }));
      };
      const prompt = await getSystemPrompt({ rows: toLayer(rows) }, 'This?', { layers, editMap });
      expect(prompt).toMatch(/Selected: .*Site 3/);
      expect(prompt).toContain('filtered by the app');
      expect(prompt).not.toContain('SECRET');
    },
  );

  it('is not in a picked feature, and cannot be searched', async () => {
    const map = configureMap(await createMemoryMap({ rows: toLayer(rows) }), layers);
    const candidates = await findFeaturesAtPoint(map, [1, 1]);
    expect(candidates[0].answer.feature.properties).toEqual({ site: 'Site 0', zone: 'north' });
    expect(JSON.stringify(candidates)).not.toContain('SECRET');
    expect(await findFeaturesByName(map, 'SECRET')).toEqual([]);
  });

  it('is hidden from the next call after the setting changes', async () => {
    const chat = await createRowsChat(rows);
    expect((await chat.run('queryFeatures', {})).result).toContain('SECRET');
    chat.assistant.update({ layers });
    expect((await chat.run('queryFeatures', {})).result).not.toContain('SECRET');
  });

  it('is hidden from an agent that runs with no assistant', async () => {
    const model = scriptedModel([says('OK')]);
    const agent = new SkillAgent({ ...mapAgentOptions.dataExploration, model });
    const referenceElement = await createMemoryMap({ rows: toLayer(rows) });
    await agent.run(
      { agentExecutionContext: { userRequest: 'Hello' } },
      { configurable: { referenceElement, layers } },
    );
    expect(model.requests[0].messages[0].content).toMatch(
      /- rows \(point; 9 features\): site, zone/,
    );
  });

  it.each([{ hiden: true }, { hidden: 'yes' }])(
    'a setting of %j stops every tool',
    async (field) => {
      const chat = await createRowsChat(rows, { fields: { name: field } });
      expect((await chat.run('queryFeatures', {})).status).toBe('failed');
      expect(() => configureMap(chat.map, { rows: { fields: { name: field } } })).toThrow(
        expect.objectContaining({ code: 'bad-settings' }),
      );
    },
  );
});

it('the layers setting gives labels, search fields, aliases, units and types', async () => {
  const rows = [
    { code: '12', alt: 'Big Oak', h: '100 ft' },
    { code: '7', alt: 'Elm', h: '20' },
  ];
  const chat = await createRowsChat(rows, {
    displayField: 'code',
    searchFields: ['alt'],
    fields: { code: { type: 'string' }, h: { alias: 'Height', unit: 'm' } },
  });
  const call = await chat.run('queryFeatures', { where: 'height > 25', outFields: ['h'] });
  expect(call.result).toContain('They are: 12 (Height: 30.48 m).');
  expect(await chat.call('goToAddress', { address: 'big oak' })).toContain('shows Big Oak');
});

describe('with no setting', () => {
  const parcels = createRows(12, (index) => ({
    OWNER_NAME: index % 2 ? 'Okafor' : 'Lindqvist',
    held_by: index % 2 ? 'Ada Okafor' : 'Bo Lindqvist',
    PARCEL_ID: `P-${index}`,
    use: 'farm',
  }));

  it('the context and field samples contain no names of people', async () => {
    const prompt = await getSystemPrompt({ parcels: toLayer(parcels) }, 'Hello');
    expect(prompt).toContain("OWNER_NAME, held_by, PARCEL_ID, use ('farm')");
    const chat = await createRowsChat(parcels);
    expect((await chat.run('listLayerFields', {})).result).not.toMatch(/Okafor|Lindqvist/);
  });

  it("an owner's name labels no row, and is returned when a query asks for it", async () => {
    const chat = await createRowsChat(parcels);
    extendLayers(chat.map, () => ({ displayField: 'OWNER_NAME' }));
    const { result } = await chat.run('queryFeatures', {});
    expect(result).toContain('PARCEL_ID: P-0');
    expect(result).not.toMatch(/Okafor|Lindqvist/);
    expect((await chat.run('queryFeatures', { outFields: ['OWNER_NAME'] })).result).toContain(
      'Okafor',
    );
  });

  it('a layer that is switched off gives no sample values', async () => {
    const editMap = (map) => extendLayers(map, () => ({ visible: false }));
    expect(
      await getSystemPrompt({ parcels: toLayer(parcels) }, 'Hello', { editMap }),
    ).not.toContain('farm');
    const chat = await createRowsChat(parcels);
    editMap(chat.map);
    expect((await chat.run('listLayerFields', {})).result).not.toContain('farm');
  });
});

describe('the runtime context', () => {
  const createLayers = (count) =>
    Object.fromEntries(createRows(count, (index) => [`data_${index}`, toLayer([{ size: index }])]));

  it('gives the date, time zone, geometry type, count, field types and units', async () => {
    const layers = {
      trees: { description: 'Street trees', fields: { h: { description: 'Crown top' } } },
    };
    const trees = toLayer([{ h: '30 m', planted: '2024/03/05' }]);
    const prompt = await getSystemPrompt({ trees }, 'Last month?', { layers });
    expect(prompt).toContain(new Date().toLocaleDateString('sv'));
    expect(prompt).toContain(new Intl.DateTimeFormat().resolvedOptions().timeZone);
    expect(prompt).toContain(
      '- trees (point; 1 feature; Street trees): h (number, in m, Crown top), planted (date)',
    );
  });

  it('does not make a recording stale on a later day', async () => {
    const getFingerprint = async () =>
      computeFingerprint({ system: await getSystemPrompt(createLayers(1), 'Hello'), messages: [] });
    const today = await getFingerprint();
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3 * 86_400_000 });
    onTestFinished(() => vi.useRealTimers());
    expect(await getFingerprint()).toEqual(today);
  });

  it("gives the assistant's filter until it is undone", async () => {
    const chat = await createMapChat();
    const environment = { referenceElement: chat.map };
    const getContext = () =>
      mapContext({
        config: { configurable: { runLink: { environment: environment, onSessionEnd() {} } } },
      });
    await chat.call('setFeatureFilter', { layerId: 'places', where: 'seats > 25' });
    expect(await getContext()).toContain('your filter: seats > 25');
    await chat.undo();
    expect(await getContext()).not.toContain('your filter');
  });

  it.each([
    ['How many hydrants are there?', 'fire_hydrants'],
    ['What is the highest flow rate?', 'fire_hydrants'],
  ])('among 200 layers, %j describes %s first', async (request, name) => {
    const layers = { ...createLayers(199), fire_hydrants: toLayer([{ flowRate: 3 }]) };
    const prompt = await getSystemPrompt(layers, request);
    expect(prompt).toContain(`Layers, with their fields:\n- ${name}`);
    expect(prompt.length).toBeLessThan(4000);
    const listing = await (await createMapChat(layers)).call('listLayers', {});
    expect(Object.keys(layers).filter((id) => !listing.includes(id))).toEqual([]);
  });

  it('among 300 fields, describes those of the request first', async () => {
    const row = Object.fromEntries(createRows(299, (index) => [`f${index}`, index]));
    const census = toLayer([{ ...row, median_income: 1 }]);
    expect(await getSystemPrompt({ census }, 'The median income?')).toMatch(
      /\): median_income \(number\).*and 280 more/,
    );
  });

  it("describes the app's layers before those of the basemap", async () => {
    const editMap = (map) => extendLayers(map, ({ id }) => ({ isBasemap: id !== 'shops' }));
    const layers = { ...createLayers(14), shops: toLayer([{ size: 1 }]) };
    expect(await getSystemPrompt(layers, 'Hello', { editMap })).toContain('fields:\n- shops');
  });
});
