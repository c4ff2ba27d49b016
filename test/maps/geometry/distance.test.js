import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findAnchor } from '../../../src/maps/geometry/anchor.js';
import { Area } from '../../../src/maps/geometry/area.js';
import { getDistanceMeters } from '../../../src/maps/geometry/distance.js';
import { boundsToPolygon } from '../../../src/maps/geometry/shapes.js';
import { square } from '../../helpers/town.js';
import { getVincentyMeters, getVincentyMetersToPath } from '../../helpers/vincenty.js';

const createPoint = (coordinates) => ({ type: 'Point', coordinates });
const createLine = (...coordinates) => ({ type: 'LineString', coordinates });
const createPolygon = (...coordinates) => ({ type: 'Polygon', coordinates });
const clampLatitude = (latitude) => Math.max(-90, Math.min(90, latitude));
const wrapLongitude = ([x, y]) => [((((x + 180) % 360) + 360) % 360) - 180, y];

const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((step) => min + ((max - min) * step) / 1e6);
const center = fc.tuple(
  fc.oneof(between(-180, 180), between(179, 180)),
  fc.oneof(between(-90, 90), between(86, 90), between(-90, -86)),
);
/** Positions around one center, from meters to thousands of kilometers apart. */
const cluster = (count) =>
  fc
    .tuple(
      center,
      fc.constantFrom(0.0005, 0.05, 2, 40),
      fc.array(fc.tuple(between(-1, 1), between(-1, 1)), { minLength: count, maxLength: count }),
    )
    .map(([[x, y], degrees, offsets]) =>
      offsets.map(([dx, dy]) => [x + dx * degrees, clampLatitude(y + dy * degrees)]),
    );

function expectDistance(areaGeometry, geometry, expectedMeters) {
  const margin = 0.01 + expectedMeters * 1e-7;
  expect(new Area([areaGeometry], expectedMeters + margin).intersects(geometry)).toBe(true);
  if (expectedMeters > margin)
    expect(new Area([areaGeometry], expectedMeters - margin).intersects(geometry)).toBe(false);
}

it("distances between points agree with Vincenty's formula to a millimeter", () => {
  fc.assert(
    fc.property(fc.oneof(cluster(2), fc.tuple(center, center)), ([from, to]) => {
      const expected = getVincentyMeters(from, to);
      fc.pre(Number.isFinite(expected));
      expect(Math.abs(getDistanceMeters(from, to) - expected)).toBeLessThan(0.001);
      expectDistance(createPoint(from), createPoint(wrapLongitude(to)), expected);
    }),
    { seed: 11, numRuns: 500 },
  );
});

it('the distance between a point and a line is geodesic, at the poles and the antimeridian too', () => {
  fc.assert(
    fc.property(cluster(4), ([position, ...path]) => {
      const expected = getVincentyMetersToPath(position, path);
      const point = createPoint(wrapLongitude(position));
      expectDistance(createLine(...path), point, expected);
      expectDistance(point, createLine(...path), expected);
    }),
    { seed: 12, numRuns: 200 },
  );
});

it('the distance to a box with a hole is geodesic, for any width up to the whole world', () => {
  fc.assert(
    fc.property(
      fc.tuple(between(-180, 0), between(-80, 40), between(1, 360), between(1, 45)),
      center,
      ([west, south, width, height], position) => {
        const [east, north] = [Math.min(west + width, 180), south + height];
        const [dx, dy] = [(east - west) / 8, height / 8];
        const rings = [
          [west, south, east, north],
          [west + dx, south + dy, east - dx, north - dy],
        ].map((bounds) => boundsToPolygon(bounds).coordinates[0]);
        const polygon = createPolygon(...rings);
        const expected = booleanPointInPolygon(position, polygon)
          ? 0
          : Math.min(...rings.map((ring) => getVincentyMetersToPath(position, ring)));
        expectDistance(polygon, createPoint(position), expected);
        expectDistance(createPoint(position), polygon, expected);
      },
    ),
    { seed: 13, numRuns: 50 },
  );
});

it('points 55 km outside a box around the tropics are within 100 km of it', () => {
  const area = new Area([boundsToPolygon([-180, -23.4, 180, 23.4])], 100_000);
  const positions = [
    [0, 23.9],
    [100, -23.9],
    [0, 24.4],
  ];
  expect(positions.map((position) => area.intersects(createPoint(position)))).toEqual([
    true,
    true,
    false,
  ]);
});

it.each([
  ['a line inside', createLine([2, -2], [2, 2]), true],
  ['a line along the boundary', createLine([3, -3], [3, 3]), true],
  ['a line that ends outside', createLine([2, 0], [4, 0]), false],
  ['a line across the hole, with both ends inside', createLine([-2.9, 0], [2, 0]), false],
  ['a polygon around the hole', createPolygon(square(0, 0, 2)), false],
  ['the same polygon', createPolygon(square(0, 0, 3), square(0, 0, 1)), true],
])('containment in a polygon with a hole is decided for %s', (_, geometry, expected) => {
  const area = new Area([createPolygon(square(0, 0, 3), square(0, 0, 1))]);
  expect(area.contains(geometry)).toBe(expected);
});

it('a line across the shared boundary of two polygons is contained in their union', () => {
  const area = new Area([createPolygon(square(0, 0, 1)), createPolygon(square(2, 0, 1))]);
  expect(area.contains(createLine([0, 0], [2.5, 0.5]))).toBe(true);
});

it('the anchor of a concave polygon or of one with a hole is on its surface', () => {
  const radii = fc.array(between(0.05, 1), { minLength: 5, maxLength: 14 });
  fc.assert(
    fc.property(radii, fc.boolean(), (lengths, hasHole) => {
      const ring = lengths.map((length, index) => {
        const angle = (2 * Math.PI * index) / lengths.length;
        return [length * Math.cos(angle), length * Math.sin(angle)];
      });
      const outline = [...ring, ring[0]];
      const holes = hasHole ? [outline.map(([x, y]) => [0.9 * x, 0.9 * y])] : [];
      const polygon = createPolygon(outline, ...holes);
      return booleanPointInPolygon(findAnchor([polygon]), polygon, { ignoreBoundary: true });
    }),
    { seed: 14, numRuns: 300 },
  );
});
