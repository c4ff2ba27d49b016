import { distance } from '@turf/distance';
import CheapRuler from 'cheap-ruler';
import type { Position } from 'geojson';

export type LngLat = [longitude: number, latitude: number];

/** A planar approximation, accurate to a few parts in a thousand across a city. */
export const createRuler = ([, latitude = 0]: Position) => new CheapRuler(latitude, 'meters');

/** The great-circle distance. */
export const getDistanceMeters = (a: Position, b: Position) => distance(a, b, { units: 'meters' });

export function formatMeters(meters: number): string {
  return meters < 995
    ? `${Math.max(10, Math.round(meters / 10) * 10)} m`
    : `${(meters / 1000).toFixed(1)} km`;
}
