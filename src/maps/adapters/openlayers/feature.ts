import type { Geometry } from 'geojson';
import type Feature from 'ol/Feature.js';
import type { FeatureLike } from 'ol/Feature.js';
import type Circle from 'ol/geom/Circle.js';
import type OlGeometry from 'ol/geom/Geometry.js';
import type GeometryCollection from 'ol/geom/GeometryCollection.js';
import type SimpleGeometry from 'ol/geom/SimpleGeometry.js';
import type VectorLayer from 'ol/layer/Vector.js';
import type Style from 'ol/style/Style.js';
import { radiansPerDegree } from '../../geometry/ellipsoid.js';
import { mapPositions } from '../../geometry/shapes.js';
import type { MapFeature } from '../../types.js';
import { getAppStyle } from './filter.js';
import { type Projection } from './projection.js';

/** A circle as OpenLayers draws it: round in the map's projection. */
function traceCircle(circle: Circle): Geometry {
  const [[x = 0, y = 0], radius] = [circle.getCenter(), circle.getRadius()];
  const ring = Array.from({ length: 361 }, (_, degrees) => {
    const angle = (degrees % 360) * radiansPerDegree;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
  return { type: 'Polygon', coordinates: [ring] };
}

function toGeoJsonGeometry(geometry: OlGeometry | FeatureLike | undefined): Geometry | null {
  if (!geometry || !('getType' in geometry)) return null;
  const type = geometry.getType();
  if (type === 'GeometryCollection')
    return {
      type,
      geometries: (geometry as GeometryCollection)
        .getGeometries()
        .flatMap((part) => toGeoJsonGeometry(part) ?? []),
    };
  if (type === 'Circle') return traceCircle(geometry as Circle);
  if ('getCoordinates' in geometry)
    return { type, coordinates: (geometry as SimpleGeometry).getCoordinates() } as Geometry;

  // A vector tile's RenderFeature has only flat coordinates.
  const renderFeature = geometry as Exclude<FeatureLike, Feature>;
  const [flatCoordinates, stride] = [renderFeature.getFlatCoordinates(), renderFeature.getStride()];
  const paths = (renderFeature.getEnds() ?? [flatCoordinates.length]).map((end, index, ends) => {
    const start = ends[index - 1] ?? 0;
    return Array.from({ length: (end - start) / stride }, (_, vertexIndex) =>
      flatCoordinates.slice(start + vertexIndex * stride, start + vertexIndex * stride + 2),
    );
  });
  if (type.endsWith('Point')) return { type: 'MultiPoint', coordinates: paths.flat() };
  return { type: type === 'Polygon' ? type : 'MultiLineString', coordinates: paths };
}

/** Apps also hide a feature with an empty `new Style()`. */
const isDrawn = (style: Style | void) =>
  !!style &&
  !!(
    style.getImage() ||
    style.getFill() ||
    style.getStroke() ||
    style.getText() ||
    style.getRenderer()
  );

/** The geometry is converted lazily, because most queries do not read it. */
export class OpenLayersFeature implements MapFeature {
  readonly type = 'Feature';
  readonly id;
  readonly properties;
  readonly #feature: FeatureLike;
  readonly #projection: Projection;

  constructor(feature: FeatureLike, projection: Projection) {
    const sourceProperties = feature.getProperties();
    const geometryName = 'getGeometryName' in feature ? feature.getGeometryName() : '';
    this.properties = {} as Record<string, unknown>;
    for (const name in sourceProperties)
      if (name !== geometryName) this.properties[name] = sourceProperties[name];
    this.id = feature.getId();
    this.#feature = feature;
    this.#projection = projection;
  }

  isStyledByLayer(
    layer: VectorLayer,
    resolution: number,
    { ignoresAssistant = false } = {},
  ): boolean {
    const current = this.#feature.getStyleFunction() ?? layer.getStyleFunction();
    const style = (ignoresAssistant ? getAppStyle(current) : current)?.(this.#feature, resolution);
    return Array.isArray(style) ? style.some(isDrawn) : isDrawn(style);
  }

  get geometry(): Geometry | null {
    const geometry = toGeoJsonGeometry(this.#feature.getGeometry());
    return geometry && mapPositions(geometry, this.#projection.toLonLat);
  }
}
