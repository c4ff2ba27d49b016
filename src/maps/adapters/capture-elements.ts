import { createScreenshotContext } from './browser.js';

const svgStyles = ['fill', 'fill-opacity', 'stroke', 'stroke-width', 'stroke-opacity', 'opacity'];

async function svgToImage(svg: SVGSVGElement): Promise<HTMLImageElement> {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  copy.removeAttribute('style');
  // The page's style sheets do not apply inside an image, so computed styles are inlined.
  const copies = copy.querySelectorAll('*');
  svg.querySelectorAll('*').forEach((original, index) => {
    const style = getComputedStyle(original);
    for (const name of svgStyles) copies[index]?.setAttribute(name, style.getPropertyValue(name));
  });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

const getZIndex = (element: Element) => Number(getComputedStyle(element).zIndex) || 0;

/** The bitmap that `element` displays, or `undefined` if it is not an image, canvas or SVG. */
async function getImageSource(element: Element) {
  if (element instanceof SVGSVGElement) return svgToImage(element);
  const isBitmap = element instanceof HTMLCanvasElement || element instanceof HTMLImageElement;
  return isBitmap ? element : undefined;
}

/** `drawImage` throws on an empty canvas or a broken image. */
const hasPixels = (image: HTMLCanvasElement | HTMLImageElement) =>
  'naturalWidth' in image ? image.naturalWidth > 0 : image.width > 0 && image.height > 0;

/**
 * Takes a screenshot of the images, canvases and SVG under `roots`, for libraries that render with
 * the DOM. Rejects if a cross-origin image taints the canvas.
 */
export async function captureElements(
  container: HTMLElement,
  roots: Element[],
): Promise<HTMLCanvasElement> {
  const context = createScreenshotContext(container);

  function paintImage(element: Element, image: CanvasImageSource, opacity: number) {
    const containerRect = container.getBoundingClientRect();
    const rect = element.getBoundingClientRect();
    const { a, b, c, d } = new DOMMatrix(getComputedStyle(element).transform);
    const isRotated = b !== 0;
    context.save();
    context.globalAlpha = opacity;
    context.translate(
      rect.x + rect.width / 2 - containerRect.x - container.clientLeft,
      rect.y + rect.height / 2 - containerRect.y - container.clientTop,
    );
    if (isRotated) context.transform(a, b, c, d, 0, 0);
    // The bounding rectangle of a rotated element is larger than the element.
    const width = isRotated ? element.clientWidth : rect.width;
    const height = isRotated ? element.clientHeight : rect.height;
    context.drawImage(image, -width / 2, -height / 2, width, height);
    context.restore();
  }

  async function paintElements(elements: Element[], parentOpacity: number) {
    for (const element of elements.sort((a, b) => getZIndex(a) - getZIndex(b))) {
      const style = getComputedStyle(element);
      if (style.display === 'none' || style.visibility === 'hidden') continue;
      const opacity = parentOpacity * Number(style.opacity);
      const image = await getImageSource(element);
      if (!image) await paintElements(Array.from(element.children), opacity);
      else if (hasPixels(image)) paintImage(element, image, opacity);
    }
  }
  await paintElements(roots, 1);

  try {
    context.getImageData(0, 0, 1, 1);
  } catch (cause) {
    throw new Error(
      "Cannot take a screenshot of this map, because its tiles are cross-origin. Set crossOrigin to 'anonymous' on the tile layer.",
      { cause },
    );
  }
  return context.canvas;
}
