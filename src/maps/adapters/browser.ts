// DOM helpers that the map library adapters share.

/** Zero on a hidden page, which gets no animation frames, and if the user prefers reduced motion. */
export const getAnimationDurationMs = () =>
  document.hidden || matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 400;

/** How long a screenshot waits for pending tiles. */
export const screenshotTimeoutMs = 5000;

/** Polls until `isBusy` returns false or `screenshotTimeoutMs` has elapsed. */
export async function waitWhileBusy(isBusy: () => boolean): Promise<void> {
  const deadline = performance.now() + screenshotTimeoutMs;
  do await new Promise((resolve) => setTimeout(resolve, 50));
  while (isBusy() && performance.now() < deadline);
}

/** The text of a library's attribution control, without its own name and links. */
export const readAttribution = (container: HTMLElement, selector: string) =>
  Array.from(container.querySelectorAll(selector), ({ textContent }) => textContent?.trim())
    .join(' | ')
    .split('|')
    .map((part) => part.trim())
    .filter((part) => part && !/^(Leaflet|MapLibre)$/.test(part))
    .join(' | ');

/** A 2D context with the container's size and background color, scaled to CSS pixels. */
export function createScreenshotContext(container: HTMLElement): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  canvas.width = Math.round(container.clientWidth * devicePixelRatio);
  canvas.height = Math.round(container.clientHeight * devicePixelRatio);
  const context = canvas.getContext('2d')!;
  for (const color of ['#fff', getComputedStyle(container).backgroundColor]) {
    context.fillStyle = color;
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}
