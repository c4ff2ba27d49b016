import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import { fileLimits } from './limits.js';
import type { FileChoice, ParseOptions } from './types.js';

export const createFileError = (message: string) => new AssistantError('bad-file', message);

export function createAmbiguityError(
  option: keyof ParseOptions,
  reason: string,
  choices: FileChoice[],
): AssistantError {
  const error = new AssistantError('ambiguous-file', `${reason} Set the option ${option}.`);
  return Object.assign(error, { option, choices });
}

const limitSubjects: Record<keyof typeof fileLimits, string> = {
  fileBytes: 'bytes',
  decompressedBytes: 'bytes when decompressed',
  archiveEntries: 'archive entries',
  features: 'features',
  tableCells: 'cells',
  resultChars: 'characters as GeoJSON',
};

/** Throws with the code `too-large` if `value` exceeds `fileLimits[name]`. */
export function checkLimit(name: keyof typeof fileLimits, value: number): void {
  if (value <= fileLimits[name]) return;
  throw new AssistantError(
    'too-large',
    `The data exceeds the limit of ${fileLimits[name].toLocaleString('en')} ${limitSubjects[name]}.`,
  );
}

/** Adds `fileName` to the error of `read`. An error with no code means that a parser rejected the file. */
export async function withFileName<Result>(
  fileName: string,
  signal: AbortSignal,
  read: () => Promise<Result>,
): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    signal.throwIfAborted();
    const message = `Cannot read "${fileName}". ${getErrorMessage(cause)}`;
    const details = cause instanceof AssistantError ? cause : createFileError(message);
    throw Object.assign(new AssistantError(details.code, message, { cause }), details, {
      fileName,
    });
  }
}
