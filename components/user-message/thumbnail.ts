import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ref } from 'lit/directives/ref.js';
import { decodeImage } from '../internal/decode-image.js';

/** Twice the CSS height, for high-density displays. */
const heightPx = 192;

async function drawThumbnail(canvas: HTMLCanvasElement, dataUrl: string) {
  canvas.width = canvas.height = heightPx;
  const image = await decodeImage(dataUrl);
  const widthPx = Math.ceil((image.width / image.height) * heightPx);
  canvas.width = Math.min(widthPx, 4 * heightPx);
  const left = (canvas.width - widthPx) / 2;
  canvas.getContext('2d')?.drawImage(image, left, 0, widthPx, heightPx);
  image.close();
}

/** Renders a thumbnail of `dataUrl`. If decoding fails, the canvas stays empty and keeps `name` as its label. */
export function renderThumbnail(name: string, dataUrl: string) {
  const handleCanvas = (canvas?: Element) => {
    if (canvas) drawThumbnail(canvas as HTMLCanvasElement, dataUrl).catch(() => {});
  };
  return guard(
    [name, dataUrl],
    () =>
      html`<canvas
        part="attachment"
        role="img"
        aria-label=${name}
        title=${name}
        ${ref(handleCanvas)}
      ></canvas>`,
  );
}
