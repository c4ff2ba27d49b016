/** Vision models scale larger images down to about this many pixels a side. */
export const maxImageSide = 1568;

/** Encodes `image` as a JPEG data URL of at most `maxImageSide` pixels a side. */
export function toScaledJpeg(image: ImageBitmap | HTMLCanvasElement): string {
  const scale = Math.min(1, maxImageSide / Math.max(image.width, image.height));
  const scaleSide = (side: number) => Math.max(1, Math.round(side * scale));
  const [width, height] = [scaleSide(image.width), scaleSide(image.height)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  // JPEG has no alpha channel, so transparent pixels would turn black.
  context.fillStyle = '#fff';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL('image/jpeg', 0.9);
}
