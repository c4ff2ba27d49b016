import type { Geometry } from 'geojson';
import { askPerson } from '../../tools/interrupts.js';
import type { RunConfig } from '../../tools/run-config.js';
import { truncateValue } from '../catalog/names.js';
import { isIdField } from '../catalog/roles.js';
import { findAnchor } from '../geometry/anchor.js';
import { Area } from '../geometry/area.js';
import { getDistanceMeters } from '../geometry/distance.js';
import { boundsToPolygon, getFeatureBounds, getValidShapes } from '../geometry/shapes.js';
import { describeFeature } from '../query/format.js';
import type { Table } from '../query/table.js';
import { getMapState } from '../state/map-state.js';
import type { MapAdapter, MapFeature, Place } from '../types.js';
import type { NamedFeatures } from './search.js';

export interface PlaceCandidate extends Place {
  /** Empty for a geocoder's result, which has only a point and perhaps `bounds`. */
  geometries: Geometry[];
  /** Distinguishes it from other places with the same name. Shown to the user, and not sent to the model. */
  detail?: string;
}

interface PlacePart {
  name: string;
  table: Table;
  feature: MapFeature;
  geometry: Geometry;
}

/** The largest gap within one place, such as a junction in a street or the road between two platforms. */
const maxGapMeters = { line: 250, point: 50 };
const maxOptions = 20;
const allOption = 'All of them';

const hasType = ({ geometry }: PlacePart, suffix: string) =>
  getValidShapes(geometry).some(({ type }) => type.endsWith(suffix));

/** The values that pieces of one polygon feature have in common. */
const getTextValues = ({ table, feature }: PlacePart) =>
  JSON.stringify(
    table.fields
      .filter((field) => field.type === 'string' && !isIdField(field))
      .map(({ name }) => feature.properties?.[name] as unknown),
  );

/** Groups parts that are connected: lines and points across small gaps, polygons where they touch. */
function groupParts(parts: PlacePart[]): PlacePart[][] {
  const groups: PlacePart[][] = [];
  let remaining = parts;
  while (remaining[0]) {
    const group = [remaining[0]];
    const isPolygon = hasType(remaining[0], 'Polygon');
    const values = isPolygon && getTextValues(remaining[0]);
    let frontier = [...group];
    remaining = remaining.slice(1);
    while (frontier.length && remaining.length) {
      const hasLines = frontier.some((part) => hasType(part, 'LineString'));
      const area = new Area(
        frontier.map(({ geometry }) => geometry),
        isPolygon ? 0 : maxGapMeters[hasLines ? 'line' : 'point'],
      );
      const connected = new Set(
        remaining.filter(
          (part) => area.intersects(part.geometry) && (!values || getTextValues(part) === values),
        ),
      );
      frontier = [...connected];
      group.push(...frontier);
      remaining = remaining.filter((part) => !connected.has(part));
    }
    groups.push(group);
    // Grouping is quadratic, and with this many groups the user must choose regardless.
    if (groups.length > 4 * maxOptions) return [...groups, ...remaining.map((part) => [part])];
  }
  return groups;
}

/** The layer titles, or the values of a field, whichever first differs between all `parts`. */
function getDistinguishingDetails(parts: PlacePart[]): string[] {
  const { fields } = parts[0]!.table;
  const isDistinct = (details: string[]) => new Set(details).size === parts.length;
  const titles = parts.map(({ table }) => truncateValue(table.layer.title));
  if (new Set(titles).size > 1) return titles;
  for (const field of fields.toSorted((a, b) => +(b.type === 'string') - +(a.type === 'string'))) {
    if (isIdField(field)) continue;
    const details = parts.map(
      ({ table, feature }) => describeFeature(table, feature, [field]).detail,
    );
    if (isDistinct(details)) return details;
  }
  return [];
}

function createCandidate(name: string, geometries: Geometry[], detail?: string): PlaceCandidate {
  const [longitude, latitude] = findAnchor(geometries)!;
  const bounds = getFeatureBounds(geometries.map((geometry) => ({ geometry })));
  return { name, longitude, latitude, bounds, geometries, detail };
}

/** The separate places among features of one name. Polygons take precedence over lines and points. */
export function findSeparatePlaces(matches: NamedFeatures[]): PlaceCandidate[] {
  const parts = matches.flatMap(({ name, table, features }) =>
    features.map((feature) => ({ name, table, feature, geometry: feature.geometry! })),
  );
  const polygons = parts.filter((part) => hasType(part, 'Polygon'));
  const groups = groupParts(polygons.length ? polygons : parts);
  const details = groups[1] ? getDistinguishingDetails(groups.map(([first]) => first!)) : [];
  return groups.map((group, index) =>
    createCandidate(
      group[0]!.name,
      group.map(({ geometry }) => geometry),
      details[index],
    ),
  );
}

/** A geocoder's result as geometry: its `bounds` if they have an extent, or else its point. */
export function getGeocodedGeometry({ longitude, latitude, bounds }: Place): Geometry {
  return bounds && bounds[0] < bounds[2] && bounds[1] < bounds[3]
    ? boundsToPolygon(bounds)
    : { type: 'Point', coordinates: [longitude, latitude] };
}

/** Such as "Springfield (39.7817, -89.6501)". `locatePlace` accepts it as a name. */
export const getQualifiedName = ({ name, latitude, longitude }: Place) =>
  `${truncateValue(name, 120)} (${latitude.toFixed(4)}, ${longitude.toFixed(4)})`;

/** Asks the user which of several places they mean, and resolves to that one or to all. */
export async function choosePlaces(
  map: MapAdapter,
  candidates: PlaceCandidate[],
  config: RunConfig | undefined,
): Promise<PlaceCandidate[]> {
  const { center } = map.view();
  const getDistance = ({ longitude, latitude }: Place) =>
    getDistanceMeters(center, [longitude, latitude]);
  const nearestPlaces = new Set(
    candidates.toSorted((a, b) => getDistance(a) - getDistance(b)).slice(0, maxOptions),
  );
  const options = new Map<string, PlaceCandidate>();
  for (const place of candidates.filter((candidate) => nearestPlaces.has(candidate))) {
    const label = [getQualifiedName(place), place.detail].filter(Boolean).join(' · ');
    options.set(options.has(label) ? `${label} · ${options.size + 1}` : label, place);
  }

  const metadata = [...options.keys(), allOption];
  const { placeChoices } = getMapState(map);
  const choices = (config?.signal && placeChoices.get(config.signal)) ?? new Map();
  if (config?.signal) placeChoices.set(config.signal, choices);
  const key = candidates.map(getQualifiedName).join();
  const message = 'Several places have that name. Which one do you mean?';
  if (!choices.has(key))
    choices.set(
      key,
      askPerson({ id: 'ambiguous-place', kind: 'singleSelection', message, metadata }, config),
    );
  const chosen = options.get(await choices.get(key));
  return chosen ? [chosen] : candidates;
}
