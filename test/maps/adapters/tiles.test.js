import { expect, it } from 'vitest';
import { mergeTileFeatures } from '../../../src/maps/adapters/tiles.js';
import { Area } from '../../../src/maps/geometry/area.js';

const createLine = (...coordinates) => ({ type: 'LineString', coordinates });
const createPoint = (...coordinates) => ({ type: 'Point', coordinates });

it('a feature of several tiles intersects an area with any of its pieces', () => {
  const pieces = [createLine([0, 0], [1, 0]), createLine([1, 0], [9, 0])].map((geometry) => ({
    id: 1,
    geometry,
  }));
  const { features } = mergeTileFeatures(pieces);
  expect(
    features.map(({ geometry }) => new Area([createPoint(0, 0)]).intersects(geometry)),
  ).toEqual([true]);
});

const createPiece = (tile, id, geometry, properties = {}) => ({ tile, id, geometry, properties });

it.each([
  ['names', (x) => ({ name: `Well ${x}` })],
  ['equal attributes', () => ({ kind: 'well' })],
  ['attributes that repeat in each tile', (x) => ({ depth: x % 2 })],
])('points with %s that are numbered per tile all count', (_, getProperties) => {
  const pieces = [0, 1, 2, 3].map((x) =>
    createPiece(x >> 1, x % 2, createPoint(x, 0), getProperties(x)),
  );
  expect(mergeTileFeatures(pieces).features).toHaveLength(4);
});

it.each([
  [
    'a point in the buffer of a second tile, under another id',
    [createPiece(0, 1, createPoint(1, 0)), createPiece(1, 2, createPoint(1, 0))],
    1,
  ],
  [
    'two identical points of one tile',
    [1, 2].map((id) => createPiece(0, id, createPoint(1, 0))),
    2,
  ],
  [
    'two separate lines with the id 1',
    [0, 5].map((x) => createPiece(x, 1, createLine([x, 0], [x + 1, 0]))),
    2,
  ],
  [
    'two separate parts of a feature with a global id',
    [0, 5].map((x) => createPiece(x, 907, createLine([x, 0], [x + 1, 0]))),
    1,
  ],
])('tile pieces are counted correctly for %s', (_, pieces, count) => {
  expect(mergeTileFeatures(pieces).features).toHaveLength(count);
});
