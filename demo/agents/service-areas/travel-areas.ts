import type { Feature, MultiPolygon } from 'geojson';
import type { City } from '../../city/city.js';
import type { Place } from '../../city/gazetteer.js';
import type { TravelMode } from '../../city/street-network.js';
import { computeServiceArea } from './service-area.js';

export const modeField = {
  type: 'string',
  enum: ['walk', 'drive'],
  default: 'walk',
  description: 'walk, unless the user says drive or car',
};
export const minutesField = { type: 'number', minimum: 1, maximum: 60 };

/** The search extends this far past the time limit, to find near misses. */
export const searchMarginMinutes = 2;

const colors = { walk: '#12a37f', drive: '#7c5cf0' };

export interface TravelArea extends Feature<MultiPolygon> {
  minutes: number;
  description: string;
}

/** An area for each time, shortest first, from one search of the network. */
export function computeTravelAreas(city: City, start: Place, mode: TravelMode, times: number[]) {
  const longest = Math.max(...times);
  const reached = city.network.findReachableNodes(
    start.position,
    mode,
    longest + searchMarginMinutes,
  );
  const inTime = reached.filter(({ minutes }) => minutes <= longest);
  if (!inTime.length) throw new Error(`${start.name} is too far from any street for that time.`);

  const water = city.water.features.map(({ geometry }) => geometry);
  const areas = [...new Set(times)]
    .sort((a, b) => a - b)
    .map((minutes): TravelArea => ({
      type: 'Feature',
      geometry: computeServiceArea(reached, minutes, water),
      properties: { color: colors[mode] },
      minutes,
      description: `${minutes}-minute ${mode} from ${start.name}`,
    }));

  const [west, south, east, north] = city.streets.bbox ?? [-180, -90, 180, 90];
  const leavesData = inTime.some(
    ({ position: [x, y] }) => x < west || x > east || y < south || y > north,
  );
  const caveat = leavesData ? ' The data ends at the edge of the centre, so more lies beyond.' : '';
  return { reached, areas, caveat };
}
