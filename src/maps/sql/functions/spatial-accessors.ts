import { getPaths, getPolygons } from '../../geometry/shapes.js';
import { createSqlError } from '../errors.js';
import { splitShape } from '../geometry/antimeridian.js';
import { formatWkt, toGeoJson } from '../geometry/jsts.js';
import { getArea, getAzimuth, getLength, getPerimeter } from '../geometry/measure.js';
import { getMinDistance } from '../geometry/min-distance.js';
import { SqlGeometry } from '../geometry/sql-geometry.js';
import { defineScalar, type FunctionDefinition } from './definition.js';

const getTypeName = ({ shapes }: SqlGeometry) => toGeoJson(shapes).type;

const listMembers = ({ shapes }: SqlGeometry) =>
  shapes.length === 1 ? splitShape(shapes[0]!) : shapes;

const defineCoordinate = (name: string, axis: number) =>
  defineScalar(name, ['geometry'], (geometry) => {
    if (geometry.point || geometry.isEmpty) return geometry.point?.[axis];
    throw createSqlError(
      `${name} expects a point, not a ${getTypeName(geometry)}. Write ${name}(ST_Centroid(geom)).`,
    );
  });

// An optional last number is PostGIS's `use_spheroid`, or a count of digits. It has no effect.
export const spatialAccessors: FunctionDefinition[] = [
  defineScalar('ST_Area', ['geometry', 'number?'], ({ validShapes }) => getArea(validShapes)),
  defineScalar('ST_Length', ['geometry', 'number?'], ({ shapes }) => getLength(shapes)),
  defineScalar('ST_Perimeter', ['geometry', 'number?'], ({ validShapes }) =>
    getPerimeter(validShapes),
  ),
  ...['ST_Distance', 'ST_DistanceSphere'].map((name) =>
    defineScalar(name, ['geometry', 'geometry', 'number?'], (a, b) => getMinDistance(a, b)),
  ),
  defineScalar('ST_Azimuth', ['geometry', 'geometry'], (a, b) => {
    if (a.point && b.point) return getAzimuth(a.point, b.point);
    throw createSqlError('ST_Azimuth expects two points. Write ST_Centroid(geom) for a shape.');
  }),
  defineCoordinate('ST_X', 0),
  defineCoordinate('ST_Y', 1),
  ...['ST_XMin', 'ST_YMin', 'ST_XMax', 'ST_YMax'].map((name, index) =>
    defineScalar(name, ['geometry'], ({ bounds }) => bounds[index]),
  ),
  defineScalar('ST_AsText', ['geometry', 'number?'], ({ shapes }) => formatWkt(shapes)),
  defineScalar('ST_AsGeoJSON', ['geometry', 'number?'], ({ shapes }) =>
    JSON.stringify(toGeoJson(shapes)),
  ),
  defineScalar('ST_GeometryType', ['geometry'], (geometry) => `ST_${getTypeName(geometry)}`),
  defineScalar('GeometryType', ['geometry'], (geometry) => getTypeName(geometry).toUpperCase()),
  defineScalar('ST_NPoints', ['geometry'], ({ shapes }) => shapes.flatMap(getPaths).flat().length),
  defineScalar('ST_NumGeometries', ['geometry'], (geometry) => listMembers(geometry).length),
  defineScalar('ST_GeometryN', ['geometry', 'number'], (geometry, position) => {
    const member = listMembers(geometry)[position - 1];
    return member && SqlGeometry.fromShapes([member]);
  }),
  defineScalar(
    'ST_NRings',
    ['geometry'],
    ({ shapes }) => shapes.flatMap(getPolygons).flat().length,
  ),
  defineScalar('ST_NumInteriorRings', ['geometry'], ({ shapes }) => {
    const [rings, second] = shapes.flatMap(getPolygons);
    return rings && !second ? rings.length - 1 : null;
  }),
  defineScalar('ST_NDims', ['geometry'], () => 2),
  defineScalar('ST_SRID', ['geometry'], () => 4326),
];
