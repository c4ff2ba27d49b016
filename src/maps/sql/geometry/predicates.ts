import type { Bounds } from '../../types.js';
import { listMembers, relate, type Relation } from './jsts.js';
import type { Location, PolygonLocator } from './polygon-locator.js';
import type { SqlGeometry } from './sql-geometry.js';

export const boxesOverlap = (a: Bounds, b: Bounds) =>
  a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

function locatePoint(locators: PolygonLocator[], x: number, y: number): Location {
  let location: Location = 'exterior';
  for (const locator of locators) {
    const own = locator.locate(x, y);
    if (own === 'interior') return own;
    if (own === 'boundary') location = own;
  }
  return location;
}

/** Whether the bounding box of any segment of `path` overlaps the bounding box of an edge. */
function isNearEdge(path: Float64Array, locators: PolygonLocator[]): boolean {
  for (let offset = 0; offset + 3 < path.length; offset += 2) {
    const [x1, y1, x2, y2] = path.subarray(offset, offset + 4) as unknown as Bounds;
    const box: Bounds = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
    if (locators.some((locator) => locator.hasEdgeNear(box))) return true;
  }
  return false;
}

/** Where all of `other` lies in the polygons of `area`, if that is known without JSTS. */
export function locateWhole(area: SqlGeometry, other: SqlGeometry): Location | undefined {
  const { locators } = area;
  if (!locators) return undefined;
  if (other.point) return locatePoint(locators, other.point[0]!, other.point[1]!);
  const { bounds } = other;
  const nearLocators = locators.filter((locator) => locator.hasEdgeNear(bounds));
  if (!nearLocators.length) return locatePoint(locators, bounds[0], bounds[1]);
  if (!other.isLinear || other.paths.some((path) => isNearEdge(path, nearLocators)))
    return undefined;
  const locations = new Set(other.paths.map((path) => locatePoint(locators, path[0]!, path[1]!)));
  return locations.size === 1 ? [...locations][0] : undefined;
}

function hasVertexAt(location: Location, area: SqlGeometry, other: SqlGeometry): boolean {
  const { locators } = area;
  if (!locators) return false;
  for (const path of other.paths)
    for (let offset = 0; offset < path.length; offset += 2)
      if (locatePoint(locators, path[offset]!, path[offset + 1]!) === location) return true;
  return false;
}

/** Whether `relation` holds from an area to a geometry that lies wholly at `location`. */
function holdsAt(relation: Relation, location: Location): boolean {
  if (relation === 'intersects' || relation === 'covers') return location !== 'exterior';
  if (relation === 'contains') return location === 'interior';
  return relation === 'touches' && location === 'boundary';
}

/** The DE-9IM predicates, with edges that are straight in longitude and latitude. */
export function testRelation(relation: Relation, a: SqlGeometry, b: SqlGeometry): boolean {
  if (!boxesOverlap(a.bounds, b.bounds)) return false;
  if (a.point && b.point) return /^(intersects|contains|covers|equalsTopo)$/.test(relation);
  const location = locateWhole(a, b);
  if (location) return holdsAt(relation, location);
  const inverse = locateWhole(b, a);
  if (inverse)
    return relation !== 'contains' && relation !== 'covers' && holdsAt(relation, inverse);

  // One vertex often decides, where JSTS would build a graph of both geometries.
  const isContainment = relation === 'contains' || relation === 'covers';
  if (isContainment && hasVertexAt('exterior', a, b)) return false;
  if (relation === 'intersects' && (hasVertexAt('interior', a, b) || hasVertexAt('interior', b, a)))
    return true;

  const [first, second] = [listMembers(a.planar), listMembers(b.planar)];
  const satisfiesRelation = (other: (typeof second)[number]) =>
    first.some((member) => relate(relation, member, other));
  if (isContainment) return second.length > 0 && second.every(satisfiesRelation);
  return relation === 'intersects'
    ? second.some(satisfiesRelation)
    : relate(relation, a.planar, b.planar);
}
