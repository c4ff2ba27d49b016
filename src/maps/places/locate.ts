import type { Geometry } from 'geojson';
import { getRunLink, type RunConfig } from '../../tools/run-config.js';
import { normalizeName } from '../../utils/words.js';
import { formatList, truncateValue } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import { getFeatureBounds } from '../geometry/shapes.js';
import type { Geocode, MapAdapter, Place } from '../types.js';
import {
  choosePlaces,
  findSeparatePlaces,
  getGeocodedGeometry,
  getQualifiedName,
  type PlaceCandidate,
} from './choose.js';
import { searchPlaces } from './search.js';

export interface LocatedPlace extends Place {
  /** The features' geometries, or for a geocoder's result its box or point. */
  geometries: Geometry[];
  /** The points of a geocoder's results. Absent for the map's own features. */
  geocodedPoints?: Geometry[];
  /** The names of other places that match the text. */
  others: string[];
  /** False when the name only contains the text. */
  exact?: boolean;
}

interface LocateOptions {
  /** Prefers a feature of exactly that name to the geocoder, for callers that need an outline. */
  preferShape?: boolean;
  /** With `preferShape`: the geocoder's box is preferred to a feature that is only a point. */
  needsArea?: boolean;
}

/** The geocoder's results, best first. */
export async function geocodeText(
  geocode: Geocode | undefined,
  map: MapAdapter,
  text: string,
  signal?: AbortSignal,
): Promise<PlaceCandidate[]> {
  const places = [(await geocode?.(text, { signal, view: map.view() })) ?? []].flat();
  const isValid = ({ longitude, latitude }: Place) =>
    Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90;
  if (places[0] && !isValid(places[0]))
    throw new Error(
      `geocode returned longitude ${places[0].longitude} and latitude ${places[0].latitude}. Both must be numbers, in degrees.`,
    );
  // Some geocoders return coordinates as strings.
  return places.filter(isValid).map(({ name = text, longitude, latitude, bounds: box }) => ({
    name,
    longitude: Number(longitude),
    latitude: Number(latitude),
    // GeoJSON writes a box across the antimeridian with its east below its west.
    bounds: box && [+box[0], +box[1], +box[2] + (+box[2] < +box[0] ? 360 : 0), +box[3]],
    geometries: [],
  }));
}

function mergePlaces(places: PlaceCandidate[], name: string): Omit<LocatedPlace, 'others'> {
  const { longitude, latitude, geometries: featureGeometries } = places[0]!;
  const geometries = places.flatMap((place) =>
    featureGeometries.length ? place.geometries : getGeocodedGeometry(place),
  );
  const geocodedPoints = featureGeometries.length
    ? undefined
    : places.map((place) => getGeocodedGeometry({ ...place, bounds: undefined }));
  const bounds = getFeatureBounds(geometries.map((geometry) => ({ geometry })));
  return { name, longitude, latitude, bounds, geometries, geocodedPoints };
}

/**
 * Finds a place with the app's geocoder, and among the map's features. If the name belongs to
 * several separate places, the user chooses.
 */
export async function locatePlace(
  map: MapAdapter,
  qualifiedText: string,
  config?: RunConfig,
  { preferShape = false, needsArea = false }: LocateOptions = {},
): Promise<LocatedPlace> {
  const text = qualifiedText.replace(/ \(-?\d+\.\d{4}, -?\d+\.\d{4}\)$/, '');
  const geocode = getRunLink(config)?.environment.geocode as Geocode | undefined;

  async function resolveCandidates(candidates: PlaceCandidate[]) {
    if (candidates.length === 1) return mergePlaces(candidates, candidates[0]!.name);
    const qualifiedMatches = candidates.filter(
      (place) => getQualifiedName(place) === qualifiedText,
    );
    const chosen =
      qualifiedMatches.length === 1
        ? qualifiedMatches
        : await choosePlaces(map, candidates, config);
    const name = chosen[1]
      ? `all ${chosen.length} places named ${truncateValue(text)}`
      : getQualifiedName(chosen[0]!);
    return mergePlaces(chosen, name);
  }

  async function findGeocoded(): Promise<LocatedPlace | undefined> {
    const places = await geocodeText(geocode, map, text, config?.signal);
    const [best, ...rest] = places;
    if (!best) return undefined;
    // Moving to the best match is visible and reversible. Counting inside it is neither.
    const hasSameName = ({ name }: Place) =>
      normalizeName(name.split(',')[0]!) === normalizeName(text);
    const sameNamePlaces = preferShape && hasSameName(best) ? places.filter(hasSameName) : [best];
    return { ...(await resolveCandidates(sameNamePlaces)), others: rest.map(({ name }) => name) };
  }

  const preferred = !preferShape && (await findGeocoded());
  if (preferred) return preferred;

  const { matches, similarNames } = await searchPlaces(await map.layers(), text, config?.signal);
  const [best] = matches;
  const candidates = best?.exact ? findSeparatePlaces(matches.filter(({ exact }) => exact)) : [];
  const isOnlyPoints = candidates.every(({ geometries }) =>
    geometries.every((geometry) => geometry.type === 'Point' && !('radiusMeters' in geometry)),
  );
  const geocoded =
    preferShape && isOnlyPoints && (needsArea || !best?.exact) && (await findGeocoded());
  if (geocoded) return geocoded;
  if (!best)
    throw createArgumentError(
      `No place "${truncateValue(text)}" was found.${similarNames.length ? ` Nearest names: ${formatList(similarNames)}.` : ''}`,
    );
  if (best.exact) {
    // The caller rejects points, so a choice among them would be pointless.
    const isRejected = needsArea && isOnlyPoints;
    return {
      ...(await resolveCandidates(isRejected ? candidates.slice(0, 1) : candidates)),
      others: [],
    };
  }

  const others = [...new Set(matches.map(({ name }) => name))].slice(1);
  // "Monaco" must not silently become the district "Monaco-Ville".
  const isRejected = preferShape && (needsArea || others.length > 0);
  const partial = findSeparatePlaces(matches.filter(({ name }) => name === best.name));
  return {
    ...(await resolveCandidates(isRejected ? partial.slice(0, 1) : partial)),
    others,
    exact: false,
  };
}
