import booleanPointInPolygon from '@turf/boolean-point-in-polygon';
import Flatbush from 'flatbush';
import { createPoints, createPolygons } from '../spatial-data.js';

let points, zones;

export function createLayers(pointCount) {
  points = createPoints(pointCount).features;
  zones = createPolygons().features;
}

function indexZones() {
  const index = new Flatbush(zones.length);
  for (const { geometry } of zones) {
    const [ring] = geometry.coordinates;
    const [xs, ys] = [ring.map(([x]) => x), ring.map(([, y]) => y)];
    index.add(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
  }
  index.finish();
  return index;
}

/** Counts the points in each polygon. */
export function measureQuery() {
  const start = performance.now();
  const index = indexZones();
  const counts = new Uint32Array(zones.length);
  for (const { geometry } of points) {
    const [x, y] = geometry.coordinates;
    for (const zone of index.search(x, y, x, y))
      if (booleanPointInPolygon(geometry.coordinates, zones[zone])) counts[zone]++;
  }
  if (!counts[0]) throw new Error('No points in the first polygon');
  return performance.now() - start;
}
