import { unzipSync } from 'fflate';
import { checkLimit, createFileError } from '../errors.js';

/** Extracts the entries that `isExpected` accepts. The limits are checked before any is inflated. */
export function extractEntries(bytes: Uint8Array, isExpected: (name: string) => boolean) {
  // Bit 0 of the flags in the first local file header.
  if (bytes[0] === 0x50 && bytes[2] === 3 && bytes[6]! & 1)
    throw createFileError('The archive is encrypted.');
  let [entryCount, byteCount] = [0, 0];
  unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      checkLimit('archiveEntries', ++entryCount);
      // fflate allocates the declared size and never grows it, so a false size cannot exceed the limit.
      if (isExpected(name))
        checkLimit('decompressedBytes', (byteCount += Math.max(size, originalSize)));
      return false;
    },
  });
  return unzipSync(bytes, { filter: ({ name }) => isExpected(name) });
}
