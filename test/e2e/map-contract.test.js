import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { defineArcgisTests, definePopupTest } from './maps/cases-arcgis.js';
import { defineArcgisServiceTests } from './maps/cases-arcgis-services.js';
import { defineLeafletTests } from './maps/cases-leaflet.js';
import { defineMapLibreTests } from './maps/cases-maplibre.js';
import {
  defineOpenLayersTests,
  defineOpenLayersTileTest,
  defineUserProjectionTest,
} from './maps/cases-openlayers.js';
import { startSite } from './maps/site.js';

/** Each library, with the functions that define its library-specific tests. */
const libraries = {
  MapLibre: [defineMapLibreTests],
  Leaflet: [defineLeafletTests],
  OpenLayers: [defineOpenLayersTests],
  'OpenLayers with useGeographic': [defineOpenLayersTileTest],
  'OpenLayers in UTM': [defineUserProjectionTest],
  MapView: [defineArcgisTests, defineArcgisServiceTests, definePopupTest],
  'arcgis-map in WGS 84': [definePopupTest],
};
const openPlaces = ['Island Café', "Baker's Corner", 'North Hall', 'Far Inn', 'West Café'];
const highlightColor = '#e8590c';
let browser, site;

beforeAll(async () => ([browser, site] = await Promise.all([launchChromium(), startSite()])));
afterAll(() => Promise.all([browser?.close(), site?.close()]));

describe.each(Object.keys(libraries))('%s', (library) => {
  let page;
  const isArcgis = /MapView|arcgis/.test(library);
  const errors = [];
  const app = (method, ...args) =>
    page.evaluate(([method, args]) => window.app[method](...args), [method, args]);
  /** Runs `callback` in the page, with `window.app` and `value` as its arguments. */
  const runInPage = (callback, value) =>
    page.evaluate(`(${callback})(window.app, ${JSON.stringify(value)})`);
  const call = (...args) => app('call', ...args);
  const expectRedPlaces = () => expect.poll(() => app('listRedPlaces'));
  const expectColorAt = (position) =>
    expect.poll(async () => (await app('getColors', [position]))[0]);
  const closeToEach = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));
  const saveScreenshot = (name) =>
    process.env.SHOTS &&
    page.screenshot({ path: `${process.env.SHOTS}/maps-${library}-${name}.png` });

  beforeAll(async () => {
    page = await browser.newPage({
      viewport: { width: 1000, height: 640 },
      // WebGL frames are slow without a GPU, so only Leaflet and OpenLayers animate.
      reducedMotion: /^(Leaflet|OpenLayers)$/.test(library) ? 'no-preference' : 'reduce',
    });
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => errors.push(error.message));
    page.on(
      'console',
      (message) => /^Error: layers\./.test(message.text()) && errors.push(message.text()),
    );
    await page.route(
      (url) => url.origin !== site.origin,
      (route) => route.abort(),
    );
    await page.goto(`${site.origin}/index.html`, { timeout: 120_000 });
    await app('open', library);
  });
  afterAll(async () => {
    await page?.close();
    expect(errors).toEqual([]);
  });

  it('answers through the data agent element, with the layers and the view in its context', async () => {
    expect(
      await call(
        'queryFeatures',
        { layerId: 'places', where: "KIND = 'Cafe'" },
        'How many cafes are there?',
      ),
    ).toContain('Found 4 features');
    const userMessage = await page.evaluate(
      () => window.app.model.requests[0].messages.at(-1).content,
    );
    expect(userMessage).toMatch(/Places \(point; 6 features.*: name, kind.*, seats \(number\)/);
    expect(userMessage).toContain('longitude 10.0000, latitude 50.0000');
  });

  it('gives the same counts, statistics and top lists', async () => {
    expect(await call('queryFeatures', { layerId: 'Places', within: 'Ring' })).toContain(
      'Found 4 features',
    );
    expect(
      await call('queryFeatures', { layerId: 'Places', within: 'Island Café', meters: 431 }),
    ).toContain('Found 2 features');
    expect(
      await call('queryFeatures', { layerId: 'Places', within: 'Island Café', meters: 429 }),
    ).toContain('Found 1 feature');
    expect(
      await call('queryFeatures', {
        layerId: 'Places',
        where: "NOT seats > 20 OR name LIKE 'Baker''%'",
      }),
    ).toContain('Found 4 features');
    expect(
      await call('getStatistics', { layerId: 'Places', statisticType: 'avg', fieldName: 'seats' }),
    ).toContain('is 52.8, over 6');
    const byKind = (statisticType) =>
      call('getStatistics', {
        layerId: 'Places',
        statisticType,
        fieldName: 'seats',
        groupBy: 'kind',
      });
    expect(await byKind('stddev')).toContain(': cafe 11.43.');
    expect(await byKind('min')).toContain(': hall 200; cafe 4.');
    expect(await byKind('count')).toContain(': cafe 4; hall 1; inn 0.');
    expect(
      await call('getTopFeatures', {
        layerId: 'Places',
        orderByFields: ['seats DESC'],
        topCount: 2,
      }),
    ).toContain("North Hall (seats: 200); Baker's Corner (seats: 30).");
  });

  it('gives the same SQL results', async () => {
    const sql = `SELECT count(*), sum(p.seats), round(max(ST_Area(z.geom)) / 10000)
      FROM zones z JOIN places p ON ST_Contains(z.geom, p.geom)`;
    expect(await app('runSql', sql)).toEqual([[4, 234, 319]]);
  });

  it('filters on top of the app’s own filter, and keeps that after clearFilters and Undo', async () => {
    await expectRedPlaces().toEqual(openPlaces);
    await call('setFeatureFilter', { layerId: 'Places', where: "kind = 'cafe'" });
    await expectRedPlaces().toEqual(['Island Café', "Baker's Corner", 'West Café']);
    await call('setFeatureFilter', { layerId: 'Places', within: 'Ring' });
    await expectRedPlaces().toEqual(["Baker's Corner", 'North Hall', 'Far Inn']);
    await call('clearFilters');
    await expectRedPlaces().toEqual(openPlaces);
    await app('undo');
    await app('undo');
    await expectRedPlaces().toEqual(['Island Café', "Baker's Corner", 'West Café']);
    await app('undo');
    await expectRedPlaces().toEqual(openPlaces);
  });

  it('highlights matches, until Undo', async () => {
    await call('setFeatureEffect', { layerId: 'Places', where: "kind = 'hall'" });

    await expectRedPlaces().toEqual(
      isArcgis ? ['North Hall'] : openPlaces.filter((name) => name !== 'North Hall'),
    );
    await app('undo');
    await expectRedPlaces().toEqual(openPlaces);
  });

  it('moves, zooms, draws and resets', async () => {
    const home = await app('getView');
    expect(await call('goToAddress', { address: 'far inn' })).toContain('Far Inn');
    expect((await app('getView')).center).toEqual(closeToEach([10.02, 50.01], 4));
    await app('undo');
    expect(await app('getView')).toMatchObject({
      center: closeToEach(home.center, 4),
      zoom: expect.closeTo(home.zoom, 2),
    });
    await call('goToZoom', { by: 1 });
    expect((await app('getView')).metersPerPixel).toBeCloseTo(home.metersPerPixel / 2, 1);
    await call('drawResource', { resourceId: 'point-1', color: '#0000ff' });
    await expectColorAt([10.02, 50.01]).toBe('#0000ff');
    await call('resetMap');
    await expectRedPlaces().toEqual(openPlaces);
    const { bounds, metersPerPixel } = await app('getView');
    expect((metersPerPixel * 600) / ((bounds[2] - bounds[0]) * 71_600)).toBeCloseTo(1, 1);
    expect(await page.evaluate(async () => (await window.app.map()).credit())).toBe('Town survey');
  });

  it('links a feature list to the map', async () => {
    await call('queryFeatures', { layerId: 'Places', where: 'seats >= 20' });
    await page
      .getByRole('button', { name: /West Café/ })
      .last()
      .click();
    await expect
      .poll(async () => (await app('getView')).center)
      .toEqual(closeToEach([9.98, 49.995], 4));
    await expectColorAt([9.98, 49.995]).toBe(highlightColor);
    await call('goToHomeExtent', {}, 'Go home');
    expect(await app('getLastUserMessage')).toMatch(/Selected: .*West Café/);
    await saveScreenshot('list');
  });

  it('removes the highlight of a selected row when the filters are cleared', async () => {
    await call('clearFilters');
    await expectColorAt([9.98, 49.995]).toBe('#ff0000');
    expect(await page.getByRole('button', { name: /West Café/, pressed: true }).count()).toBe(0);
  });

  if (!isArcgis) {
    it('counts only what the app shows in the view, and warns of hidden features elsewhere', async () => {
      await call('setFeatureFilter', { layerId: 'Places', where: "kind = 'hall'" });
      const inView = await call('queryFeatures', { layerId: 'Places', within: 'view' });
      expect(inView).toContain('Found 5 features');
      expect(await app('getWarnings')).toEqual([]);
      await call('goToAddress', { address: 'Far Inn' });
      expect(await call('queryFeatures', { layerId: 'Places' })).toContain('Found 6 features');
      expect(await app('getWarnings')).toMatchObject([
        { code: 'hidden-features-included', values: { count: 1 } },
      ]);
      await saveScreenshot('hidden');
      await call('resetMap');
    });

    it('reports the clicked feature as the selection, until a click on empty space', async () => {
      const getSelection = () =>
        expect.poll(() => runInPage(async ({ map }) => (await map()).selection()));
      await expectRedPlaces().toEqual(openPlaces);
      await page.mouse.click(...(await app('getPixel', [10, 50.006])));
      await getSelection().toMatchObject([
        { layerId: expect.stringMatching(/places/i), properties: { name: 'North Hall' } },
      ]);
      await call('goToHomeExtent', {}, 'Go home');
      expect(await app('getLastUserMessage')).toMatch(/Selected.*North Hall/);
      await page.mouse.click(...(await app('getPixel', [9.98, 50.012])));
      await getSelection().toEqual([]);
    });
  }

  it('picks the feature that the user clicks', async () => {
    const result = call('pick', { pick: 'feature' });
    await page.getByRole('button', { name: 'Use the map centre' }).waitFor();
    await page.mouse.click(...(await app('getPixel', [10, 50.006])));
    await page.getByText('Picked: North Hall').waitFor();
    await expectColorAt([10, 50.006]).toBe(highlightColor);
    await saveScreenshot('pick');
    await page.getByRole('button', { name: 'Use this' }).click();
    expect(JSON.parse(await result)).toMatchObject({
      latitude: expect.closeTo(50.006, 6),
      feature: { properties: { name: 'North Hall' } },
    });
    await expectColorAt([10, 50.006]).toBe('#ff0000');
  });

  it('offers no feature that a filter hides, and resolves to false on Decline', async () => {
    await call('setFeatureFilter', { layerId: 'Places', where: 'seats < 15' });
    await expectRedPlaces().toEqual(['Island Café']);
    const result = call('pick', { pick: 'feature', layerId: 'Places' });
    await page.getByRole('searchbox').fill('cafe');
    await page.getByRole('searchbox').press('Enter');
    await page.getByText('Picked: Island Café').waitFor();
    expect(await page.getByRole('radio').count()).toBe(0);
    await page.getByRole('button', { name: 'Decline' }).click();
    expect(await result).toBe('false');
    await call('resetMap');
  });

  it('attaches a screenshot of the map from the message input', async () => {
    await page.getByRole('button', { name: 'Attach a picture of the map' }).click();
    const chatEntry = page.locator('arcgis-assistant-chat-entry');
    await expect.poll(() => chatEntry.evaluate(({ attachments }) => attachments.length)).toBe(1);
    await saveScreenshot('picture');
    const [{ dataUrl }] = await chatEntry.evaluate(({ attachments }) => attachments);
    expect(await app('countRedPixels', dataUrl)).toBeGreaterThan(300);
    await chatEntry.evaluate((entry) => void (entry.attachments = []));
  });

  if (!/UTM|Leaflet/.test(library))
    it('frames a drawing across the antimeridian', async () => {
      await runInPage(async (app) => {
        const islands = {
          type: 'MultiPoint',
          coordinates: [
            [179.5, -17],
            [-179.5, -17],
          ],
        };
        await app.highlightOnMap(await app.map(), islands, { reveal: true });
      });
      const {
        center: [centerLongitude],
        bounds,
      } = await app('getView');
      expect(Math.abs(centerLongitude)).toBeCloseTo(180, 1);
      expect(bounds[2] - bounds[0]).toBeLessThan(3);
      for (const side of [-0.5, 0.5])
        await expectColorAt([centerLongitude + side, -17]).toBe(highlightColor);
      await call('resetMap');
    });

  it('removes its filters, drawings and highlight when the history is cleared', async () => {
    await call('goToAddress', { address: 'Far Inn' });
    await call('drawResource', { resourceId: 'point-1', color: '#0000ff' });
    await call('goToHomeExtent');
    await call('setFeatureFilter', { layerId: 'Places', where: "kind = 'hall'" });
    await runInPage(async ({ highlightOnMap, map, town }) =>
      highlightOnMap(await map(), town.places.features[0]),
    );
    await expectRedPlaces().toEqual(['North Hall']);
    await runInPage(() => document.querySelector('arcgis-assistant').clearChatHistory());
    await expectRedPlaces().toEqual(openPlaces);
    // The cases below draw the first shared point.
    await call('goToAddress', { address: 'Far Inn' });
    await call('goToHomeExtent');
  });

  const getQueries = () => site.queries;
  for (const defineTests of libraries[library])
    defineTests({
      app,
      call,
      runInPage,
      closeToEach,
      expectRedPlaces,
      expectColorAt,
      openPlaces,
      getPage: () => page,
      saveScreenshot,
      getQueries,
    });
});
