import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';

export interface RemoteFile {
  url: string;
  headers: Record<string, string>;
  size: number;
  /** The SHA-256 of a large file, or the Git object id of a small one. */
  digest: string;
}

/** An HTTP error response from the model hub. */
export class HubError extends Error {
  constructor(
    readonly status: number,
    subject: string,
  ) {
    super(`The model hub answered ${status} for ${subject}.`);
  }
}

const maxAttemptsWithoutProgress = 3;
const getFileSize = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Appends the rest of the file. Node's `fetch` times out on a body that is idle for 5 minutes. */
async function fetchRemainder(
  file: RemoteFile,
  partialPath: string,
  onProgress: (bytes: number) => void,
) {
  let receivedBytes = getFileSize(partialPath);
  const headers = { ...file.headers, ...(receivedBytes && { range: `bytes=${receivedBytes}-` }) };
  const response = await fetch(file.url, { headers });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    throw new HubError(response.status, basename(file.url));
  }
  // A server that ignores the range sends the whole file.
  if (response.status !== 206) receivedBytes = 0;
  const output = createWriteStream(partialPath, { flags: receivedBytes ? 'a' : 'w' });
  async function* reportProgress(body: AsyncIterable<Uint8Array>) {
    for await (const bytes of body) {
      receivedBytes += bytes.length;
      onProgress(receivedBytes);
      yield bytes;
      if (receivedBytes > file.size) return;
    }
  }
  await pipeline(reportProgress(response.body), output);
  if (receivedBytes < file.size) throw new Error('the connection closed early');
}

async function isIntact({ size, digest }: RemoteFile, path: string): Promise<boolean> {
  const hash =
    digest.length === 64 ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 22 })) hash.update(bytes);
  return hash.digest('hex') === digest;
}

/** Downloads a file, resuming a partial download. `target` is created only after verification. */
export async function downloadFile(
  file: RemoteFile,
  target: string,
  onProgress: (bytes: number) => void,
) {
  const partialPath = `${target}.part`;
  for (let failedAttempts = 0; getFileSize(partialPath) < file.size;) {
    const previousSize = getFileSize(partialPath);
    try {
      await fetchRemainder(file, partialPath, onProgress);
    } catch (error) {
      if (error instanceof HubError && error.status < 500 && error.status !== 429) throw error;
      failedAttempts = getFileSize(partialPath) > previousSize ? 0 : failedAttempts + 1;
      if (failedAttempts === maxAttemptsWithoutProgress)
        throw new Error(`The download of ${basename(target)} broke off`, { cause: error });
      await sleep(500 * failedAttempts);
    }
  }
  if (!(await isIntact(file, partialPath))) {
    await rm(partialPath);
    throw new Error(`${basename(target)} did not match its checksum, and was deleted.`);
  }
  await rename(partialPath, target);
}
