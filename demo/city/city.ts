import type { CityData } from './city-data.js';
import { Gazetteer } from './gazetteer.js';
import { StreetNetwork } from './street-network.js';

/** The map's data, with what the tools need to search it. */
export interface City extends CityData {
  gazetteer: Gazetteer;
  network: StreetNetwork;
}

/** `read` resolves to a parsed GeoJSON file by name: with `fetch` in a page, from disk in Node. */
export async function loadCity(read: (name: keyof CityData) => Promise<unknown>): Promise<City> {
  const names = ['streets', 'amenities', 'landmarks', 'water'] as const;
  const files = await Promise.all(names.map(async (name) => [name, await read(name)]));
  const data = Object.fromEntries(files) as CityData;
  return {
    ...data,
    gazetteer: new Gazetteer(data),
    network: new StreetNetwork(data.streets.features),
  };
}
