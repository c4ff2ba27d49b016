import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Area } from '../../../src/maps/geometry/area.js';
import { splitIntoStrips } from '../../../src/maps/geometry/strips.js';
import { createMapChat } from '../../helpers/map-chat.js';
import { collection, point, square } from '../../helpers/town.js';

const createPolygon = (...coordinates) => ({ type: 'Polygon', coordinates });
const createLine = (...coordinates) => ({ type: 'LineString', coordinates });
const createPoint = (...coordinates) => ({ type: 'Point', coordinates });

it('an area contains the same points as in Turf, including its boundary', () => {
  const corner = fc.tuple(fc.nat(8), fc.nat(8));
  fc.assert(
    fc.property(
      fc.uniqueArray(corner, { minLength: 3, maxLength: 8, selector: String }),
      corner,
      (corners, point) => {
        const shape = createPolygon([...corners, corners[0]]);
        return (
          new Area([shape]).intersects(createPoint(...point)) ===
          booleanPointInPolygon(point, shape)
        );
      },
    ),
    { seed: 3, numRuns: 1000 },
  );
});

it.each([
  ['a line that crosses it with both ends outside', createLine([-5, 2], [5, 2]), true],
  ['a line in its hole', createLine([-0.5, 0], [0.5, 0]), false],
  ['a polygon around it', createPolygon(square(0, 0, 9)), true],
  ['a polygon with it in its hole', createPolygon(square(0, 0, 9), square(0, 0, 8)), false],
  [
    'a collection with one point inside',
    { type: 'GeometryCollection', geometries: [createPoint(7, 7), createPoint(2, 2)] },
    true,
  ],
  ['no geometry', null, false],
])('an area and %s: %j intersects is %s', (_, geometry, expected) => {
  expect(new Area([createPolygon(square(0, 0, 3), square(0, 0, 1))]).intersects(geometry)).toBe(
    expected,
  );
});

it('an area contains the overlap of two of its polygons', () => {
  expect(
    new Area([createPolygon(square(0, 0, 2)), createPolygon(square(1, 1, 2))]).intersects(
      createPoint(0.5, 0.5),
    ),
  ).toBe(true);
});

it.each([
  ['to the middle of a line', createLine([-1, 0], [1, 0]), createPoint(0, 0.01), 1106],
  ['across the antimeridian', createPoint(179.995, 0), createPoint(-179.995, 0), 1113],
  ['between continents', createPoint(0, 0), createPoint(90, 0), 10_010_000],
])('distance is measured %s', (_, from, to, meters) => {
  expect([0.995, 1.005].map((part) => new Area([from], meters * part).intersects(to))).toEqual([
    false,
    true,
  ]);
});

it.each([
  ['a point past it', createPoint(-179.5, 0), true],
  ['a point before it', createPoint(179.5, 0), true],
  ['a line past it', createLine([-179.5, -5], [-179.5, 5]), true],
  ['a point on another copy of the world', createPoint(-540, 0), true],
  ['a point half a world away', createPoint(0, 0), false],
])('an area across the antimeridian and %s', (_, geometry, expected) => {
  for (const centerLongitude of [180, -180])
    expect(new Area([createPolygon(square(centerLongitude, 0, 1))]).intersects(geometry)).toBe(
      expected,
    );
});

it('islands on both sides of the antimeridian are framed and counted together', async () => {
  const chat = await createMapChat({
    isles: collection([point(179, -17, {}), point(-178, -17, {})]),
  });
  await chat.call('goToLayer', { layerId: 'isles' });
  expect(chat.map.view().center[0]).toBeCloseTo(180.5);
  expect(await chat.call('queryFeatures', { layerId: 'isles', within: 'view' })).toContain(
    'Found 2',
  );
});

it('the strips of an area classify every point outside the boundary strips correctly', () => {
  const offset = fc.integer({ min: 0, max: 1000 });
  const position = fc.tuple(offset, offset).map(([x, y]) => [10 + x / 2e4, 60 + y / 2e4]);
  fc.assert(
    fc.property(
      fc.uniqueArray(position, { minLength: 3, maxLength: 7, selector: String }),
      fc.constantFrom(0, 40, 900),
      fc.array(position, { minLength: 300, maxLength: 300 }),
      (corners, meters, points) => {
        const area = new Area([createPolygon([...corners, corners[0]])], meters);
        const { all, part } = splitIntoStrips(area);
        for (const [x, y] of points) {
          const containsPoint = ([west, south, east, north]) =>
            x >= west && x <= east && y >= south && y <= north;
          if (!part.some(containsPoint))
            expect(all.some(containsPoint)).toBe(area.intersects(createPoint(x, y)));
        }
      },
    ),
    { seed: 5, numRuns: 25 },
  );
});
