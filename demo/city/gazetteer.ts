import type { Position } from 'geojson';
import MiniSearch from 'minisearch';
import type { CityData } from './city-data.js';
import { getDistanceMeters, createRuler, type LngLat } from './measure.js';

export interface Place {
  name: string;
  kind: string;
  position: Position;
}

export interface Matches {
  /** Best first. */
  places: Place[];
  /** Whether the first place can be used without asking the user. */
  isCertain: boolean;
}

const stopWords = new Set('the of a at el la los las de del y en calle street st'.split(' '));
/** Kinds that are often named after a nearby place, and therefore rank last. */
const namesakeKindPattern = /^(bicycle|parking|atm|taxi|pharmacy|cafe|memorial|artwork)/;
const samePlaceMeters = 300;
const unnamedPrefix = 'Unnamed';

function tokenizeName(text: string): string[] {
  const normalized = text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return (normalized.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !stopWords.has(word));
}

/** Finds places, streets and street corners by name, whatever the case, accents and typos. */
export class Gazetteer {
  readonly #places: Place[];
  readonly #vertices = new Map<string, Position[]>();
  readonly #index = new MiniSearch({
    fields: ['name', 'kind'],
    tokenize: tokenizeName,
    searchOptions: {
      combineWith: 'AND',
      // Words with digits match exactly: "Liceo 27" is not "Liceo 28".
      fuzzy: (word) => word.length > 3 && !/\d/.test(word) && (word.length > 5 ? 2 : 1),
      boost: { name: 3 },
    },
  });

  constructor({ amenities, landmarks, streets }: CityData) {
    for (const { properties, geometry } of streets.features) {
      const { name } = properties;
      if (name)
        this.#vertices.set(name, [...this.#getStreetVertices(name), ...geometry.coordinates]);
    }
    const points = [...amenities.features, ...landmarks.features].map(
      ({ properties: tags, geometry }) => {
        const kind = 'amenity' in tags ? tags.amenity.replaceAll('_', ' ') : tags.kind;
        const { name = `${unnamedPrefix} ${kind}` } = tags;
        return { name, kind, position: geometry.coordinates };
      },
    );
    const streetMidpoints = [...this.#vertices].map(([name, vertices]) => {
      const ordered = vertices.toSorted(([a = 0], [b = 0]) => a - b);
      return { name, kind: 'street', position: ordered[ordered.length >> 1] as Position };
    });
    this.#places = [...points, ...streetMidpoints];
    const entries = this.#places.map((place, id) => ({ id, ...place }));
    this.#index.addAll(entries.filter(({ name }) => !name.startsWith(unnamedPrefix)));
  }

  findByKind(kind: string): Place[] {
    return this.#places.filter((place) => place.kind === kind);
  }

  /** Labels an unnamed place with its nearest street. */
  getLabel({ name, position }: Place): string {
    return name.startsWith(unnamedPrefix) ? `${name} on ${this.findNearestStreet(position)}` : name;
  }

  search(query: string): Matches {
    const matches = this.#findPlaces(query);
    if (matches.isCertain) return matches;
    const corners = this.#findCorners(query);
    if (corners.length) return { places: corners, isCertain: corners.length === 1 };
    const withoutCity = query.replace(/(,| in| en)? *montevideo(, *uruguay)?\W*$/i, '');
    return matches.places.length || withoutCity === query ? matches : this.search(withoutCity);
  }

  /** Returns the nearest street's name, which distinguishes places with the same name. */
  findNearestStreet(position: Position): string {
    const ruler = createRuler(position);
    const distances = [...this.#vertices].map(([name, vertices]) => ({
      name,
      meters: Math.min(
        ...vertices.map((vertex) => ruler.distance(position as LngLat, vertex as LngLat)),
      ),
    }));
    return distances.reduce((a, b) => (b.meters < a.meters ? b : a)).name;
  }

  #getStreetVertices(street: string): Position[] {
    return this.#vertices.get(street) ?? [];
  }

  #findRankedHits(query: string) {
    const words = tokenizeName(query);
    return this.#index.search(query).flatMap(({ id, terms }) => {
      const place = this.#places[id] as Place;
      const name = tokenizeName(place.name);
      const matchesWholeName = name.every((word) => terms.includes(word));
      const isExact = words.every((word) => terms.includes(word));
      if (!name.some((word) => terms.includes(word))) return [];
      // Lower is better: an exact match, then a fuzzy match, then a partial match.
      const rank = `${name}` === `${words}` ? 0 : (matchesWholeName ? 1 : 3) + (isExact ? 0 : 1);
      return { place, rank };
    });
  }

  #findPlaces(query: string): Matches {
    const hits = this.#findRankedHits(query);
    const best = Math.min(...hits.map(({ rank }) => rank));
    // A one-word query is too ambiguous to rank a fuzzy match above a partial one.
    const isOneWord = tokenizeName(query).length === 1;
    const found = hits
      .filter(({ rank }) => rank === best || (isOneWord && best > 0))
      .map(({ place }) => place)
      .sort((a, b) => +namesakeKindPattern.test(a.kind) - +namesakeKindPattern.test(b.kind));
    const isSame = (a: Place, b: Place) =>
      `${tokenizeName(a.name)}` === `${tokenizeName(b.name)}` &&
      getDistanceMeters(a.position, b.position) < samePlaceMeters;
    const places = found.filter((place) => found.find((other) => isSame(place, other)) === place);
    return { places, isCertain: places.length === 1 && (best === 0 || !isOneWord) };
  }

  #findCorners(query: string): Place[] {
    const names = query
      .replace(/^(the |la )?(corner of|esquina de) /i, '')
      .split(/ (?:and|y|&|con|esquina|esq\.?) /i);
    if (names.length !== 2) return [];
    const [first = [], second = []] = names.map((name) =>
      this.#findRankedHits(name).flatMap(({ place }) =>
        place.kind === 'street' ? place.name : [],
      ),
    );
    return first.flatMap((one) => {
      const vertices = new Set(this.#getStreetVertices(one).map(String));
      return second.flatMap((other) => {
        const position =
          other !== one &&
          this.#getStreetVertices(other).find((vertex) => vertices.has(`${vertex}`));
        return position ? { name: `${one} and ${other}`, kind: 'corner', position } : [];
      });
    });
  }
}
