import { contours } from 'd3-contour';
import type { MultiPolygon, Polygon, Position } from 'geojson';
import polygonClipping, { type Geom } from 'polygon-clipping';
import { createRuler, type LngLat } from '../../city/measure.js';
import { walkMetersPerMinute, type ReachableNode } from '../../city/street-network.js';

/** The maximum distance of a destination from a street. */
const offStreetMeters = 90;
const cellMeters = 20;
/** A smaller hole is the middle of a large block, not an unreachable area. */
const minHoleSquareMeters = 40_000;

/**
 * Computes the area reachable within `minutes`. Each reachable node is buffered by the distance
 * that can be walked in the remaining time, on a grid, and the grid is contoured at zero.
 */
export function computeServiceArea(
  reachableNodes: ReachableNode[],
  minutes: number,
  water: Polygon[],
): MultiPolygon {
  const nodesInRange = reachableNodes.filter((node) => node.minutes <= minutes);
  if (!nodesInRange[0]) return { type: 'MultiPolygon', coordinates: [] };
  const ruler = createRuler(nodesInRange[0].position);
  const xs = nodesInRange.map(({ position }) => position[0]);
  const ys = nodesInRange.map(({ position }) => position[1]);
  const [west, south, east, north] = ruler.bufferBBox(
    [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)],
    offStreetMeters + 3 * cellMeters,
  );
  const [cellWidth, cellHeight] = [cellMeters / ruler.kx, cellMeters / ruler.ky];
  const width = Math.ceil((east - west) / cellWidth);
  const height = Math.ceil((north - south) / cellHeight);

  const marginMeters = new Array<number>(width * height).fill(-cellMeters);
  for (const node of nodesInRange) {
    const radius = Math.min(offStreetMeters, (minutes - node.minutes) * walkMetersPerMinute);
    // Each value is sampled at the centre of its cell.
    const x = (node.position[0] - west) / cellWidth - 0.5;
    const y = (node.position[1] - south) / cellHeight - 0.5;
    const cells = radius / cellMeters + 1;
    for (let row = Math.ceil(y - cells); row <= y + cells; row++) {
      for (let column = Math.ceil(x - cells); column <= x + cells; column++) {
        const margin = radius - Math.hypot(column - x, row - y) * cellMeters;
        const cell = row * width + column;
        marginMeters[cell] = Math.max(marginMeters[cell] ?? margin, margin);
      }
    }
  }

  const toLngLat = ([x = 0, y = 0]: Position): LngLat => [
    +(west + x * cellWidth).toFixed(6),
    +(south + y * cellHeight).toFixed(6),
  ];
  const polygons = contours()
    .size([width, height])
    .contour(marginMeters, 0)
    .coordinates.map((rings) =>
      rings
        .map((ring) => ring.map(toLngLat))
        .filter((ring, index) => !index || ruler.area([ring]) > minHoleSquareMeters),
    );
  const coordinates = polygonClipping.difference(
    polygons,
    ...water.map((part) => part.coordinates as Geom),
  );
  return { type: 'MultiPolygon', coordinates };
}

/** Returns the travel time to `destination` by the service area's rule, or Infinity if unreachable. */
export function getMinutesTo(reachableNodes: ReachableNode[], destination: Position): number {
  const ruler = createRuler(destination);
  return reachableNodes.reduce((best, { position, minutes }) => {
    if (minutes >= best) return best;
    const meters = ruler.distance(destination as LngLat, position);
    return meters > offStreetMeters + cellMeters
      ? best
      : Math.min(best, minutes + meters / walkMetersPerMinute);
  }, Infinity);
}

export function getSquareKilometers({ coordinates }: MultiPolygon): number {
  const areas = coordinates.map((rings) =>
    createRuler(rings[0]?.[0] ?? []).area(rings as LngLat[][]),
  );
  return areas.reduce((sum, area) => sum + area, 0) / 1e6;
}
