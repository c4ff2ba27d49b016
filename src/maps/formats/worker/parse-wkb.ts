import type { Geometry } from 'geojson';
import { wkbToGeojson } from 'hyparquet/src/wkb.js';

/** Null for a malformed geometry, and for a type that GeoJSON lacks, such as a curve. */
export function parseWkb({ buffer, byteOffset, byteLength }: Uint8Array): Geometry | null {
  try {
    return wkbToGeojson({ view: new DataView(buffer, byteOffset, byteLength), offset: 0 });
  } catch {
    return null;
  }
}
