import { expect, it, onTestFinished } from 'vitest';
import { computeStatistics } from '../../../src/maps/query/statistics.ts';
import { createMapChat } from '../../helpers/map-chat.js';
import { collection, town } from '../../helpers/town.js';

export function definePopupTest({ app, call, runInPage }) {
  it('reports the feature of the open popup as the selection, unless its group is excluded', async () => {
    await runInPage(async ({ reference }) => {
      const owner = typeof reference === 'string' ? document.querySelector(reference) : reference;
      const places = owner.map.layers.at(1);
      const { features } = await places.queryFeatures({ where: 'seats = 200', outFields: ['*'] });
      features[0].popupTemplate = { title: '{name}' };
      await owner.openPopup({ features });
    });
    await expect
      .poll(() => call('goToHomeExtent', {}, 'Go home').then(() => app('getLastUserMessage')))
      .toMatch(/Selected: .*North Hall/);
    await runInPage(async ({ arcgis, reference }) => {
      const { map } = typeof reference === 'string' ? document.querySelector(reference) : reference;
      const group = new (await arcgis()).GroupLayer({ listMode: 'hide' });
      map.add(group);
      // Set without moving the layer, which would close its popup.
      map.layers.at(1).parent = group;
    });
    await call('goToHomeExtent', {}, 'Go home');
    expect(await app('getLastUserMessage')).not.toMatch(/North Hall|Places/);
  });
}

export function defineArcgisTests({ app, call, runInPage, closeToEach, getQueries }) {
  /** The layer is hidden, so that only the assistant queries it. */
  const addService = (title) =>
    runInPage(async ({ arcgis, reference }, title) => {
      const url = `${location.origin}/rest/services/${title}/FeatureServer/0`;
      const { FeatureLayer } = await arcgis();
      const layer = new FeatureLayer({
        url,
        title,
        visible: false,
        definitionExpression: 'height > 0',
      });
      reference.map.add(await layer.load());
    }, title);

  it.each([
    ['Point', (x, y) => [x, y]],
    [
      'LineString',
      (x, y) => [
        [x, y],
        [x + 0.001, y + 0.0004],
      ],
    ],
  ])(
    'gives the same area results as a memory map for a large layer of %ss',
    async (type, createCoordinates) => {
      const data = collection(
        Array.from({ length: 5000 }, (_, index) => ({
          type: 'Feature',
          properties: { rank: index, lane: index % 5 },
          geometry: {
            type,
            coordinates: createCoordinates(
              9.985 + ((index * 0.618034) % 1) * 0.04,
              49.985 + ((index * 0.754878) % 1) * 0.03,
            ),
          },
        })),
      );
      await runInPage(async ({ arcgis, reference }, data) => {
        const url = URL.createObjectURL(new Blob([JSON.stringify(data)]));
        const layer = new (await arcgis()).GeoJSONLayer({
          url,
          id: 'many',
          title: 'many',
          visible: false,
        });
        reference.map.add(await layer.load());
      }, data);
      onTestFinished(() =>
        runInPage(({ reference: { map } }) => void map.remove(map.findLayerById('many'))),
      );
      const memoryChat = await createMapChat({ ...town, many: data });
      for (const [tool, args] of [
        ['getStatistics', { statisticType: 'sum', fieldName: 'rank', within: 'Ring' }],
        [
          'getStatistics',
          { statisticType: 'count', where: 'lane > 0', within: 'Ring', meters: 150 },
        ],
        ['getTopFeatures', { orderByFields: ['rank'], within: 'Island Café', meters: 1000 }],
      ])
        expect(await call(tool, { layerId: 'many', ...args })).toBe(
          await memoryChat.call(tool, { layerId: 'many', ...args }),
        );
    },
  );

  it.each(['Trees', 'Paged'])(
    'reads every feature of the service %s, which truncates its responses',
    async (layerId) => {
      await addService(layerId);
      expect(
        await call('getStatistics', { layerId, statisticType: 'sum', fieldName: 'height' }),
      ).toContain('is 31375, over 250');
      expect(await call('queryFeatures', { layerId, within: 'Ring' })).toContain(
        'Found 101 features',
      );
      getQueries().length = 0;
      expect(
        await call('getTopFeatures', { layerId, orderByFields: 'height', topCount: 1 }),
      ).toMatch(/of 250.*height: 250/s);
      if (layerId === 'Paged')
        expect(getQueries()).toMatchObject([
          { returnCountOnly: 'true' },
          { resultRecordCount: '2' },
        ]);
    },
  );

  it('pages through a service for SQL, with only the needed fields and rows', async () => {
    await addService('Orchard');
    getQueries().length = 0;
    const sql = "SELECT species, count(*), min(ST_X(geom)) FROM orchard WHERE species = 'oak'";
    expect(await app('runSql', sql)).toEqual([['Oak', 125, 10]]);
    expect(getQueries()[0].where).toContain('species = 1');
    expect(getQueries()[0].outFields.split(',').sort()).toEqual(['OBJECTID', 'species']);
  });

  it('sends a service only generated SQL, with dates in the service’s zone', async () => {
    const count = (where) =>
      call('getStatistics', { layerId: 'Paged', statisticType: 'count', where });
    getQueries().length = 0;
    expect(await count('SPECIES=="oak"')).toContain('Found 125 features');
    await count("planted < '2024-07-01' AND species LIKE 'el%'");
    expect(await count('1=1) OR (1=1')).toContain('where is not valid');
    expect(getQueries().map(({ where }) => where)).toEqual([
      '(height > 0) AND (species = 1)',
      "(height > 0) AND (planted < TIMESTAMP '2024-07-01 00:00:00' AND species = 2)",
    ]);
  });

  it.each(['count', 'nullcount', 'sum', 'avg', 'min', 'max', 'stddev', 'variance'])(
    'pushes %s down to the layer with the same result as in memory',
    async (type) => {
      const query = { type, field: { name: 'seats', type: 'number' }, groupBy: { name: 'kind' } };
      const groups = await runInPage(
        async ({ map }, query) => (await map()).layers()[1].statistic(query),
        query,
      );
      const expected = (
        await computeStatistics(town.places.features, query, {
          getKey: ({ kind }) => kind,
        })
      ).map(({ value, ...group }) => ({
        ...group,
        value: Number.isNaN(value) ? NaN : expect.closeTo(value, 6),
      }));
      expect(groups).toEqual(expected);
    },
  );

  it('reads each kind of date field in its own time zone', async () => {
    await runInPage(async ({ arcgis, reference }) => {
      const { FeatureLayer, GroupLayer } = await arcgis();
      const times = ['2024-01-31T23:00:00', '2024-02-01T00:00:00', '2024-02-02T02:00:00'];
      const layer = new FeatureLayer({
        title: 'Visits',
        objectIdField: 'id',
        dateFieldsTimeZone: 'America/New_York',
        fields: [
          { name: 'id', type: 'oid' },
          { name: 'stamp', type: 'date' },
          { name: 'dated', type: 'date-only' },
          { name: 'zoned', type: 'timestamp-offset' },
        ],
        source: times.map((time, index) => ({
          geometry: { type: 'point', x: 0, y: 0 },
          attributes: {
            id: index + 1,
            stamp: Date.parse(`${time}Z`),
            dated: time.slice(0, 10),
            zoned: `${time}+00:00`,
          },
        })),
      });
      reference.map.add(new GroupLayer({ visible: false, layers: [layer] }));
    });
    expect(await call('listLayers')).toContain('Visits (hidden)');
    for (const [fieldName, expected] of [
      ['stamp', 'is 2024-02-01 21:00:00, over 1'],
      ['dated', 'is 2024-02-01, over 2'],
      ['zoned', 'is 2024-02-01, over 2'],
    ]) {
      const where = `${fieldName} >= DATE '2024-02-01'`;
      expect(
        await call('getStatistics', { layerId: 'Visits', statisticType: 'min', fieldName, where }),
      ).toContain(expected);
    }
  });

  it('goes to bookmarks, and omits one in an unsupported spatial reference', async () => {
    await runInPage(({ reference }) => {
      const createBookmark = (name, targetGeometry) => ({
        name,
        viewpoint: { targetGeometry, scale: 10_000 },
      });
      reference.map.bookmarks = [
        createBookmark('Gate', { type: 'point', longitude: 10.01, latitude: 50.02 }),
        createBookmark('Fields', {
          type: 'extent',
          xmin: 9.9,
          ymin: 49.99,
          xmax: 9.92,
          ymax: 50.01,
        }),
        createBookmark('Survey', {
          type: 'point',
          x: 7e5,
          y: 66e5,
          spatialReference: { wkid: 2154 },
        }),
      ];
    });
    await call('goToBookmark', { bookmarkName: 'gate' });
    expect(await app('getView')).toMatchObject({
      center: closeToEach([10.01, 50.02], 4),
      scale: expect.closeTo(10_000),
    });
    await call('goToBookmark', { bookmarkName: 'fields' });
    expect((await app('getView')).center).toEqual(closeToEach([9.91, 50], 4));
    expect(await call('goToBookmark', { bookmarkName: 'survey' })).toContain(
      'Bookmarks: Gate, Fields.',
    );
    await call('goToHomeExtent');
  });
}
