import { createMemoryMap, executeSql } from '/assistant-shell.js';
import { createPoints, createPolygons } from '../spatial-data.js';

let map;

/** The density of the points is that of 100,000 in a square degree, whatever `pointCount` is. */
export async function createLayers(pointCount, otherLayer) {
  const sideDegrees = otherLayer === 'zones' ? 1 : Math.sqrt(pointCount / 100_000);
  map = await createMemoryMap({
    points: createPoints(pointCount, 1, sideDegrees),
    [otherLayer]:
      otherLayer === 'zones' ? createPolygons() : createPoints(pointCount, 2, sideDegrees),
  });
}

export async function measureQuery(sql) {
  const start = performance.now();
  const { rowCount } = await executeSql(map, sql);
  if (!rowCount) throw new Error(`No rows from ${sql}`);
  return performance.now() - start;
}
