import type { Position } from 'geojson';
import { createAmbiguityError } from '../errors.js';
import type { CrsDefinitions } from '../protocol.js';

const codePattern =
  /^(?:(?:EPSG|ESRI):+|urn:(?:x-)?ogc:def:crs:EPSG:[\d.]*:|https?:\/\/www\.opengis\.net\/def\/crs\/EPSG\/[\d.]+\/)?(\d+)$/i;

/** The EPSG code that `definition` spells, as a code, URN or URL. */
export function parseEpsgCode(definition: CrsDefinitions[number]): number | undefined {
  if (typeof definition !== 'string') return undefined;
  if (/^[\w:./]*CRS:?84h?$/i.test(definition)) return 4326;
  return Number(codePattern.exec(definition.trim())?.[1]) || undefined;
}

const wgs84WktPattern =
  /^\s*GEOGCS\["(GCS_WGS_1984|WGS 84)",\s*DATUM\["(D_)?WGS_1984".*PRIMEM\["Greenwich".*UNIT\["degree"/is;

/** Recognizes the usual spellings, so that most files need no projection library. */
export const isWgs84 = ([definition = '']: CrsDefinitions) =>
  [4326, 4979].includes(parseEpsgCode(definition) ?? 0) ||
  (typeof definition === 'string' && wgs84WktPattern.test(definition));

const earthRadiusMeters = 6_378_137;

/** Web Mercator is the only CRS that can be suggested with no knowledge of the region. */
export function createCrsError(reason: string, [x = 0, y = 0]: Position) {
  const toDegrees = (radians: number) => ((radians * 180) / Math.PI).toFixed(5);
  const longitude = toDegrees(x / earthRadiusMeters);
  const latitude = toDegrees(Math.atan(Math.sinh(y / earthRadiusMeters)));
  const isInRange = Math.max(Math.abs(x), Math.abs(y)) <= Math.PI * earthRadiusMeters;
  const choices = isInRange ? [{ value: 'EPSG:3857', preview: `${longitude}, ${latitude}` }] : [];
  return createAmbiguityError('crs', `${reason} One of its positions is x ${x}, y ${y}.`, choices);
}
