import { mapOf } from 'assistant-shell';
import type { ExportRequest } from './agent.js';
import { drawSheet, sheetWidth } from './sheet.js';

async function toPng(sheet: HTMLCanvasElement): Promise<Blob> {
  const blob = await new Promise<Blob | null>((resolve) => sheet.toBlob(resolve));
  if (!blob) throw new Error('The browser could not encode an image of this size.');
  return blob;
}

async function toPdf(sheet: HTMLCanvasElement, title: string): Promise<Blob> {
  const { jsPDF } = await import('jspdf');
  const height = (sheetWidth * sheet.height) / sheet.width;
  const orientation = height > sheetWidth ? 'portrait' : 'landscape';
  return new jsPDF({ unit: 'pt', format: [sheetWidth, height], orientation })
    .setProperties({ title })
    .addImage(sheet.toDataURL('image/jpeg', 0.95), 'JPEG', 0, 0, sheetWidth, height)
    .output('blob');
}

/** Downloads the map as it is now, whichever library renders it. Resolves to the file's name. */
export async function saveMap(referenceElement: unknown, { title, format }: ExportRequest) {
  const map = await mapOf(referenceElement);
  const image = await map.screenshot();
  const widthMeters = (map.view().metersPerPixel * image.width) / devicePixelRatio;
  const sheet = drawSheet({
    title,
    screenshot: image,
    widthMeters,
    credit: map.credit?.() ?? '',
  });
  const file = await (format === 'PDF' ? toPdf(sheet, title) : toPng(sheet));

  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['map'];
  // Sixty characters of four bytes still fit in a file's name.
  const name = `${[...words.join('-')].slice(0, 60).join('')}.${format.toLowerCase()}`;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}
