// The only module that imports JSTS, whose declarations type every geometry as `any`.
import type { Geometry, Position } from 'geojson';
import Centroid from 'jsts/org/locationtech/jts/algorithm/Centroid.js';
import ConvexHull from 'jsts/org/locationtech/jts/algorithm/ConvexHull.js';
import InteriorPoint from 'jsts/org/locationtech/jts/algorithm/InteriorPoint.js';
import GeometryFactory from 'jsts/org/locationtech/jts/geom/GeometryFactory.js';
import GeoJSONReader from 'jsts/org/locationtech/jts/io/GeoJSONReader.js';
import GeoJSONWriter from 'jsts/org/locationtech/jts/io/GeoJSONWriter.js';
import WKTReader from 'jsts/org/locationtech/jts/io/WKTReader.js';
import WKTWriter from 'jsts/org/locationtech/jts/io/WKTWriter.js';
import BufferOp from 'jsts/org/locationtech/jts/operation/buffer/BufferOp.js';
import DistanceOp from 'jsts/org/locationtech/jts/operation/distance/DistanceOp.js';
import OverlayOp from 'jsts/org/locationtech/jts/operation/overlay/OverlayOp.js';
import SnapIfNeededOverlayOp from 'jsts/org/locationtech/jts/operation/overlay/snap/SnapIfNeededOverlayOp.js';
import Polygonizer from 'jsts/org/locationtech/jts/operation/polygonize/Polygonizer.js';
import RelateOp from 'jsts/org/locationtech/jts/operation/relate/RelateOp.js';
import UnaryUnionOp from 'jsts/org/locationtech/jts/operation/union/UnaryUnionOp.js';
import IsValidOp from 'jsts/org/locationtech/jts/operation/valid/IsValidOp.js';
import type { Shape } from '../../geometry/shapes.js';

/** A JSTS geometry, in the longitude–latitude plane or a local projection. */
export interface PlanarGeometry {
  isEmpty(): boolean;
  getGeometryType(): string;
  getNumGeometries(): number;
  getGeometryN(index: number): PlanarGeometry;
}

export type Relation =
  'intersects' | 'contains' | 'covers' | 'touches' | 'crosses' | 'overlaps' | 'equalsTopo';
export type Overlay = 'INTERSECTION' | 'UNION' | 'DIFFERENCE' | 'SYMDIFFERENCE';

const factory = new GeometryFactory();
const geoJsonReader = new GeoJSONReader(factory);
const geoJsonWriter = new GeoJSONWriter();

export const toGeoJson = (shapes: Shape[]): Geometry =>
  shapes.length === 1 ? shapes[0]! : { type: 'GeometryCollection', geometries: shapes };

export const toPlanar = (shapes: Shape[]): PlanarGeometry => geoJsonReader.read(toGeoJson(shapes));

/** The members of a GeometryCollection, or else the geometry itself. Empty ones are omitted. */
export function listMembers(geometry: PlanarGeometry): PlanarGeometry[] {
  if (geometry.isEmpty()) return [];
  if (geometry.getGeometryType() !== 'GeometryCollection') return [geometry];
  return Array.from({ length: geometry.getNumGeometries() }, (_, index) =>
    listMembers(geometry.getGeometryN(index)),
  ).flat();
}

export const toShapes = (geometry: PlanarGeometry): Shape[] =>
  listMembers(geometry).map((member) => geoJsonWriter.write(member as never) as Shape);

export const parseWkt = (text: string) => toShapes(new WKTReader(factory).read(text));

export const formatWkt = (shapes: Shape[]): string =>
  new WKTWriter(factory)
    .write(toPlanar(shapes) as never)
    .replace(/ \(/g, '(')
    .replace(/, /g, ',');

export const isValid = (geometry: PlanarGeometry): boolean => new IsValidOp(geometry).isValid();

export const relate = (relation: Relation, a: PlanarGeometry, b: PlanarGeometry): boolean =>
  RelateOp[relation](a, b);

/** Neither operand may be a GeometryCollection. */
export const overlay = (operation: Overlay, a: PlanarGeometry, b: PlanarGeometry): PlanarGeometry =>
  SnapIfNeededOverlayOp.overlayOp(a, b, OverlayOp[operation]);

export const unionAll = (geometries: PlanarGeometry[]): PlanarGeometry =>
  UnaryUnionOp.union(factory.createGeometryCollection(geometries));

export const buffer = (geometry: PlanarGeometry, distance: number, quadrantSegments: number) =>
  BufferOp.bufferOp(geometry, distance, quadrantSegments) as PlanarGeometry;

export const getConvexHull = (geometry: PlanarGeometry): PlanarGeometry =>
  new ConvexHull(geometry).getConvexHull();

export const getCentroid = (geometry: PlanarGeometry): PlanarGeometry =>
  factory.createPoint(Centroid.getCentroid(geometry));

export const getInteriorPoint = (geometry: PlanarGeometry): PlanarGeometry =>
  factory.createPoint(InteriorPoint.getInteriorPoint(geometry));

/** The point of `a` that is nearest to `b`, in the plane. */
export function findNearestPosition(a: PlanarGeometry, b: PlanarGeometry): Position {
  const [{ x, y }] = DistanceOp.nearestPoints(a, b);
  return [x, y];
}

/** The faces that `lines` enclose. */
export function polygonize(lines: PlanarGeometry): PlanarGeometry[] {
  const polygonizer = new Polygonizer();
  polygonizer.add(unionAll([lines]));
  return polygonizer.getPolygons().toArray();
}
