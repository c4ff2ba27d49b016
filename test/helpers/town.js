const createFeature = (type, coordinates, properties) => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
export const collection = (features) => ({ type: 'FeatureCollection', features });
export const point = (x, y, properties) => createFeature('Point', [x, y], properties);
export const square = (x, y, half) => [
  [x - half, y - half],
  [x + half, y - half],
  [x + half, y + half],
  [x - half, y + half],
  [x - half, y - half],
];

const createPlace = (name, kind, seats, x, y) => point(x, y, { name, kind, seats });

/** A fictional town. The Ring has a hole that contains the Island Café, and a second part that contains the Far Inn. */
export const town = {
  zones: collection([
    createFeature(
      'MultiPolygon',
      [[square(10, 50, 0.01), square(10, 50, 0.003).reverse()], [square(10.02, 50.01, 0.003)]],
      { name: 'Ring' },
    ),
  ]),
  places: collection([
    createPlace('Island Café', 'cafe', 10, 10, 50),
    createPlace("Baker's Corner", 'cafe', 30, 10.006, 50),
    createPlace('North Hall', 'hall', 200, 10, 50.006),
    createPlace('Far Inn', 'inn', null, 10.02, 50.01),
    createPlace('West Café', 'cafe', 20, 9.98, 49.995),
    createPlace('Closed Café', 'cafe', 4, 9.994, 49.994),
  ]),
};
