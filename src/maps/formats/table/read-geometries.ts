import { wktToGeoJSON } from 'betterknown';
import type { Geometry } from 'geojson';
import { isBlank } from '../../catalog/values.js';
import { createFileError } from '../errors.js';
import type { SourceLayer } from '../worker/source-layer.js';
import type { AxisColumns, Location } from './find-location.js';
import { parseAngle } from './parse-angle.js';
import type { Cell } from './types.js';

interface Geometries {
  geometries: (Geometry | null)[];
  crs: SourceLayer['crs'];
}

function readWkt(values: Cell[]): Geometries {
  const srids = new Set<string>();
  const geometries = values.map((value) => {
    const [prefix = '', srid] = /^\s*SRID=(\d+);/i.exec(String(value)) ?? [];
    if (srid) srids.add(`EPSG:${srid}`);
    try {
      return wktToGeoJSON(String(value).slice(prefix.length).trim());
    } catch {
      // The row is counted in the warning about rows with no location.
      return null;
    }
  });
  if (srids.size > 1)
    throw createFileError(`The geometries have several SRIDs: ${[...srids].join(', ')}.`);
  return { geometries, crs: srids.size ? [...srids] : 'unknown' };
}

function readAxis(columns: AxisColumns, index: number, axis: 'latitude' | 'longitude'): number {
  const { degrees, minutes, seconds, hemisphere } = columns;
  const value = degrees.values[index];
  if (!(minutes || hemisphere) || isBlank(value)) return parseAngle(value, axis);
  // -0 degrees has the sign of the whole angle, which `String` would drop.
  const parts = [
    Object.is(value, -0) ? '-0' : value,
    minutes?.values[index] ?? 0,
    seconds?.values[index] ?? 0,
  ];
  // A hemisphere may be a word, such as "South".
  const letter = String(hemisphere?.values[index] ?? '')
    .trim()
    .replace(/^(north|south|east|west)$/i, (word) => word[0]!);
  return parseAngle(`${parts.map((part) => (isBlank(part) ? 0 : part)).join(' ')} ${letter}`, axis);
}

export function readGeometries(location: Location): Geometries {
  if (location.type === 'wkt') return readWkt(location.column.values);
  const { x, y, type } = location;
  const geometries = x.degrees.values.map((_, index): Geometry => ({
    type: 'Point',
    coordinates: [readAxis(x, index, 'longitude'), readAxis(y, index, 'latitude')],
  }));
  return { geometries, crs: type === 'angles' ? 'geographic' : 'unknown' };
}
