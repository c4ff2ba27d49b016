import type { Position } from 'geojson';
import { getExtent, getPaths, getWrapOffset } from '../geometry/shapes.js';
import type { MapAdapter } from '../types.js';
import { createMarks, pointRadius, type Mark } from './marks.js';

type ToPixel = (position: Position) => Position;

function paintMark(
  context: CanvasRenderingContext2D,
  mark: Mark,
  toPixel: ToPixel,
  centerLongitude?: number,
) {
  const { shape, color, fillOpacity, width } = mark;
  const isPoint = shape.type.endsWith('Point');
  const outline = new Path2D();
  for (const path of getPaths(shape)) {
    // If the library repeats the world, the path is drawn on the copy in view.
    const [west = 0, , east = 0] = getExtent([path]) ?? [];
    const wrapOffset =
      centerLongitude === undefined ? 0 : getWrapOffset((west + east) / 2, centerLongitude);
    path.forEach(([longitude = 0, latitude = 0], index) => {
      const [x = 0, y = 0] = toPixel([longitude + wrapOffset, latitude]);
      if (!index) outline.moveTo(isPoint ? x + pointRadius + 1 : x, y);
      if (isPoint) outline.arc(x, y, pointRadius + 1, 0, 2 * Math.PI);
      else outline.lineTo(x, y);
    });
  }
  context.fillStyle = color;
  context.globalAlpha = isPoint ? 1 : fillOpacity;
  if (!shape.type.endsWith('LineString')) context.fill(outline, isPoint ? 'nonzero' : 'evenodd');
  context.globalAlpha = 1;
  context.strokeStyle = isPoint ? '#fff' : color;
  context.lineWidth = isPoint ? 2 : width;
  context.lineCap = context.lineJoin = 'round';
  context.stroke(outline);
}

/**
 * Renders drawings on a separate canvas. Leaflet and OpenLayers create layers only from classes that
 * a map instance does not expose, and importing them would break the build of apps that lack them.
 */
export function createCanvasOverlay(
  container: HTMLElement,
  toPixel: ToPixel,
  getCenterLongitude?: () => number,
) {
  const canvas = document.createElement('canvas');
  const drawings = new Set<Mark[]>();
  Object.assign(canvas.style, { position: 'absolute', left: 0, top: 0, pointerEvents: 'none' });
  canvas.width = canvas.height = 0;

  function paint() {
    if (!drawings.size && !canvas.width) return;
    const [width, height] = drawings.size
      ? [container.clientWidth, container.clientHeight]
      : [0, 0];
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const context = canvas.getContext('2d')!;
    context.scale(devicePixelRatio, devicePixelRatio);
    const centerLongitude = getCenterLongitude?.();
    for (const marks of drawings)
      for (const mark of marks) paintMark(context, mark, toPixel, centerLongitude);
  }

  const draw: MapAdapter['draw'] = (data, style) => {
    const marks = createMarks(data, style);
    drawings.add(marks);
    paint();
    return () => {
      if (drawings.delete(marks)) paint();
    };
  };
  return { canvas, paint, draw };
}
