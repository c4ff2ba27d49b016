import type { Geometry, Position } from 'geojson';
import {
  getFeatureBounds,
  getPolygons,
  getPaths,
  getShapes,
  type Shape,
} from '../../geometry/shapes.js';
import { createSqlError } from '../errors.js';
import { gatherShapes, splitShape } from '../geometry/antimeridian.js';
import { createBuffer } from '../geometry/buffer.js';
import { findClosestPoint } from '../geometry/closest-point.js';
import { createEnvelope } from '../geometry/envelope.js';
import {
  getCentroid,
  getConvexHull,
  getInteriorPoint,
  toPlanar,
  toShapes,
  type PlanarGeometry,
} from '../geometry/jsts.js';
import { intersectGeometries, subtractGeometry, unionGeometries } from '../geometry/overlay.js';
import { SqlGeometry } from '../geometry/sql-geometry.js';
import {
  createGeometry,
  defineAggregate,
  defineScalar,
  toGeometry,
  type FunctionDefinition,
} from './definition.js';

/** A circle's area is then 0.16% too small. With PostGIS's 8 it would be 0.64%. */
const defaultQuadrantSegments = 16;
const maxBufferMeters = 5_000_000;

function assertWgs84(functionName: string, srid = 4326): void {
  if (srid === 4326 || srid === 0) return;
  throw createSqlError(
    `${functionName} does not support SRID ${srid}. All geometry is in WGS 84 (4326), and lengths, distances and areas are already in meters, so use geom as it is.`,
  );
}

const definePlanar = (name: string, derive: (geometry: PlanarGeometry) => PlanarGeometry) =>
  defineScalar(name, ['geometry'], (geometry) => {
    if (geometry.point || geometry.isEmpty) return geometry;
    const parts = gatherShapes(geometry.validShapes);
    return SqlGeometry.fromShapes(parts.length ? toShapes(derive(toPlanar(parts))) : []);
  });

/** A function of two geometries that is also an aggregate of one. */
const defineCombiner = (name: string, combine: (geometries: SqlGeometry[]) => SqlGeometry) => [
  defineScalar(name, ['geometry', 'geometry'], (a, b) => combine([a, b])),
  defineAggregate(name, toGeometry, combine),
];

function collectGeometries(geometries: SqlGeometry[]): SqlGeometry {
  const parts = geometries.flatMap(({ shapes }) => shapes.flatMap(splitShape));
  const type = parts[0]?.type;
  // Polygons may overlap, which is valid in a collection but not in a MultiPolygon.
  if (type === 'Polygon' || !type || parts.some((part) => part.type !== type))
    return SqlGeometry.fromShapes(parts);
  const coordinates = parts.map((part) => part.coordinates);
  return SqlGeometry.fromShapes([{ type: `Multi${type}`, coordinates } as Shape]);
}

function createLine(geometries: SqlGeometry[]): SqlGeometry {
  const coordinates = geometries.flatMap(({ shapes }) => shapes.flatMap(getPaths).flat());
  return SqlGeometry.fromShapes(coordinates.length ? [{ type: 'LineString', coordinates }] : []);
}

function createExtent(geometries: SqlGeometry[]): SqlGeometry {
  const parts = gatherShapes(geometries.flatMap(({ shapes }) => shapes));
  const bounds = getFeatureBounds(parts.map((geometry) => ({ geometry })));
  return SqlGeometry.fromShapes(bounds ? [createEnvelope(bounds)] : []);
}

function getEndPoint({ shapes }: SqlGeometry, index: number): SqlGeometry | undefined {
  const lines = shapes.filter(({ type }) => type.endsWith('LineString'));
  const position: Position | undefined = lines.flatMap(getPaths).at(index)?.at(index);
  return position && SqlGeometry.fromPoint(position[0]!, position[1]!);
}

function getBoundary({ validShapes }: SqlGeometry): SqlGeometry {
  const coordinates = validShapes.flatMap(getPolygons).flat();
  if (!coordinates.length) throw createSqlError('ST_Boundary expects a polygon.');
  return SqlGeometry.fromShapes([{ type: 'MultiLineString', coordinates }]);
}

/** A join evaluates its condition for each pair of rows, so the recent buffers are cached. */
function defineBuffer(): FunctionDefinition {
  const cache = new Map<string, SqlGeometry>();
  return defineScalar('ST_Buffer', ['geometry', 'number', 'text?'], (geometry, meters, style) => {
    const segments = Number(style?.replace(/^quad_segs=/, '') ?? defaultQuadrantSegments);
    if (!(segments >= 1 && segments <= 256))
      throw createSqlError(`ST_Buffer takes 'quad_segs=N', with N from 1 to 256, not '${style}'.`);
    if (Math.abs(meters) > maxBufferMeters)
      throw createSqlError(`ST_Buffer takes at most ${maxBufferMeters} meters, not ${meters}.`);
    const identity = geometry.point ?? geometry.handle;
    const key = `${identity} ${meters} ${segments}`;
    const result = cache.get(key) ?? createBuffer(geometry, meters, segments);
    if (cache.size >= 10_000) cache.clear();
    if (identity !== undefined) cache.set(key, result);
    return result;
  });
}

export const createSpatialConstructors = (): FunctionDefinition[] => [
  ...['ST_Point', 'ST_MakePoint'].map((name) =>
    defineScalar(name, ['number', 'number', 'number?'], (x, y, srid) => {
      // The third argument of ST_MakePoint is an altitude.
      if (name === 'ST_Point') assertWgs84(name, srid);
      return createGeometry([{ type: 'Point', coordinates: [x, y] }], name);
    }),
  ),
  ...[
    'ST_GeomFromText',
    'ST_GeogFromText',
    'ST_GeographyFromText',
    'ST_SetSRID',
    'ST_Transform',
  ].map((name) =>
    defineScalar(name, ['geometry', 'number?'], (geometry, srid) => {
      assertWgs84(name, srid);
      return geometry;
    }),
  ),
  defineScalar('ST_GeomFromGeoJSON', ['text'], (text) =>
    createGeometry(getShapes(JSON.parse(text) as Geometry), 'ST_GeomFromGeoJSON'),
  ),
  defineScalar(
    'ST_MakeEnvelope',
    ['number', 'number', 'number', 'number', 'number?'],
    (west, south, east, north, srid) => {
      assertWgs84('ST_MakeEnvelope', srid);
      const corners: Shape = {
        type: 'MultiPoint',
        coordinates: [
          [west, south],
          [east, north],
        ],
      };
      createGeometry([corners], 'ST_MakeEnvelope');
      return SqlGeometry.fromShapes([createEnvelope([west, south, east, north])]);
    },
  ),
  defineBuffer(),
  defineScalar('ST_Intersection', ['geometry', 'geometry'], intersectGeometries),
  defineScalar('ST_Difference', ['geometry', 'geometry'], subtractGeometry),
  defineScalar('ST_SymDifference', ['geometry', 'geometry'], (a, b) =>
    unionGeometries([subtractGeometry(a, b), subtractGeometry(b, a)]),
  ),
  ...defineCombiner('ST_Union', unionGeometries),
  ...defineCombiner('ST_Collect', collectGeometries),
  ...defineCombiner('ST_MakeLine', createLine),
  definePlanar('ST_Centroid', getCentroid),
  definePlanar('ST_PointOnSurface', getInteriorPoint),
  definePlanar('ST_ConvexHull', getConvexHull),
  defineScalar('ST_Envelope', ['geometry'], (geometry) =>
    geometry.point ? geometry : createExtent([geometry]),
  ),
  defineAggregate('ST_Extent', toGeometry, createExtent),
  defineScalar('ST_Boundary', ['geometry'], getBoundary),
  defineScalar('ST_ExteriorRing', ['geometry'], ({ shapes }) => {
    const [rings, second] = shapes.flatMap(getPolygons);
    const coordinates = second ? undefined : rings?.[0];
    return coordinates && SqlGeometry.fromShapes([{ type: 'LineString', coordinates }]);
  }),
  defineScalar('ST_ClosestPoint', ['geometry', 'geometry'], findClosestPoint),
  defineScalar('ST_StartPoint', ['geometry'], (geometry) => getEndPoint(geometry, 0)),
  defineScalar('ST_EndPoint', ['geometry'], (geometry) => getEndPoint(geometry, -1)),
  defineScalar('ST_CollectionExtract', ['geometry', 'number'], ({ shapes }, kind) => {
    const suffix = ['Point', 'LineString', 'Polygon'][kind - 1];
    if (!suffix) throw createSqlError(`ST_CollectionExtract takes 1, 2 or 3, not ${kind}.`);
    return SqlGeometry.fromShapes(shapes.filter(({ type }) => type.endsWith(suffix)));
  }),
  defineScalar('ST_MakeValid', ['geometry'], ({ validShapes }) =>
    SqlGeometry.fromShapes(validShapes),
  ),
];
