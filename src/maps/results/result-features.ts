import type { FeatureCollection, Geometry } from 'geojson';
import type { MapFeature } from '../types.js';
import type { StoredResult } from './types.js';

/** The index of the column that locates each row on the map, or -1. */
export const findGeometryIndex = ({ columns }: StoredResult): number =>
  columns.findIndex(({ type }) => type === 'geometry');

/** Converts one row. Its first geometry column is the geometry, and other geometry columns are omitted. */
export function rowToFeature(result: StoredResult, row: StoredResult['rows'][number]): MapFeature {
  const entries = result.columns.flatMap(({ name, type }, index) =>
    type === 'geometry' ? [] : [[name, row[index]]],
  );
  const geometry = (row[findGeometryIndex(result)] ?? null) as Geometry | null;
  return { type: 'Feature', geometry, properties: Object.fromEntries(entries) };
}

export function resultToGeoJson(result: StoredResult): FeatureCollection<Geometry | null> {
  return {
    type: 'FeatureCollection',
    features: result.rows.map((row) => rowToFeature(result, row)),
  };
}
