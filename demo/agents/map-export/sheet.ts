export interface SheetParts {
  title: string;
  credit: string;
  screenshot: HTMLCanvasElement;
  /** The ground distance across the screenshot. */
  widthMeters: number;
}

// In points, on a sheet with the width of landscape A4.
export const sheetWidth = 842;
const margin = 28;
const titleHeight = 44;
const footerHeight = 30;
const pixelsPerPoint = 2.5;
const foregroundColor = '#181c23';

/** The longest of 1, 2 or 5 times a power of ten that is no more than `meters`. */
function roundDistance(meters: number): number {
  const power = 10 ** Math.floor(Math.log10(meters));
  return power * ([5, 2].find((step) => step * power <= meters) ?? 1);
}

function drawScaleBar(context: CanvasRenderingContext2D, y: number, metersPerPoint: number) {
  const meters = roundDistance(160 * metersPerPoint);
  const length = meters / metersPerPoint;
  context.strokeRect(margin, y - 5, length, 5);
  context.fillRect(margin, y - 5, length / 2, 5);
  context.fillText(
    meters < 1000 ? `${meters} m` : `${meters / 1000} km`,
    margin + length + 8,
    y + 1,
  );
}

/** The map with its title, scale bar and credit. The browser renders the text, so any script works. */
export function drawSheet({
  title,
  credit,
  screenshot: screenshot,
  widthMeters,
}: SheetParts): HTMLCanvasElement {
  const mapWidth = sheetWidth - 2 * margin;
  const mapHeight = (mapWidth * screenshot.height) / screenshot.width;
  const mapTop = margin + titleHeight;
  const baseline = mapTop + mapHeight + footerHeight - 8;

  const canvas = document.createElement('canvas');
  canvas.width = sheetWidth * pixelsPerPoint;
  canvas.height = (mapTop + mapHeight + footerHeight + margin / 2) * pixelsPerPoint;
  const context = canvas.getContext('2d')!;
  context.fillStyle = '#fff';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(pixelsPerPoint, pixelsPerPoint);
  Object.assign(context, {
    fillStyle: foregroundColor,
    strokeStyle: foregroundColor,
    lineWidth: 0.6,
    imageSmoothingQuality: 'high',
  });
  context.drawImage(screenshot, margin, mapTop, mapWidth, mapHeight);
  context.strokeRect(margin, mapTop, mapWidth, mapHeight);

  const { fontFamily } = getComputedStyle(document.body);
  context.font = `600 24px ${fontFamily}`;
  const titleScale = Math.min(1, mapWidth / context.measureText(title).width);
  context.font = `600 ${24 * titleScale}px ${fontFamily}`;
  const isRightToLeft = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(title);
  context.direction = isRightToLeft ? 'rtl' : 'ltr';
  context.fillText(title, isRightToLeft ? margin + mapWidth : margin, margin + 24);

  context.direction = 'ltr';
  context.font = `10px ${fontFamily}`;
  drawScaleBar(context, baseline, widthMeters / mapWidth);
  context.textAlign = 'right';
  context.fillText(credit, margin + mapWidth, baseline + 1);
  return canvas;
}
