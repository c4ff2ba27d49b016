import type { ConfiguredLayer } from '../catalog/configure-map.js';
import { requireLayer } from '../catalog/names.js';
import { findAnchor } from '../geometry/anchor.js';
import { Area } from '../geometry/area.js';
import { describeFeature, formatFeatureRow } from '../query/format.js';
import { Table } from '../query/table.js';
import type { LonLat, MapAdapter, MapFeature, MapLayer, MapPick } from '../types.js';
import { searchPlaces } from './search.js';

export interface PickCandidate {
  label: string;
  answer: MapPick;
}

const maxCandidates = 8;
/** Exceeds `maxCandidates`, because a service also lists the names of hidden features. */
const maxNames = 24;
/** The radii around a click, in pixels, of a direct hit and of the whole search. */
const [hitRadiusPixels, searchRadiusPixels] = [3, 12];

function createCandidate(table: Table, feature: MapFeature, point?: LonLat): PickCandidate {
  const { geometry } = feature;
  const [longitude, latitude] =
    point && geometry?.type !== 'Point' ? point : findAnchor([geometry!])!;
  return {
    label: formatFeatureRow(describeFeature(table, feature)),
    answer: {
      longitude,
      latitude,
      layerId: table.layer.id,
      feature: table.redact(feature),
    },
  };
}

function excludeHiddenFeatures(layer: ConfiguredLayer): ConfiguredLayer {
  if (!layer.shown) return layer;
  return {
    id: layer.id,
    title: layer.title,
    catalog: layer.catalog && { ...layer.catalog, state: {} },
    get displayField() {
      return layer.displayField;
    },
    fields: layer.fields?.bind(layer),
    values: layer.values?.bind(layer),
    async features(query) {
      const result = await layer.features(query);
      return { ...result, features: await layer.shown!(result.features) };
    },
  };
}

async function listPickableLayers(map: MapAdapter, layerId?: string): Promise<MapLayer[]> {
  const layers = layerId
    ? [await requireLayer(map, layerId)]
    : (await map.layers()).filter(({ visible }) => visible !== false).toReversed();
  return layers.map(excludeHiddenFeatures);
}

/** The visible features at `point`, from the top layer down. Within a layer, direct hits come first. */
export async function findFeaturesAtPoint(
  map: MapAdapter,
  point: LonLat,
  layerId?: string,
): Promise<PickCandidate[]> {
  const [hitArea, searchArea] = [hitRadiusPixels, searchRadiusPixels].map(
    (pixels) =>
      new Area([{ type: 'Point', coordinates: point }], pixels * map.view().metersPerPixel),
  );
  const candidatesByLayer = (await listPickableLayers(map, layerId)).map(async (layer) => {
    const table = await Table.open(layer);
    const { features } = await table.find({ area: searchArea });
    const getHitRank = ({ geometry }: MapFeature) => Number(hitArea!.intersects(geometry));
    return features
      .toSorted((a, b) => getHitRank(b) - getHitRank(a))
      .slice(0, maxCandidates)
      .map((feature) => createCandidate(table, feature, point));
  });
  return (await Promise.all(candidatesByLayer)).flat().slice(0, maxCandidates);
}

/** The visible features whose name matches `text`, best first. */
export async function findFeaturesByName(
  map: MapAdapter,
  text: string,
  layerId?: string,
): Promise<PickCandidate[]> {
  const { matches } = await searchPlaces(
    await listPickableLayers(map, layerId),
    text,
    undefined,
    maxNames,
  );
  return matches
    .flatMap(({ table, features }) =>
      features.slice(0, maxCandidates).map((feature) => createCandidate(table, feature)),
    )
    .slice(0, maxCandidates);
}
