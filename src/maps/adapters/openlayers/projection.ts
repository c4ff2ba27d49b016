import type { Position } from 'geojson';
import type OlMap from 'ol/Map.js';
import type Geometry from 'ol/geom/Geometry.js';
import type { TransformFunction } from 'ol/proj.js';
import type VectorSource from 'ol/source/Vector.js';
import { AssistantError } from '../../../utils/errors.js';
import { fromMercator, isMercator, toMercator } from '../../geometry/mercator.js';
import type { LonLat } from '../../types.js';

export interface Projection {
  toLonLat(position: Position): LonLat;
  fromLonLat(position: Position): Position;
}

const toPair = ([x = 0, y = 0]: Position): LonLat => [x, y];

const identityProjection: Projection = { toLonLat: toPair, fromLonLat: toPair };

const createProjectionError = (message: string) =>
  new AssistantError('bad-settings', `${message}, or pass a custom MapAdapter.`);

/** `ol/proj` cannot be imported, but `Geometry.transform` passes its transform function to `applyTransform`. */
function extractProjection(map: OlMap, code: string): Projection {
  const geometry = map
    .getAllLayers()
    .flatMap(
      (layer) =>
        (layer.getSource() as Partial<VectorSource> | null)?.getFeatures?.().slice(0, 1) ?? [],
    )
    .map((feature) => feature.getGeometry() as Geometry | undefined)
    .find((candidate) => candidate && 'getFirstCoordinate' in candidate);
  if (!geometry)
    throw createProjectionError(`An OpenLayers map in ${code} needs a vector feature. Add one`);

  const extractTransform = (from: string, to: string) => {
    let transform: TransformFunction | undefined;
    const probe = geometry.clone();
    probe.applyTransform = (transformFunction) => void (transform = transformFunction);
    probe.transform(from, to);
    if (!transform)
      throw createProjectionError(
        `OpenLayers cannot transform ${code} to EPSG:4326. Register the projection`,
      );
    return (position: Position) => toPair(transform!(toPair(position)));
  };
  return {
    toLonLat: extractTransform(code, 'EPSG:4326'),
    fromLonLat: extractTransform('EPSG:4326', code),
  };
}

/** Resolves a map's projections on each call, because the app may replace the view. */
export class MapProjections {
  readonly #extracted = new Map<string, Projection>();

  constructor(private readonly map: OlMap) {}

  /** The projection in which the view renders. */
  getViewProjection(): Projection {
    const code = this.map.getView().getProjection().getCode();
    if (/\b(4326|CRS:?84)$/.test(code)) return identityProjection;
    if (isMercator(code)) return { toLonLat: fromMercator, fromLonLat: toMercator };
    const projection = this.#extracted.get(code) ?? extractProjection(this.map, code);
    this.#extracted.set(code, projection);
    return projection;
  }

  /** The projection of the app's coordinates. Throws `bad-settings` for an unsupported user projection. */
  getUserProjection(): Projection {
    const view = this.map.getView();
    // After `useGeographic()`, extents are in degrees while the resolution stays in meters.
    const [left = 0, , right = 0] = view.calculateExtent([1, 1]);
    if ((right - left) / view.getResolution()! < 1e-3) return identityProjection;
    // The `center` property is in the view projection, and `getCenter()` is in the user projection.
    if (String(view.getCenter()) !== String(view.get('center')))
      throw createProjectionError('Of user projections only useGeographic() works. Use that');
    return this.getViewProjection();
  }

  /** The projection of a layer's features. `useGeographic()` does not apply to vector tiles. */
  getLayerProjection(layer: object): Projection {
    return 'getFeaturesInExtent' in layer ? this.getViewProjection() : this.getUserProjection();
  }
}
