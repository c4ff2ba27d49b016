import { readFile } from 'node:fs/promises';
import { tsImport } from 'tsx/esm/api';
import { measureMs } from '../scaled.js';

const demo = new URL('../../demo/', import.meta.url);
let modules;

/** In a city that has just loaded, so that building its street graph is included. */
const measureInCity = (work) => async () => {
  const load = (path) => tsImport(new URL(path, demo).href, import.meta.url);
  modules ??= {
    ...(await load('city/city.ts')),
    ...(await load('agents/service-areas/travel-areas.ts')),
  };
  const read = async (name) => JSON.parse(await readFile(new URL(`data/${name}.geojson`, demo)));
  const city = await modules.loadCity(read);
  const [west, south, east, north] = city.streets.bbox;
  const getPosition = (part) => [west + (east - west) * part, south + (north - south) * part];
  return measureMs(() => work(city, getPosition));
};

const measureAreas = (mode, minutes) =>
  measureInCity((city, getPosition) =>
    modules.computeTravelAreas(city, { name: 'Here', position: getPosition(0.5) }, mode, minutes),
  );
const measureRoute = (from, to) =>
  measureInCity(
    (city, getPosition) =>
      city.network.findRoute(getPosition(from), getPosition(to), 'walk')?.length,
  );

export default [
  {
    name: 'demo: service areas, 20, 40 and 60 minutes on foot',
    unit: 'ms',
    ours: measureAreas('walk', [20, 40, 60]),
    baseline: { '5 minutes': measureAreas('walk', [5]) },
  },
  {
    name: 'demo: a route across the city',
    unit: 'ms',
    ours: measureRoute(0, 1),
    baseline: { 'a tenth of the way': measureRoute(0.5, 0.6) },
  },
];
