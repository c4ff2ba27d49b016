import { expect } from 'chai';
import { readAttachment } from '../../../components/chat-entry/read-attachment.js';

async function encodeImage(width, height, type) {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d').fillRect(0, 0, width / 2, height);
  return canvas.convertToBlob({ type });
}

async function attachImage(...parts) {
  // One contiguous part, like a file on disk: Firefox sniffs the image type from the first part only.
  const bytes = await new Blob(parts).arrayBuffer();
  const { dataUrl } = await readAttachment(new File([bytes], 'photo'));
  const blob = await (await fetch(dataUrl)).blob();
  const { width, height } = await createImageBitmap(blob);
  return { dimensions: [width, height], type: blob.type, byteCount: blob.size };
}

describe('an attached image', () => {
  it('is scaled down to 1,568 pixels a side', async () => {
    const image = await attachImage(await encodeImage(4000, 3000, 'image/png'));
    expect(image.dimensions).to.deep.equal([1568, 1176]);
  });

  it('is encoded again when its file is large', async () => {
    const image = await attachImage(
      await encodeImage(800, 600, 'image/jpeg'),
      new Uint8Array(12e6),
    );
    expect(image.dimensions).to.deep.equal([800, 600]);
    expect(image.byteCount).to.be.below(100_000);
  });

  it('keeps its EXIF orientation when it is scaled', async () => {
    const jpeg = await encodeImage(4000, 2000, 'image/jpeg');
    // An APP1 segment with one tag: Orientation (0x0112) is 6, a quarter turn.
    const exif = 'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000';
    const segment = Uint8Array.from(exif.match(/../g), (byte) => parseInt(byte, 16));
    const image = await attachImage(jpeg.slice(0, 2), segment, jpeg.slice(2));
    expect(image.dimensions).to.deep.equal([784, 1568]);
  });

  it('is unchanged when it is small', async () => {
    const png = await encodeImage(800, 600, 'image/png');
    expect(await attachImage(png)).to.include({ type: 'image/png', byteCount: png.size });
  });
});
