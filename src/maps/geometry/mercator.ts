import type { Position } from 'geojson';
import type { LonLat } from '../types.js';

const radiusMeters = 6378137;
const degreesPerRadian = 180 / Math.PI;

export const metersPerDegree = radiusMeters / degreesPerRadian;

/** Whether `code` ends in one of the EPSG or Esri identifiers of Web Mercator. */
export const isMercator = (code: unknown) =>
  /\b(3857|3785|102100|102113|900913)$/.test(String(code));

export const fromMercator = ([x = 0, y = 0]: Position): LonLat => [
  x / metersPerDegree,
  Math.atan(Math.sinh(y / radiusMeters)) * degreesPerRadian,
];

export const toMercator = ([longitude = 0, latitude = 0]: Position): [number, number] => [
  longitude * metersPerDegree,
  Math.asinh(Math.tan(latitude / degreesPerRadian)) * radiusMeters,
];

/** The ground length of a degree of longitude or a Web Mercator unit at `latitude`, relative to the equator. */
export const getLatitudeScale = (latitude: number) => Math.cos(latitude / degreesPerRadian);
