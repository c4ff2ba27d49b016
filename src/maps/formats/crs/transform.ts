import type { Position } from 'geojson';
import proj4 from 'proj4';
import { datums, definitions } from '../generated/epsg.js';
import type { CrsDefinitions } from '../protocol.js';
import { parseEpsgCode } from './codes.js';
import { correctWkt, getAxisCorrection } from './proj4-corrections.js';

export interface CrsTransform {
  toWgs84(position: Position): Position | undefined;
  isDatumKnown: boolean;
}

/** The fields of a proj4 projection that its types omit. */
type Projection = InstanceType<typeof proj4.Proj> & {
  a: number;
  b: number;
  datum: unknown;
  datum_params?: unknown[] | null;
};

const createProjection = (definition: CrsDefinitions[number]) =>
  new proj4.Proj(definition as string) as Projection;

/** Equates Esri's "D_European_1950" with EPSG's "European Datum 1950". */
const normalizeDatumName = (name: string) => name.toLowerCase().replace(/^d_|datum|[^a-z\d]/g, '');

/** Esri's names that differ from EPSG's by more than spelling. */
const esriDatums = {
  D_OSGB_1936: 4277,
  D_Belge_1972: 4313,
  'D_CH1903+': 4150,
  D_CH1903: 4149,
  D_Israel: 4141,
  D_New_Zealand_1949: 4272,
  D_MGI: 4312,
  D_NTF: 4275,
  D_S_JTSK: 4156,
};

/** The EPSG code of the geographic CRS whose datum `definition` names. */
function findGeographicCode(definition: CrsDefinitions[number]): number | undefined {
  const text = typeof definition === 'string' ? definition : JSON.stringify(definition);
  const name = /(?:DATUM\[|"datum":\{"type":"\w+","name":)"([^"]+)"/.exec(text)?.[1];
  if (!name) return /\+datum=NAD27/i.test(text) ? 4267 : undefined;
  const entries = Object.entries({ ...esriDatums, ...datums });
  const exact = entries.find(([other]) => other === name);
  const key = normalizeDatumName(name);
  return (exact ?? entries.find(([other]) => normalizeDatumName(other) === key))?.[1];
}

/** Sets the Helmert shift that proj4 has for a geographic CRS. Grid files would need the network. */
function applyDatumShift(projection: Projection, geographicCode: number | undefined): boolean {
  const shift = createProjection(`+proj=longlat +datum=EPSG_${geographicCode}`).datum_params;
  if (!shift) return false;
  const { a, b } = projection;
  projection.datum = createProjection(`+proj=longlat +a=${a} +b=${b} +towgs84=${shift}`).datum;
  return true;
}

function createTransform(definition: CrsDefinitions[number]): CrsTransform {
  const code = parseEpsgCode(definition);
  const [source, geographicCode] = definitions[code ?? ''] ?? [
    definition,
    findGeographicCode(definition),
  ];
  const projection = createProjection(typeof source === 'string' ? correctWkt(source) : source);
  const correctAxes = getAxisCorrection(JSON.stringify(source));
  const hasOwnShift = typeof source === 'string' && /towgs84/i.test(source);
  const isDatumKnown =
    hasOwnShift ||
    applyDatumShift(projection, geographicCode) ||
    Boolean(projection.datum_params) ||
    // Datums on the GRS 80 and WGS 84 ellipsoids agree to about 2 m.
    Math.abs(projection.a - 6_378_137) < 0.5;
  const converter = proj4(projection, 'EPSG:4326');
  return {
    isDatumKnown,
    toWgs84([x, y, ...height]) {
      try {
        return [...converter.forward(correctAxes(x!, y!)), ...height];
      } catch {
        // Some projections throw for a position outside their domain.
        return undefined;
      }
    },
  };
}

/** The transform of the first of `candidates` that is known and whose projection proj4 implements. */
export function findTransform(candidates: CrsDefinitions): CrsTransform | undefined {
  for (const definition of candidates) {
    try {
      return createTransform(definition);
    } catch {
      continue;
    }
  }
  return undefined;
}
