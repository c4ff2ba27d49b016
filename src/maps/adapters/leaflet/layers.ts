import type { Feature, Geometry } from 'geojson';
import type {
  Layer,
  LayerGroup,
  Circle as LeafletCircle,
  Map as LeafletMap,
  PathOptions,
} from 'leaflet';
import type { Circle } from '../../geometry/shapes.js';
import { filterItems, mapItems } from '../../scan.js';
import type { MapFeature, MapLayer } from '../../types.js';

type Shape = Layer & {
  feature?: Feature;
  toGeoJSON(precision: false): Feature | GeoJSON.FeatureCollection;
};
interface LayerOptions {
  id?: string;
  title?: string;
  name?: string;
  assistant?: boolean;
}

const isGroup = (layer: Layer): layer is LayerGroup => 'getLayers' in layer;

/** Leaflet also makes a group of a single feature, when that is a MultiPoint or a collection. */
const isDataGroup = (layer: Layer): layer is LayerGroup =>
  isGroup(layer) && !('feature' in layer && layer.feature);

const isShape = (layer: Layer): layer is Shape => 'toGeoJSON' in layer && !isDataGroup(layer);

function getTitleProperties(shape: Shape) {
  const { title } = shape.options as LayerOptions;
  return title ? { name: title } : {};
}

/** The geometry is read lazily, and from the Leaflet layer, because the user may have dragged it. */
class LeafletFeature implements MapFeature {
  readonly type = 'Feature';
  readonly id;
  readonly properties;
  readonly #shape: Shape;

  constructor(shape: Shape) {
    this.#shape = shape;
    this.id = shape.feature?.id;
    this.properties = shape.feature?.properties ?? getTitleProperties(shape);
  }

  isOn(map: LeafletMap): boolean {
    return map.hasLayer(this.#shape);
  }

  /** Whether the app has neither removed the shape from the map nor made it transparent. */
  isShownByApp(map: LeafletMap, hiddenByAssistant?: Set<Layer>): boolean {
    const { stroke, opacity, fill, fillOpacity } = this.#shape.options as PathOptions;
    const isTransparent = (stroke === false || opacity === 0) && (!fill || fillOpacity === 0);
    return !isTransparent && (this.isOn(map) || !!hiddenByAssistant?.has(this.#shape));
  }

  get geometry(): Geometry | Circle | null {
    const circle = this.#shape as unknown as Partial<LeafletCircle>;
    const center = circle.getLatLng?.();
    if (!center) {
      const data = this.#shape.toGeoJSON(false);
      return 'geometry' in data ? data.geometry : null;
    }
    const coordinates = [center.lng, center.lat];
    // A CircleMarker also has a radius, but in pixels, and no bounds.
    return circle.getBounds && circle.getRadius
      ? { type: 'Point', coordinates, radiusMeters: circle.getRadius() }
      : { type: 'Point', coordinates };
  }
}

const flattenLayer = (layer: Layer): Layer[] => [
  layer,
  ...(isGroup(layer) ? layer.getLayers().flatMap(flattenLayer) : []),
];

/** The groups that directly contain shapes, except those inside a group with `assistant: false`. */
function listDataGroups(map: LeafletMap): LayerGroup[] {
  const groups: LayerGroup[] = [];
  map.eachLayer((layer) => isDataGroup(layer) && groups.push(layer));
  const excludedLayers = new Set<unknown>(
    groups.flatMap((group): unknown[] => {
      // A marker cluster group renders through internal groups, which contain its clusters.
      const { _featureGroup, _nonPointGroup } = group as {
        _featureGroup?: unknown;
        _nonPointGroup?: unknown;
      };
      const isPrivate = (group.options as LayerOptions).assistant === false;
      return [_featureGroup, _nonPointGroup, ...(isPrivate ? flattenLayer(group) : [])];
    }),
  );
  return groups.filter(
    (group) =>
      !excludedLayers.has(group) && ('addData' in group || group.getLayers().some(isShape)),
  );
}

/** Counts the shapes that are in no group, except those with `assistant: false`. */
export function countUngroupedShapes(map: LeafletMap): number {
  const layers: Layer[] = [];
  map.eachLayer((layer) => layers.push(layer));
  const groupedLayers = new Set(layers.filter(isGroup).flatMap((group) => group.getLayers()));
  return layers.filter(
    (layer) =>
      isShape(layer) &&
      !groupedLayers.has(layer) &&
      (layer.options as LayerOptions).assistant !== false,
  ).length;
}

export function createLeafletLayers(map: LeafletMap) {
  const groupNumbers = new WeakMap<LayerGroup, number>();
  const hiddenByAssistant = new WeakMap<LayerGroup, Set<Layer>>();
  let groupCount = 0;

  function toMapLayer(group: LayerGroup): MapLayer {
    if (!groupNumbers.has(group)) groupNumbers.set(group, ++groupCount);
    const options = group.options as LayerOptions;
    const id = options.id ?? options.name ?? options.title ?? `layer-${groupNumbers.get(group)}`;
    const listShapes = () => group.getLayers().filter(isShape);
    const readFeatures = async () =>
      mapItems(
        (await filterItems(group.getLayers(), isShape)) as Shape[],
        (shape) => new LeafletFeature(shape),
      );
    const layer: MapLayer = {
      id,
      title: options.title ?? options.name ?? id,
      features: async () => ({ features: await readFeatures() }),
      shown: (features) => features.filter((feature) => (feature as LeafletFeature).isOn(map)),
      async getAppFilter() {
        const hidden = hiddenByAssistant.get(group);
        const isShown = (feature: MapFeature) =>
          (feature as LeafletFeature).isShownByApp(map, hidden);
        const allFeatures = await readFeatures();
        if ((await filterItems(allFeatures, isShown)).length === allFeatures.length)
          return undefined;
        return (features) => filterItems(features, isShown);
      },
      // Hidden shapes leave the map but stay in their group, so their styles and listeners are untouched.
      filter({ matches }) {
        const hidden = new Set<Layer>();
        const hideIfUnmatched = (layer: Layer) => {
          if (!isShape(layer) || !map.hasLayer(layer) || matches(new LeafletFeature(layer))) return;
          hidden.add(layer);
          map.removeLayer(layer);
        };
        const onAdd = ({ layer }: { layer: Layer }) => {
          if (group.hasLayer(layer)) hideIfUnmatched(layer);
        };
        hiddenByAssistant.set(group, hidden);
        listShapes().forEach(hideIfUnmatched);
        map.on('layeradd', onAdd);
        return () => {
          hiddenByAssistant.delete(group);
          map.off('layeradd', onAdd);
          if (map.hasLayer(group))
            for (const layer of hidden) if (group.hasLayer(layer)) map.addLayer(layer);
        };
      },
    };
    // A marker cluster group decides for itself which of its markers are on the map.
    return 'zoomToShowLayer' in group
      ? { ...layer, filter: undefined, shown: undefined, getAppFilter: undefined }
      : layer;
  }

  return {
    getLayers: () => listDataGroups(map).map(toMapLayer),
    getShapes: () => listDataGroups(map).flatMap((group) => group.getLayers().filter(isShape)),
    /** `shape` as a feature with its layer's id, if it is on the map in one of the layers. */
    findFeature(shape?: Layer): (MapFeature & { layerId: string }) | undefined {
      if (!shape || !isShape(shape) || !map.hasLayer(shape)) return undefined;
      const group = listDataGroups(map).find((candidate) => candidate.hasLayer(shape));
      if (!group) return undefined;
      const { type, id, properties, geometry } = new LeafletFeature(shape);
      return { type, id, properties, geometry, layerId: toMapLayer(group).id };
    },
  };
}
