import type { GeoJSON, Geometry } from 'geojson';
import { getLatitudeScale, metersPerDegree } from '../geometry/mercator.js';
import { getFeatureBounds, getFeatures } from '../geometry/shapes.js';
import type { LayerFilter, MapAdapter, MapFeature, MapTarget, MapViewpoint } from '../types.js';

export interface MemoryMap extends MapAdapter {
  /** The current drawings. */
  readonly drawings: Set<GeoJSON<Geometry | null>>;
  /** The features of a layer that no filter hides. */
  shown(layerId: string): MapFeature[];
}

const viewportPixels = 768;
const getDegreesPerPixel = (zoom: number) => 360 / 256 / 2 ** zoom;

export function createMemoryAdapter(data: Record<string, GeoJSON<Geometry | null>>): MemoryMap {
  const drawings: MemoryMap['drawings'] = new Set();
  const filters = new Map<string, LayerFilter>();
  let viewpoint: MapViewpoint = { center: [0, 0], zoom: 1 };

  function goTo(target: MapTarget) {
    if (!('bounds' in target)) {
      viewpoint = {
        center: target.center ?? viewpoint.center,
        zoom: target.zoom ?? viewpoint.zoom,
      };
      return;
    }
    const [west, south, east, north] = target.bounds;
    const latitude = (south + north) / 2;
    const span = Math.max(east - west, (north - south) / getLatitudeScale(latitude));
    viewpoint = {
      center: [(west + east) / 2, latitude],
      zoom: Math.min(20, Math.log2((getDegreesPerPixel(0) * viewportPixels) / span)),
    };
  }
  const applyFilter = (layerId: string, features: readonly MapFeature[]) =>
    features.filter((feature) => filters.get(layerId)?.matches(feature) ?? true);

  const bounds = getFeatureBounds(Object.values(data).flatMap(getFeatures));
  if (bounds) goTo({ bounds });

  return {
    drawings,
    shown: (id) => applyFilter(id, getFeatures(data[id]!)),
    goTo: async (target) => goTo(target),
    onClick: () => () => {},
    screenshot: () => Promise.reject(new Error('A memory map does not support screenshots.')),
    view() {
      const [x, y] = viewpoint.center;
      const halfWidth = (getDegreesPerPixel(viewpoint.zoom) * viewportPixels) / 2;
      return {
        ...viewpoint,
        bounds: [
          x - halfWidth,
          y - halfWidth * getLatitudeScale(y),
          x + halfWidth,
          y + halfWidth * getLatitudeScale(y),
        ],
        metersPerPixel: getDegreesPerPixel(viewpoint.zoom) * metersPerDegree * getLatitudeScale(y),
      };
    },
    layers: () =>
      Object.entries(data).map(([id, layer]) => ({
        id,
        title: id,
        features: () => ({ features: getFeatures(layer) }),
        shown: (features) => applyFilter(id, features),
        filter(filter) {
          filters.set(id, filter);
          return () => void filters.delete(id);
        },
      })),
    draw(drawing) {
      drawings.add(drawing);
      return () => void drawings.delete(drawing);
    },
  };
}
