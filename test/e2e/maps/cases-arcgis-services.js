import { expect, it, onTestFinished } from 'vitest';

export function defineArcgisServiceTests({ app, call, runInPage }) {
  async function addService(name, type = 'FeatureLayer') {
    onTestFinished(() =>
      runInPage(({ reference: { map } }) => {
        map.remove(map.findLayerById('mock'));
        map.tables.removeAll();
      }),
    );
    await runInPage(
      async ({ arcgis, reference }, { name, type }) => {
        const path = type === 'FeatureLayer' ? 'FeatureServer/0' : 'MapServer';
        const url = `${location.origin}/rest/services/mock/${name}/${path}`;
        const layer = new (await arcgis())[type]({ url, id: 'mock', title: name, visible: false });
        await layer.load();
        if (layer.isTable) return void reference.map.tables.add(layer);
        reference.map.add(layer);
        await reference.whenLayerView(layer);
      },
      { name, type },
    );
  }
  const countFeatures = async (layerId, where, within) => {
    const result = await call('getStatistics', { layerId, statisticType: 'count', where, within });
    return Number(/Found (\d+)/.exec(result)?.[1] ?? NaN) || result;
  };

  it.each(['FeatureLayer', 'MapImageLayer'])(
    'service: labels the codes of a %s by subtype, and its features by displayField',
    async (type) => {
      await addService('Pipes', type);
      expect(await countFeatures('Pipes', "MATERIAL = 'Cast iron'")).toBe(1);
      expect(await countFeatures('Pipes', "MATERIAL = 'Lead'")).toBe(2);
      expect(await countFeatures('Pipes', "CLASS = 'Service line'")).toBe(3);
      expect(
        await call('queryFeatures', {
          layerId: 'Pipes',
          where: 'OBJECTID = 4',
          outFields: ['MATERIAL'],
        }),
      ).toMatch(/P-4.*Copper/s);
      expect(await call('listLayerFields', { layerId: 'Pipes' })).toContain('Pipe material');
    },
  );

  it("service: filters a sublayer on top of the app's definitionExpression", async () => {
    await addService('Pipes', 'MapImageLayer');
    const getExpression = () =>
      runInPage(
        ({ reference }) => reference.map.findLayerById('mock').sublayers.at(0).definitionExpression,
      );
    await runInPage(({ reference }) => {
      reference.map.findLayerById('mock').sublayers.at(0).definitionExpression = 'CLASS = 2';
    });
    await call('setFeatureFilter', { layerId: 'Pipes', where: "TAG = 'P-2'" });
    expect(await getExpression()).toMatch(/CLASS = 2.*P-2/);
    expect(await countFeatures('Pipes')).toBe(3);
    await call('clearFilters');
    expect(await getExpression()).toBe('CLASS = 2');
  });

  it("service: queries a table, with dates in the field's time zone", async () => {
    await addService('Permits');
    for (const [where, expectedCount] of [
      ["ISSUED >= DATE '2024-01-01'", 2],
      ["ISSUED = DATE '2024-07-31'", 1],
      ["ISSUED >= DATE '2024-02-01' - INTERVAL '1' MONTH", 2],
      ['EXTRACT(YEAR FROM ISSUED) = 2024', 2],
      ["CITY = 'Berlin'", 2],
    ])
      expect(await countFeatures('Permits', where), where).toBe(expectedCount);
    expect(
      await call('queryFeatures', {
        layerId: 'Permits',
        where: 'OBJECTID = 2',
        outFields: ['ISSUED'],
      }),
    ).toContain('2024-01-01');
    expect(await countFeatures('Permits', undefined, 'Ring')).toContain('is a table');
  });

  it.each(['Assets', 'Parts'])(
    'service: reads and filters %s by its unique ids',
    async (layerId) => {
      await addService(layerId);
      expect(await countFeatures(layerId, undefined, 'Ring')).toBe(8);
      await call('setFeatureFilter', { layerId, where: 'PART = 1', within: 'Ring' });
      const shownCount = await runInPage(async ({ reference }) => {
        const layer = reference.map.findLayerById('mock');
        const { where } = (await reference.whenLayerView(layer)).filter;
        return layer.queryFeatureCount({ where });
      });
      expect(shownCount).toBe(4);
      await call('clearFilters');
    },
  );

  it("service: counts in the view what the app's filter shows, whatever the assistant's hides", async () => {
    await addService('Assets');
    await call('goToHomeExtent');
    await runInPage(async ({ reference }) => {
      const layerView = await reference.whenLayerView(reference.map.findLayerById('mock'));
      layerView.filter = { where: 'OBJECTID <= 5' };
    });
    await call('setFeatureFilter', { layerId: 'Assets', where: 'PART = 1' });
    expect(await countFeatures('Assets', undefined, 'view')).toBe(5);
    await call('clearFilters', {}, 'Clear the filters on Assets');
    expect(await app('getLastUserMessage')).toContain('OBJECTID <= 5');
  });
}
