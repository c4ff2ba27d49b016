import { createScalingRow } from '../scaled.js';
import { texts } from '../texts.js';

const layerId = 'trees';
const point = { x: 10.05, y: 50.05 };
const queries = [
  ['queryFeatures', { layerId, where: "kind = 'oak' AND height > 20" }],
  ['queryFeatures', { layerId, geometryFilter: { point, distance: 500 } }],
  // A fifth of the features.
  ['queryFeatures', { layerId, geometryFilter: { point, distance: 2250 } }],
  ['getTopFeatures', { layerId, orderByFields: ['height DESC'] }],
  ['getStatistics', { layerId, statisticType: 'avg', fieldName: 'height', groupBy: 'kind' }],
];

const withMap = (bench, setting, work) =>
  bench.runInPage('ours-maps', async (page) => {
    await page.setViewportSize({ width: 800, height: 700 });
    await page.evaluate((setting) => window.chat.showMap(...setting), setting);
    await page.evaluate(() => window.chat.prepare());
    await page.waitForTimeout(500);
    return work(page);
  });

// The view is away from the features, so that the library's drawing is not counted.
const measureSlowestQuery = (library) => (count) => (bench) =>
  withMap(bench, [library, count, [11, 51]], async (page) => {
    const times = [];
    for (const query of queries)
      times.push((await page.evaluate((query) => window.chat.call(...query), query)).ms);
    return Math.max(...times);
  });

const frameMs = (library, text) => (bench) =>
  withMap(bench, [library, 2000, [10.05, 50.05]], (page) =>
    page.evaluate(async (text) => {
      const wait = (ms) => () => new Promise((resolve) => setTimeout(resolve, ms));
      await window.chat.frameMs(wait(500));
      return window.chat.frameMs(text ? () => window.drive.stream(text, 4) : wait(2500));
    }, text),
  );

export default [
  ...['memory', 'maplibre', 'leaflet', 'openlayers', 'arcgis'].map((library) =>
    createScalingRow(
      `map query, ${library}: # features`,
      100_000,
      measureSlowestQuery(library),
      'at most 200',
    ),
  ),
  ...['maplibre', 'openlayers'].map((library) => ({
    name: `panning while an answer streams, ${library}`,
    unit: 'ms a frame',
    ours: frameMs(library, texts.answer(10_000)),
    baseline: { 'with no answer': frameMs(library) },
    target: 'about 1x',
  })),
];
