import type { Feature, Geometry } from 'geojson';
import type { ToolWarning } from '../../../conversation/types.js';
import type { CrsDefinitions } from '../protocol.js';

export type SourceFeature = Feature<Geometry | null>;

/** A layer as a reader returns it: not yet validated, and in the file's CRS. */
export interface SourceLayer {
  name: string;
  features: SourceFeature[];
  /**
   * `geographic` is longitude and latitude with no stated datum. `unknown` is a file that states
   * nothing, and `none` is a table with no geometry.
   */
  crs: CrsDefinitions | 'geographic' | 'unknown' | 'none';
  warnings?: ToolWarning[];
}

export const wgs84: CrsDefinitions = ['EPSG:4326'];

export const createFeature = (
  geometry: Geometry | null | undefined,
  properties: SourceFeature['properties'],
): SourceFeature => ({ type: 'Feature', geometry: geometry ?? null, properties });
