import type { Position } from 'geojson';
import { isInsideRings } from '../../geometry/planar.js';
import { getPolygons, type Shape } from '../../geometry/shapes.js';
import {
  getInteriorPoint,
  isValid,
  polygonize,
  toPlanar,
  toShapes,
  unionAll,
  type PlanarGeometry,
} from './jsts.js';

export interface Topology {
  geometry: PlanarGeometry;
  isRepaired: boolean;
}

const isSamePosition = (a: Position, b: Position) => a[0] === b[0] && a[1] === b[1];
const isClosed = (ring: Position[]) => isSamePosition(ring[0]!, ring.at(-1)!);
const isWellFormed = (rings: Position[][]) =>
  rings.length > 0 && rings.every((ring) => ring.length >= 4 && isClosed(ring));

/** Keeps what is inside by the even-odd rule, as PostGIS's ST_MakeValid does. */
function repairPolygon(rings: Position[][]): PlanarGeometry[] {
  const coordinates = rings.filter((ring) => ring.length >= 3).map((ring) => [...ring, ring[0]!]);
  if (!coordinates.length) return [];
  return polygonize(toPlanar([{ type: 'MultiLineString', coordinates }])).filter((face) => {
    const [point] = toShapes(getInteriorPoint(face));
    return isInsideRings(point!.coordinates as Position, coordinates);
  });
}

/** JSTS rejects a line of one position. */
function padLines(shape: Shape): Shape {
  const pad = (line: Position[]) => (line.length === 1 ? [line[0]!, line[0]!] : line);
  if (shape.type === 'LineString') return { ...shape, coordinates: pad(shape.coordinates) };
  if (shape.type !== 'MultiLineString') return shape;
  return { ...shape, coordinates: shape.coordinates.map(pad) };
}

/** `shape` as a valid JSTS geometry. Overlapping parts of a MultiPolygon are merged. */
export function toValidGeometry(shape: Shape): Topology {
  const polygons = getPolygons(shape);
  if (!polygons.length) return { geometry: toPlanar([padLines(shape)]), isRepaired: false };
  if (polygons.every(isWellFormed)) {
    const geometry = toPlanar([shape]);
    if (isValid(geometry)) return { geometry, isRepaired: false };
  }
  return { geometry: unionAll(polygons.flatMap(repairPolygon)), isRepaired: true };
}
