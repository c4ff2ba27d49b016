import { createAmbiguityError } from '../errors.js';

const offeredEncodings = [
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1256',
  'windows-1257',
  'windows-1258',
  'windows-874',
  'macintosh',
  'shift_jis',
  'gb18030',
  'big5',
  'euc-kr',
  'utf-16le',
  'utf-16be',
  'utf-8',
];
const previewChars = 80;

/** The start of the first line that is not ASCII, where the encodings differ. */
function createPreview(bytes: Uint8Array, encoding: string): string {
  const firstIndex = Math.max(
    0,
    bytes.findIndex((byte) => byte > 127),
  );
  const start = Math.max(0, firstIndex - 4 * previewChars) & ~1;
  const excerpt = bytes.subarray(start, firstIndex + 4 * previewChars);
  const text = new TextDecoder(encoding).decode(excerpt, { stream: true });
  const index = Math.max(0, text.search(/[^\0-\x7f]/));
  const lineStart = Math.max(text.lastIndexOf('\n', index) + 1, index - previewChars / 2);
  return text
    .slice(lineStart, lineStart + previewChars)
    .split(/[\r\n]/)[0]!
    .replace(/\s+/g, ' ')
    .trim();
}

/** Returns a function that decodes text, and throws with `ambiguous-file` if it is not in `encoding`. */
export function createTextDecoder(encoding = 'utf-8') {
  const decoder = new TextDecoder(encoding, { fatal: true });
  // Without `stream`, Node 20 decodes windows-1252 as ISO 8859-1, which has no euro sign.
  const isStreamed = decoder.encoding === 'windows-1252';
  return (bytes: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: isStreamed });
    } catch {
      const choices = offeredEncodings
        .filter((value) => value !== decoder.encoding)
        .map((value) => ({ value, preview: createPreview(bytes, value) }));
      throw createAmbiguityError('encoding', `The text is not valid ${decoder.encoding}.`, choices);
    }
  };
}
