// Corrections for definitions that proj4 2.23 accepts and then misreads.
import type { Position } from 'geojson';

/** Rewrites the spellings of Esri's WKT as those of OGC's. */
export function correctWkt(wkt: string): string {
  const corrected = wkt.replace(/"Longitude_Of_Origin"/i, '"Central_Meridian"');
  const polarPattern = /"Stereographic_(North|South)_Pole"/i;
  if (polarPattern.test(wkt))
    return corrected
      .replace(polarPattern, '"Polar_Stereographic"')
      .replace(/"Standard_Parallel_1"/i, '"Latitude_Of_Origin"');
  if (!/"Mercator(_2SP)?"/i.test(wkt)) return corrected;
  // proj4 takes the parallel of true scale only as `lat_ts`, in radians.
  return corrected.replace(
    /PARAMETER\["Standard_Parallel_1",\s*([^\]]+)\]/i,
    (_, degrees) => `PARAMETER["lat_ts",${(degrees * Math.PI) / 180}]`,
  );
}

/** Returns the conversion to easting and northing, for a CRS whose axes point west and south. */
export function getAxisCorrection(definition: string): (x: number, y: number) => Position {
  if (/\+axis=wsu|South[_ ]Orientated/i.test(definition)) return (x, y) => [-x, -y];
  // Krovak's eastings are all negative, so a positive value is a southing.
  if (/krovak/i.test(definition)) return (x, y) => (x > 0 ? [-y, -x] : [x, y]);
  return (x, y) => [x, y];
}
