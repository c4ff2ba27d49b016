import { existsSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { AssistantError, getErrorMessage } from '../utils/errors.js';
import { isRecord } from '../utils/json.js';
import type { ModelChunk } from '../models/chat-model.js';
import { formatPath } from '../node/disk/paths.js';
import { readTextFile } from '../node/disk/read-text-file.js';
import type { Fingerprint } from './fingerprint.js';

const formatName = 'assistant-shell-recording';
const formatVersion = 1;

export interface Exchange {
  model: string;
  request: Fingerprint;
  reply: ModelChunk[];
}

export interface RecordedRun {
  /** Present when the run had an embedding model. */
  embeds?: true;
  exchanges: Exchange[];
}

/** The model's replies for one case file. */
export interface Recording {
  path: string;
  /** The runs by case name, one per repeat. */
  cases: Map<string, RecordedRun[]>;
  /** The vectors, as base64-encoded 32-bit floats, by the digest of their text. */
  embeddings: Map<string, string>;
}

const isRecordedRun = (run: RecordedRun) =>
  Array.isArray(run?.exchanges) &&
  run.exchanges.every(
    (exchange) => Array.isArray(exchange?.reply) && Array.isArray(exchange.request?.messages),
  );

export function readRecording(caseFile: string): Recording {
  const path = caseFile.replace(/\.ya?ml$/i, '.recording.json');
  if (!existsSync(path)) return { path, cases: new Map(), embeddings: new Map() };
  try {
    const file = JSON.parse(readTextFile(path, 200_000_000));
    if (file?.format !== formatName) throw new Error('The file is not a recording.');
    if (file.version !== formatVersion)
      throw new Error(
        `The file has version ${file.version}, and this arc reads version ${formatVersion}. Update arc.`,
      );
    const cases = new Map<string, RecordedRun[]>(Object.entries(file.cases ?? {}));
    if (
      !isRecord(file.embeddings) ||
      ![...cases.values()].every((runs) => Array.isArray(runs) && runs.every(isRecordedRun))
    )
      throw new Error('The file is corrupt. Delete it, and run with --record.');
    return { path, cases, embeddings: new Map(Object.entries(file.embeddings)) };
  } catch (error) {
    throw new AssistantError('bad-settings', `${formatPath(path)}: ${getErrorMessage(error)}`);
  }
}

/** Keeps only the cases in `names`, in that order. */
export function writeRecording(
  { path, cases, embeddings }: Recording,
  names: string[],
): Promise<void> {
  const file = {
    format: formatName,
    version: formatVersion,
    cases: Object.fromEntries(names.map((name) => [name, cases.get(name)])),
    embeddings: Object.fromEntries(embeddings),
  };
  return writeFileAtomic(path, `${JSON.stringify(file, null, 2)}\n`);
}
