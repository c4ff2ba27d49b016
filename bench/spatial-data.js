// Seeded layers for the SQL rows, shared by our side, Turf and PostGIS.

import { createRandom } from '../test/helpers/random.js';

const createLayer = (count, createGeometry) => ({
  type: 'FeatureCollection',
  features: Array.from({ length: count }, (_, id) => ({
    type: 'Feature',
    properties: { id, name: `Feature ${id}` },
    geometry: createGeometry(id),
  })),
});

/** Uniform random points in a square whose side is `sideDegrees`. */
export function createPoints(count, seed = 1, sideDegrees = 1) {
  const random = createRandom(seed);
  return createLayer(count, () => ({
    type: 'Point',
    coordinates: [10 + random() * sideDegrees, 50 + random() * sideDegrees],
  }));
}

/** 3,000 jagged polygons of 200 vertices, in a grid over the square of `createPoints`. */
export function createPolygons() {
  const random = createRandom(7);
  const [columnCount, rowCount, vertexCount] = [60, 50, 200];
  return createLayer(columnCount * rowCount, (id) => {
    const ring = Array.from({ length: vertexCount }, (_, index) => {
      const angle = (2 * Math.PI * index) / vertexCount;
      const radius = 0.5 + 0.1 * random();
      return [
        10 + ((id % columnCount) + 0.5 + radius * Math.cos(angle)) / columnCount,
        50 + (Math.floor(id / columnCount) + 0.5 + radius * Math.sin(angle)) / rowCount,
      ];
    });
    return { type: 'Polygon', coordinates: [[...ring, ring[0]]] };
  });
}

export const countPerPolygonSql =
  'SELECT z.id, count(*) FROM zones z JOIN points p ON ST_Intersects(z.geom, p.geom) GROUP BY z.id';
