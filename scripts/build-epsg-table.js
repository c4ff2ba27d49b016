import { createRequire } from 'node:module';

/** The parameters that select a datum shift or have no effect. Some shifts in epsg-index have wrong units. */
const omittedPattern =
  / \+(towgs84|nadgrids|geoidgrids|geoid_crs|vunits|no_defs|type)(=("[^"]*"|\S+))?/g;
/** The end of GEOGCS in WKT 1: its unit, any axes, and its code. */
const geographicCodePattern =
  /PRIMEM\[.*?UNIT\[[^\]]*\]\],(?:AXIS\[[^\]]*\],)*AUTHORITY\["EPSG","(\d+)"\]/;

/** The source of the module that `src/maps/formats/generated/epsg.d.ts` declares. */
export function buildEpsgTable() {
  const entries = Object.values(createRequire(import.meta.url)('epsg-index/all.json'));
  const [definitions, datums, geographicCodesByName] = [{}, {}, {}];
  for (const { code, name, proj4, wkt } of entries) {
    if (!proj4?.startsWith('+proj=') || proj4.startsWith('+proj=geocent')) continue;
    // "NTF (Paris)" has the datum of "NTF", and differs only by its prime meridian.
    const baseName = name.split(' / ')[0].replace(proj4.includes('+pm=') ? / \(\w+\)$/ : '', '');
    // Some entries have no WKT.
    const geographicCode = Number(
      geographicCodePattern.exec(wkt)?.[1] ?? geographicCodesByName[baseName] ?? code,
    );
    definitions[code] = [proj4.replace(omittedPattern, ''), geographicCode];
    const datumName = /^GEOGCS\[.*?DATUM\["([^"]+)"/.exec(wkt)?.[1];
    if (!datumName) continue;
    datums[datumName] ??= geographicCode;
    geographicCodesByName[name] ??= geographicCode;
  }
  return `export const definitions = ${JSON.stringify(definitions)};\nexport const datums = ${JSON.stringify(datums)};\n`;
}
