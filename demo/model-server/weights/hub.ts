import { HubApiError, listFiles } from '@huggingface/hub';
import { getErrorMessage } from '../api-error.js';
import { HubError, type RemoteFile } from './download.js';

/** A repository's files by path, from Hugging Face or the mirror that `HF_ENDPOINT` names. */
export async function listRepository(
  repo: string,
  env: NodeJS.ProcessEnv,
): Promise<Map<string, RemoteFile>> {
  const hubUrl = (env.HF_ENDPOINT?.trim() || 'https://huggingface.co').replace(/\/+$/, '');
  const accessToken = env.HF_TOKEN?.trim() || undefined;
  const files = new Map<string, RemoteFile>();
  try {
    for await (const entry of listFiles({ repo, hubUrl, accessToken, recursive: true })) {
      if (entry.type !== 'file') continue;
      files.set(entry.path, {
        url: `${hubUrl}/${repo}/resolve/main/${entry.path.split('/').map(encodeURIComponent).join('/')}`,
        headers: accessToken ? { authorization: `Bearer ${accessToken}` } : {},
        size: entry.size,
        digest: entry.lfs?.oid ?? entry.oid ?? '',
      });
    }
  } catch (error) {
    if (error instanceof HubApiError) throw new HubError(error.statusCode, repo);
    // eslint-disable-next-line preserve-caught-error -- the message includes the cause
    throw new Error(`Could not list the files of ${repo}: ${getErrorMessage(error)}.`);
  }
  return files;
}
