import booleanPointInPolygon from '@turf/boolean-point-in-polygon';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readCity } from '../../demo/agents.ts';
import { StreetNetwork, walkMetersPerMinute } from '../../demo/city/street-network.ts';
import { buildSteps } from '../../demo/agents/directions/steps.ts';
import { computeServiceArea } from '../../demo/agents/service-areas/service-area.ts';

const city = await readCity();

describe('place search', () => {
  it.each([
    ['Hospital Maciel', 'Hospital Maciel', 'hospital'],
    ['hospital macile', 'Hospital Maciel', 'hospital'],
    ['HOSPITAL MACIEL, Montevideo', 'Hospital Maciel', 'hospital'],
    ['teatro solis', 'Teatro Solís', 'theatre'],
    ['the Solis Theatre', 'Teatro Solís', 'theatre'],
    ['Liceo 28', 'Liceo 28 "Purificación"', 'school'],
    ['corner of 18 de Julio and Ejido', 'Avenida 18 de Julio and Ejido', 'corner'],
  ])('resolves "%s" to %s', (query, name, kind) => {
    expect(city.gazetteer.search(query)).toMatchObject({
      isCertain: true,
      places: [{ name, kind }],
    });
  });

  it.each(['Paris', 'Hospital', 'Farmashop'])('treats "%s" as ambiguous', (query) => {
    const { isCertain, places } = city.gazetteer.search(query);
    expect([isCertain, places.length > 0]).toEqual([false, true]);
  });

  it.each(['Eiffel Tower', 'Hospital Pasteur', 'Liceo 999', '', 'the'])(
    'finds nothing for "%s"',
    (query) => expect(city.gazetteer.search(query).places).toEqual([]),
  );
});

describe('the street network', () => {
  // A square on the equator with sides of 1,112 m, whose south side is one-way going east.
  const [sw, se, ne, nw] = [
    [0, 0],
    [0.01, 0],
    [0.01, 0.01],
    [0, 0.01],
  ];
  const createStreet = (name, coordinates, tags) => ({
    geometry: { type: 'LineString', coordinates },
    properties: { name, highway: 'residential', ...tags },
  });
  const createSquareNetwork = (southTags) =>
    new StreetNetwork([
      createStreet('South', [sw, se], southTags),
      createStreet('East', [se, ne]),
      createStreet('North', [ne, nw]),
      createStreet('West', [nw, sw]),
    ]);
  const formatSteps = (legs) =>
    buildSteps(legs).map(({ text, meters }) => `${text} ${Math.round(meters)}`);

  it('sends a car around the block, and a walker against the traffic', () => {
    const network = createSquareNetwork({ oneway: 'yes' });
    expect(formatSteps(network.findRoute(se, sw, 'walk'))).toEqual(['Head west on South 1112']);
    expect(formatSteps(network.findRoute(sw, se, 'drive'))).toEqual(['Head east on South 1112']);
    expect(formatSteps(network.findRoute(se, sw, 'drive'))).toEqual([
      'Head north on East 1112',
      'Turn left onto North 1112',
      'Turn left onto West 1112',
    ]);
  });

  it.each([{ oneway: '-1' }, { highway: 'pedestrian' }, { access: 'private' }])(
    'keeps a car off a street tagged %o',
    (tags) =>
      expect(formatSteps(createSquareNetwork(tags).findRoute(sw, se, 'drive'))).toHaveLength(3),
  );

  it('gives an area that follows the streets, not a circle', () => {
    const minutes = 1000 / walkMetersPerMinute;
    const area = computeServiceArea(
      createSquareNetwork().findReachableNodes(sw, 'walk', minutes),
      minutes,
      [],
    );
    const containsPoint = (east, north) =>
      booleanPointInPolygon([east / 111_195, north / 111_195], area);
    expect([containsPoint(980, 0), containsPoint(0, 980), containsPoint(500, 50)]).toEqual([
      true,
      true,
      true,
    ]);
    expect([containsPoint(1020, 0), containsPoint(300, 300), containsPoint(-200, 0)]).toEqual([
      false,
      false,
      false,
    ]);
  });
});

it('the data contains only the tags that the demo uses', () => {
  const keys = ['streets', 'amenities', 'landmarks', 'water', 'backdrop'].flatMap((name) => {
    const file = new URL(`../../demo/data/${name}.geojson`, import.meta.url);
    const { features } = JSON.parse(readFileSync(file, 'utf8'));
    return features.flatMap(({ properties }) => Object.keys(properties));
  });
  const allowed =
    'name highway oneway junction maxspeed access foot amenity cuisine wheelchair kind';
  expect(allowed.split(' ')).toEqual(expect.arrayContaining([...new Set(keys)]));
});
