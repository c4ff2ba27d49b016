import { getErrorMessage } from '../../src/utils/errors.js';
import { limits } from '../../src/utils/limits.js';
import type { Attachment } from '../../src/conversation/types.js';
import { isGeoJson, readGeoJson } from './read-geojson.js';
import { InputError } from './input-error.js';
import { maxImageSide, toScaledJpeg } from './scale-image.js';

/** A larger image is encoded again: providers limit an image to as little as 4 MB of base64. */
const maxUnchangedImageBytes = 2_000_000;
const maxFileMegabytes = 50;

/** The formats that every vision endpoint accepts. Endpoints check the bytes, not the file's name. */
const imageSignatures = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
};

function assertFileSize(file: File) {
  if (file.size > maxFileMegabytes * 1_000_000)
    throw new InputError('attachTooBig', { limit: maxFileMegabytes });
}

async function readImage(file: File, type: string): Promise<Attachment> {
  assertFileSize(file);
  // An undecodable image would stay in the history and fail every later request.
  const image = await createImageBitmap(file).catch(() => {
    throw new InputError('attachBadImage');
  });
  try {
    if (Math.max(image.width, image.height) > maxImageSide || file.size > maxUnchangedImageBytes)
      return { type: 'image', name: file.name, dataUrl: toScaledJpeg(image) };
  } finally {
    image.close();
  }
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    Object.assign(reader, { onload: resolve, onerror: reject });
    reader.readAsDataURL(file.slice(0, file.size, type));
  });
  return { type: 'image', name: file.name, dataUrl: reader.result as string };
}

async function readText(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('attachNotUtf8');
  }
}

/** Reads `file` as an image, as text, or as a shared resource if it is GeoJSON. Rejects with an `InputError`. */
export async function readAttachment(file: File): Promise<Attachment> {
  const { name } = file;
  const header = String.fromCharCode(...new Uint8Array(await file.slice(0, 1024).arrayBuffer()));
  const [imageType] =
    Object.entries(imageSignatures).find(([, signature]) => signature.test(header)) ?? [];
  if (imageType) return readImage(file, imageType);
  if (header && /^image\/(?!svg)/.test(file.type)) throw new InputError('attachBadImage');

  const isDeclaredText = file.type.startsWith('text/') || /\.(txt|csv|tsv|md|\w*json)$/i.test(name);
  if (header.includes('\0') || header.startsWith('%PDF-'))
    throw new InputError(isDeclaredText ? 'attachNotUtf8' : 'attachWrongType');
  assertFileSize(file);

  const text = await readText(file);
  if (!text.trim()) throw new InputError('attachEmpty');

  const hasGeoJsonExtension = /\.geo\.?json$/i.test(name);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // Other JSON is attached as text even if invalid, since the user may be asking about the error.
    if (hasGeoJsonExtension)
      throw new InputError('attachBadJson', { reason: getErrorMessage(error) });
  }
  if (hasGeoJsonExtension || isGeoJson(value))
    return { type: 'resource', name, resource: await readGeoJson(value, name) };

  if (text.length > limits.messageChars)
    throw new InputError('attachTooLong', { limit: limits.messageChars.toLocaleString() });
  return { type: 'text', name, text: text.replace(/\r\n?/g, '\n') };
}
