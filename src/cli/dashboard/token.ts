import { randomBytes } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** The token is stored, readable only by the user, so that open tabs reconnect after a restart. */
export async function getOrCreateToken(homeDirectory: string): Promise<string> {
  const path = join(homeDirectory, 'dashboard-token');
  const storedToken = (await readFile(path, 'utf8').catch(() => '')).trim();
  if (/^[\w-]{32,}$/.test(storedToken)) return storedToken;
  const token = randomBytes(24).toString('base64url');
  await mkdir(homeDirectory, { recursive: true });
  await writeFileAtomic(path, token, { mode: 0o600 });
  return token;
}
