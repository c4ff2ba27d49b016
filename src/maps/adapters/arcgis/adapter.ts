import type Extent from '@arcgis/core/geometry/Extent.js';
import type Point from '@arcgis/core/geometry/Point.js';
import type Graphic from '@arcgis/core/Graphic.js';
import type MapView from '@arcgis/core/views/MapView.js';
import type WebMap from '@arcgis/core/WebMap.js';
import { AssistantError } from '../../../utils/errors.js';
import { fromMercator, getLatitudeScale } from '../../geometry/mercator.js';
import { toArcgis } from '../../geometry/resources.js';
import type { Bookmark, Bounds, LonLat, MapAdapter } from '../../types.js';
import { createScreenshotContext, getAnimationDurationMs, waitWhileBusy } from '../browser.js';
import { createMarks, pointRadius, type Mark } from '../marks.js';
import { ArcgisLayers } from './layers.js';
import { getSourceId, listSources } from './sources.js';

interface MapElement extends HTMLElement {
  view: MapView;
  viewOnReady(): Promise<void>;
}

/** Zoom is taken from the scale, since a view with no tiled basemap has no levels. */
const scaleAtZoomZero = 591_657_527.591555;
const scaleToZoom = (scale: number) => Math.log2(scaleAtZoomZero / scale);
const metersPerScreenPixel = 0.0254 / 96;

const geometryTypes: Record<string, string> = {
  Point: 'point',
  LineString: 'polyline',
  MultiLineString: 'polyline',
};

/** Returns a plain object, which ArcGIS autocasts to a Graphic. */
function createGraphic({ shape, color, width }: Mark): object {
  const type = geometryTypes[shape.type] ?? 'polygon';
  const geometry = { type, ...toArcgis(shape) };
  const line = { type: 'simple-line', color, width: `${width}px` };
  if (type === 'polyline') return { geometry, symbol: line };
  if (type === 'polygon')
    return { geometry, symbol: { type: 'simple-fill', color, outline: line } };
  const outline = { color: '#fff', width: '2px' };
  return {
    geometry,
    symbol: { type: 'simple-marker', color, size: `${2 * pointRadius + 2}px`, outline },
  };
}

const isSupportedReference = ({ isWebMercator, isGeographic }: Point['spatialReference']) =>
  isWebMercator || isGeographic;

function toLonLat({ x, y, spatialReference }: Pick<Point, 'x' | 'y' | 'spatialReference'>): LonLat {
  if (spatialReference.isWebMercator) return fromMercator([x, y]);
  if (spatialReference.isGeographic) return [x, y];
  throw new AssistantError(
    'bad-settings',
    `This view is in spatial reference ${spatialReference.wkid}. Use Web Mercator or WGS 84, or pass a custom MapAdapter.`,
  );
}

const extentToBounds = ({ xmin, ymin, xmax, ymax, spatialReference }: Extent): Bounds => [
  ...toLonLat({ x: xmin, y: ymin, spatialReference }),
  ...toLonLat({ x: xmax, y: ymax, spatialReference }),
];

function listBookmarks(view: MapView): Bookmark[] {
  return ((view.map as WebMap).bookmarks?.toArray() ?? []).flatMap(
    ({ name, viewpoint }): Bookmark | [] => {
      const geometry = viewpoint?.targetGeometry;
      if (!geometry || !isSupportedReference(geometry.spatialReference)) return [];
      if (geometry.type === 'point')
        return {
          name,
          target: {
            center: toLonLat(geometry),
            zoom: viewpoint?.scale ? scaleToZoom(viewpoint.scale) : undefined,
          },
        };
      return geometry.extent ? { name, target: { bounds: extentToBounds(geometry.extent) } } : [];
    },
  );
}

export async function createArcgisAdapter(owner: MapView | MapElement): Promise<MapAdapter> {
  if ('viewOnReady' in owner) await owner.viewOnReady();
  const view = 'viewOnReady' in owner ? owner.view : owner;
  await view.when();
  const container = 'viewOnReady' in owner ? owner : view.container!;
  const layers = new ArcgisLayers(view);

  return {
    container,
    layers: () => layers.list(),
    bookmarks: () => listBookmarks(view),
    credit: () => view.attributionItems.map(({ text }) => text).join(' | '),
    selection() {
      const popup = (container as { popupElement?: { open?: boolean; selectedFeature?: Graphic } })
        .popupElement;
      const graphic = popup?.open
        ? popup.selectedFeature
        : view.popup?.visible && view.popup.selectedFeature;
      // A cluster's attributes describe no feature.
      if (!graphic || graphic.isAggregate) return [];
      const { sourceLayer, layer } = graphic as Graphic & { sourceLayer?: unknown };
      const source = listSources(view).find((item) => item === sourceLayer || item === layer);
      if (!source) return [];
      const id = graphic.getObjectId() ?? undefined;
      const properties = graphic.attributes;
      return [{ type: 'Feature', id, layerId: getSourceId(source), geometry: null, properties }];
    },
    view() {
      const center = toLonLat(view.center);
      return {
        center,
        zoom: scaleToZoom(view.scale),
        scale: view.scale,
        bounds: extentToBounds(view.extent),
        metersPerPixel: view.scale * metersPerScreenPixel * getLatitudeScale(center[1]),
      };
    },
    async goTo(target) {
      const options = { animate: getAnimationDurationMs() > 0, duration: getAnimationDurationMs() };
      let destination: object;
      if ('bounds' in target) {
        const [xmin, ymin, xmax, ymax] = target.bounds;
        destination = view.extent
          .clone()
          .set({ xmin, ymin, xmax, ymax, spatialReference: { wkid: 4326 } });
      } else {
        const { center, zoom } = target;
        destination = {
          ...(center && { center }),
          scale: zoom === undefined ? view.scale : scaleAtZoomZero / 2 ** zoom,
        };
      }
      await view.goTo(destination, options).catch((error: Error) => {
        // The user interrupted the animation.
        if (error.name !== 'AbortError' && error.name !== 'view:goto-interrupted') throw error;
      });
    },
    draw(data, style) {
      const marks = createMarks(data, style);
      const start = view.graphics.length;
      view.graphics.addMany(marks.map(createGraphic) as Graphic[]);
      const graphics = view.graphics.slice(start).toArray();
      // ArcGIS parses the color string, so the opacity is set on the resulting symbol.
      graphics.forEach((graphic, index) => {
        if (graphic.symbol?.type !== 'simple-fill') return;
        const symbol = graphic.symbol.clone();
        symbol.color.a = marks[index]!.fillOpacity;
        graphic.symbol = symbol;
      });
      return () => {
        if (!view.destroyed) view.graphics.removeMany(graphics);
      };
    },
    async screenshot() {
      await waitWhileBusy(() => view.updating);
      const context = createScreenshotContext(container);
      const { data } = await view.takeScreenshot({
        width: context.canvas.width,
        height: context.canvas.height,
      });
      context.drawImage(
        await createImageBitmap(data),
        0,
        0,
        container.clientWidth,
        container.clientHeight,
      );
      return context.canvas;
    },
    onClick(listener) {
      const handle = view.on('immediate-click', ({ mapPoint }) =>
        listener(toLonLat(mapPoint.clone().normalize())),
      );
      return () => handle.remove();
    },
  };
}
