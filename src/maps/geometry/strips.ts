import type { Bounds } from '../types.js';
import type { Area } from './area.js';

type Strips = Record<ReturnType<Area['classifyBox']>, Bounds[]>;

const gridSize = 48;
/** Over a larger extent, the earth's curvature makes `classifyBox` inaccurate. */
const maxDegrees = 5;

/** Splits an area's bounds into strips inside it, on its boundary and outside it. `undefined` for a large or polar area. */
export function splitIntoStrips(area: Area): Strips | undefined {
  const [west, south, east, north] = area.bounds;
  const [width, height] = [east - west, north - south];
  if (Math.max(width, height) > maxDegrees || west < -180 || east > 180) return undefined;
  if (south < -80 || north > 80) return undefined;
  const getLongitude = (column: number) => west + (width * column) / gridSize;
  const getLatitude = (row: number) => south + (height * row) / gridSize;

  const strips: Strips = { all: [], part: [], none: [] };
  for (let row = 0; row < gridSize; row++) {
    for (let column = 0; column < gridSize; column++) {
      const cell: Bounds = [
        getLongitude(column),
        getLatitude(row),
        getLongitude(column + 1),
        getLatitude(row + 1),
      ];
      // A cell extends the previous strip of its class if that ends at the cell's west edge.
      const classStrips = strips[area.classifyBox(cell)];
      const last = classStrips.at(-1);
      if (last?.[1] === cell[1] && last[2] === cell[0]) last[2] = cell[2];
      else classStrips.push(cell);
    }
  }
  return strips;
}
