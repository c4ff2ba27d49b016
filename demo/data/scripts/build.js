// Makes the GeoJSON files in demo/data. Run: node demo/data/scripts/build.js
import { writeFileSync } from 'node:fs';
import { fetchFeatures, getParts, getPositions, roundCoordinates } from './tiles.js';
import { traceWater } from './water.js';

/** The extent of the queryable data. */
const dataBounds = [-56.22, -34.935, -56.135, -34.885];
/** The extent of the display-only backdrop, which hides the edge of the data. */
const backdropBounds = [-56.25, -34.94, -56.11, -34.86];

const intersectsBounds = ([west, south, east, north], feature) =>
  getPositions(feature).some(([x, y]) => x >= west && x <= east && y >= south && y <= north);

/** An allowlist, which excludes editors' names, ids and contact tags. */
const pickTags = (tags, keys) => Object.fromEntries(keys.map((key) => [key, tags[key]]));

function writeLayer(name, entries, bbox = dataBounds) {
  const lines = entries.map(([{ type, coordinates }, properties]) =>
    JSON.stringify({ type: 'Feature', properties, geometry: { type, coordinates } }),
  );
  const text = `{"type":"FeatureCollection","bbox":[${bbox}],"features":[\n${lines.join(',\n')}\n]}\n`;
  writeFileSync(new URL(`../${name}.geojson`, import.meta.url), text);
  console.log(`${name}: ${lines.length} features, ${Math.round(text.length / 1000)} kB`);
}

/** One point for each object, at the mean of its vertices, also where tiles have cut it in two. */
function toPoints(features) {
  const objects = new Map();
  for (const feature of features) {
    const key = `${feature.tags['@type']}/${feature.tags['@id']}`;
    objects.set(key, [...(objects.get(key) ?? []), feature]);
  }
  return [...objects.values()]
    .map((pieces) => {
      const positions = pieces.flatMap(getPositions);
      const mean = (axis) => positions.reduce((sum, at) => sum + at[axis], 0) / positions.length;
      return {
        type: 'Point',
        coordinates: roundCoordinates([mean(0), mean(1)]),
        tags: pieces[0].tags,
      };
    })
    .filter((point) => intersectsBounds(dataBounds, point));
}

function getLandmarkKind({ place, tourism, historic, leisure, natural, landuse, railway, shop }) {
  if (landuse === 'recreation_ground' || landuse === 'grass') return 'square';
  if (shop === 'mall') return 'shopping mall';
  if (railway === 'station') return 'station';
  if (place === 'suburb') return 'neighbourhood';
  if (natural === 'beach' || natural === 'sand') return 'beach';
  return (place ?? tourism ?? historic ?? leisure ?? landuse)?.replaceAll('_', ' ');
}

function getAreaKind({ building, natural, leisure, landuse, man_made, place, waterway }) {
  if (building) return 'building';
  if (natural === 'water' || waterway === 'riverbank') return 'water';
  if (natural === 'sand' || natural === 'beach') return 'sand';
  if (place === 'islet' || man_made === 'breakwater') return 'land';
  if (/^(park|garden|golf_course|pitch|stadium)$/.test(leisure)) return 'park';
  if (/^(grass|forest|meadow|recreation_ground|cemetery)$/.test(landuse)) return 'park';
}

const all = fetchFeatures();
const features = all.filter((feature) => intersectsBounds(backdropBounds, feature));
const isStreet = ({ type, tags: { highway } }) =>
  type.endsWith('LineString') && highway && !/^(construction|proposed|raceway)$/.test(highway);

const streetTags = ['name', 'highway', 'oneway', 'junction', 'maxspeed', 'access', 'foot'];
const streets = features
  .filter(isStreet)
  .flatMap(({ tags, ...geometry }) =>
    getParts(geometry).map((coordinates) => ({ type: 'LineString', coordinates, tags })),
  );
writeLayer(
  'streets',
  streets
    .filter((line) => intersectsBounds(dataBounds, line))
    .map((line) => [line, pickTags(line.tags, streetTags)]),
);

writeLayer(
  'amenities',
  toPoints(features.filter(({ tags }) => tags.amenity)).map((point) => [
    point,
    pickTags(point.tags, ['name', 'amenity', 'cuisine', 'wheelchair']),
  ]),
);

const isLandmark = ({ tags }) =>
  tags.name && !tags.amenity && !tags.highway && (getLandmarkKind(tags) || tags.building);
writeLayer(
  'landmarks',
  toPoints(features.filter(isLandmark)).map((point) => [
    point,
    { name: point.tags.name, kind: getLandmarkKind(point.tags) ?? 'building' },
  ]),
);

const river = [-56.4, -35.1, -56, -34.86];
writeLayer('water', [[traceWater(all, river), {}]], river);

// Display-only features need no individual properties, so each kind is one feature.
const backdropFeatures = new Map();
function addToBackdrop(type, properties, parts) {
  const key = JSON.stringify(properties);
  if (!backdropFeatures.has(key))
    backdropFeatures.set(key, [{ type, coordinates: [] }, properties]);
  backdropFeatures.get(key)[0].coordinates.push(...parts);
}
for (const feature of features) {
  const { type, tags } = feature;
  const kind = type.endsWith('Polygon') && getAreaKind(tags);
  if (kind && (kind !== 'building' || intersectsBounds(dataBounds, feature)))
    addToBackdrop('MultiPolygon', { kind }, getParts(feature));
  if (type.endsWith('LineString') && /^(pier|breakwater)$/.test(tags.man_made))
    addToBackdrop('MultiLineString', { kind: 'pier' }, getParts(feature));
}
for (const line of streets) {
  const { highway } = line.tags;
  if (
    !intersectsBounds(dataBounds, line) &&
    !/^(service|footway|path|steps|track|cycleway)$/.test(highway)
  )
    addToBackdrop('MultiLineString', { kind: 'street', highway }, [line.coordinates]);
}
writeLayer('backdrop', [...backdropFeatures.values()], backdropBounds);
