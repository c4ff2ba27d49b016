import { archiveExtensions, dataExtensions, findReader, isSidecar } from './datasets.js';
import { checkLimit, createFileError, withFileName } from './errors.js';
import { getExtension, removeExtension } from './file-names.js';
import type { UnzipRequest, UnzipResult } from './protocol.js';
import { runTask } from './run-task.js';
import type { FileFormat } from './types.js';

/** Files that accompany data in an archive, and whose omission needs no warning. */
const documentPattern = /\.(txt|md|html?|pdf|xml|png|jpe?g|gif|svg|qml|sld|lyrx?)$|(^|\/)[^.]*$/i;

async function extractArchive(archive: File, formats: FileFormat[], signal: AbortSignal) {
  const isKmz = getExtension(archive.name) === 'kmz';
  const bytes = new Uint8Array(await archive.arrayBuffer());
  const extensions = [
    // A text file in an archive is more often a readme than a table.
    ...dataExtensions.filter((extension) => extension !== 'txt'),
    ...formats.flatMap((format) => format.extensions.map((extension) => extension.toLowerCase())),
  ];
  const request: UnzipRequest = {
    archive: { name: archive.name, bytes },
    extensions: isKmz ? ['kml'] : extensions,
  };
  const options = { signal, onProgress: () => {}, transfer: [bytes.buffer] };
  const { result } = await runTask<UnzipResult>('unzip', request, options);
  if (!result.files.length)
    throw createFileError(
      `The archive has no file with a supported extension (${request.extensions.join(', ')}).`,
    );

  // The main file of a KMZ is conventionally doc.kml, which would be a poor layer name.
  const getName = (name: string) =>
    isKmz && result.files.length === 1
      ? `${removeExtension(archive.name)}.kml`
      : `${archive.name}/${name}`;
  return {
    files: result.files.map(({ name, bytes }) => new File([bytes], getName(name))),
    skippedNames: result.skippedNames.filter(
      (name) => !isSidecar(name) && !documentPattern.test(name),
    ),
  };
}

/** Replaces each archive with its data files. Every file of the result has a reader. */
export async function expandArchives(inputs: File[], formats: FileFormat[], signal: AbortSignal) {
  const files: File[] = [];
  const skippedNames: string[] = [];
  let decompressedBytes = 0;
  for (const input of inputs) {
    await withFileName(input.name, signal, async () => {
      if (findReader(input.name, formats)) return void files.push(input);
      if (isSidecar(input.name) && inputs.some(({ name }) => getExtension(name) === 'shp')) return;
      if (!archiveExtensions.includes(getExtension(input.name)))
        throw createFileError(
          `Its extension is not one of ${[...dataExtensions, ...archiveExtensions].join(', ')}.`,
        );
      const extracted = await extractArchive(input, formats, signal);
      for (const { size } of extracted.files) decompressedBytes += size;
      checkLimit('decompressedBytes', decompressedBytes);
      files.push(...extracted.files);
      skippedNames.push(...extracted.skippedNames);
    });
  }
  return { files, skippedNames };
}
