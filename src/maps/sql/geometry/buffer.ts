import geographiclib from 'geographiclib-geodesic';
import type { Position } from 'geojson';
import { radiansPerDegree } from '../../geometry/ellipsoid.js';
import { getExtent, mapPositions, getPaths, type Shape } from '../../geometry/shapes.js';
import { gatherShapes } from './antimeridian.js';
import { buffer, toPlanar, toShapes } from './jsts.js';
import { unionGeometries } from './overlay.js';
import { densifyPath } from './segments.js';
import { SqlGeometry } from './sql-geometry.js';

const { WGS84 } = geographiclib.Geodesic;
/** An edge this short is as straight in the projection as in longitude and latitude, to about 3 cm. */
const maxEdgeDegrees = 0.01;
/** Within this span, the projection's scale error is under 0.1%. */
const maxSpanDegrees = 8;

function mapPaths(shape: Shape, convert: (path: Position[]) => Position[]): Shape {
  if (shape.type === 'LineString') return { ...shape, coordinates: convert(shape.coordinates) };
  if (shape.type !== 'Polygon') return shape;
  return { ...shape, coordinates: shape.coordinates.map(convert) };
}

/** Buffers single parts in an azimuthal equidistant projection at their center. */
function bufferLocally(parts: Shape[], meters: number, quadrantSegments: number): Shape[] {
  const [west = 0, south = 0, east = 0, north = 0] = getExtent(parts.flatMap(getPaths)) ?? [];
  const [longitude, latitude] = [(west + east) / 2, (south + north) / 2];
  function project(position: Position): Position {
    const { s12, azi1 } = WGS84.Inverse(latitude, longitude, position[1]!, position[0]!);
    const azimuth = azi1! * radiansPerDegree;
    return [s12! * Math.sin(azimuth), s12! * Math.cos(azimuth)];
  }
  function unproject([x = 0, y = 0]: Position): Position {
    const azimuth = Math.atan2(x, y) / radiansPerDegree;
    const { lon2, lat2 } = WGS84.Direct(latitude, longitude, azimuth, Math.hypot(x, y));
    return [lon2!, lat2!];
  }
  const projected = parts
    .map((part) => mapPaths(part, (path) => densifyPath(path, maxEdgeDegrees)))
    .map((part) => mapPositions(part, project) as Shape);
  // JSTS removes vertices that it finds collinear, but a long edge bends when it is unprojected.
  const maxEdgeMeters = Math.max(2000, Math.abs(meters) / 4);
  return toShapes(buffer(toPlanar(projected), meters, quadrantSegments)).map((shape) => {
    const densify = (ring: Position[]) => densifyPath(ring, maxEdgeMeters).map(unproject);
    if (shape.type !== 'MultiPolygon') return mapPaths(shape, densify);
    return { ...shape, coordinates: shape.coordinates.map((rings) => rings.map(densify)) };
  });
}

/** All that lies within `meters` of `geometry`. A negative distance shrinks polygons. */
export function createBuffer(geometry: SqlGeometry, meters: number, quadrantSegments: number) {
  const parts = gatherShapes(geometry.validShapes);
  const [west = 0, south = 0, east = 0, north = 0] = getExtent(parts.flatMap(getPaths)) ?? [];
  const isCompact = parts.length < 2 || Math.max(east - west, north - south) <= maxSpanDegrees;
  const buffers = (isCompact ? [parts] : parts.map((part) => [part])).map((group) =>
    SqlGeometry.fromShapes(bufferLocally(group, meters, quadrantSegments)),
  );
  return isCompact ? buffers[0]! : unionGeometries(buffers);
}
