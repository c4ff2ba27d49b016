import { mapOf } from '../../src/maps/index.js';
import { toScaledJpeg } from './scale-image.js';

/** Returns the map's current view as a JPEG data URL. */
export async function captureMapScreenshot(reference: unknown): Promise<string> {
  const map = await mapOf(reference);
  const image = await map.screenshot();
  if (!image.width || !image.height)
    throw new Error(
      `The map is not visible: its size is ${image.width} by ${image.height} pixels.`,
    );
  return toScaledJpeg(image);
}
