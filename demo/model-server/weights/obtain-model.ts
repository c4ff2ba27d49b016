import { existsSync, statSync } from 'node:fs';
import { access, constants, mkdir, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { lock } from 'proper-lockfile';
import { getErrorMessage } from '../api-error.js';
import type { ModelStatus } from '../status.js';
import { convertToGguf, sourceFiles } from './convert.js';
import { downloadFile, HubError, type RemoteFile } from './download.js';
import { listRepository } from './hub.js';

const defaultModel = 'hf:Qwen/Qwen3-4B-GGUF:Q4_K_M';
const fallbackModel = 'hf:HuggingFaceTB/SmolLM2-1.7B-Instruct';

type Env = NodeJS.ProcessEnv;
type Report = (status: ModelStatus) => void;

export interface ModelFile {
  name: string;
  path: string;
  /** Why this model is not the default one. */
  note?: string;
}

interface HubModel extends ModelFile {
  repo: string;
  /** The quantisation in a GGUF file's name. Without one, the model is converted. */
  tag?: string;
}

function getCacheDirectory(env: Env): string {
  const platformDirectories: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(homedir(), 'Library', 'Caches'),
    win32: env.LOCALAPPDATA,
  };
  const root =
    env.XDG_CACHE_HOME || platformDirectories[process.platform] || join(homedir(), '.cache');
  return join(root, 'assistant-shell', 'models');
}

function parseHubModel(specifier: string, env: Env): HubModel {
  const [, owner, title, requestedTag] =
    /^hf:(\w[\w.-]*)\/(\w[\w.-]*)(?::([\w-]+))?$/i.exec(specifier) ?? [];
  if (!owner || !title)
    throw new Error(`LOCAL_MODEL "${specifier}" is not of the form hf:owner/repository:Q4_K_M.`);
  const isConverted = !requestedTag && /^SmolLM2-\w.*-Instruct$/i.test(title);
  const tag = isConverted ? undefined : (requestedTag?.toUpperCase() ?? 'Q4_K_M');
  // Increment the suffix when a change to the converter invalidates earlier files.
  const path = join(getCacheDirectory(env), owner, title, `${tag ?? 'converted-1'}.gguf`);
  return { repo: `${owner}/${title}`, name: title.replace(/-GGUF$/i, ''), tag, path };
}

/** Returns the files to download, keyed by target path. */
function chooseFiles({ repo, tag, path }: HubModel, files: Map<string, RemoteFile>) {
  const ggufs = [...files.keys()].filter((name) => /\.gguf$/i.test(name) && !/mmproj/i.test(name));
  const getFile = (name = '') => {
    const file = files.get(name);
    if (file) return file;
    const availableFiles = ggufs.length
      ? `Its GGUF files: ${ggufs.join(', ')}.`
      : 'It has no GGUF files.';
    throw new Error(`${repo} has no ${name || `single ${tag} file`}. ${availableFiles}`);
  };
  if (!tag)
    return new Map(sourceFiles.map((name) => [join(dirname(path), 'source', name), getFile(name)]));
  const suffixPattern = new RegExp(`(^|[-._/])${tag}\\.gguf$`, 'i');
  return new Map([[path, getFile(ggufs.find((name) => suffixPattern.test(name)))]]);
}

/** Reports each whole percent, not each chunk. */
function createProgressReporter(report: Report, status: ModelStatus) {
  let last = -1;
  return (loadedBytes: number, totalBytes: number) => {
    const percent = Math.floor((100 * loadedBytes) / totalBytes);
    if (percent !== last) report({ ...status, loadedBytes, totalBytes });
    last = percent;
  };
}

async function fetchModel(model: HubModel, files: Map<string, RemoteFile>, report: Report) {
  const { name, note, path, tag } = model;
  const message = [note, `Downloading ${name}.`].filter(Boolean).join(' ');
  const downloading = createProgressReporter(report, {
    state: 'downloading',
    model: name,
    message,
  });
  const totalBytes = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  let doneBytes = 0;
  for (const [target, file] of files) {
    await mkdir(dirname(target), { recursive: true });
    if (!existsSync(target))
      await downloadFile(file, target, (bytes) => downloading(doneBytes + bytes, totalBytes));
    doneBytes += file.size;
  }
  if (tag) return;

  const directory = join(dirname(path), 'source');
  await convertToGguf(
    { directory, name, target: path },
    createProgressReporter(report, {
      state: 'converting',
      model: name,
      message: `Converting ${name}, once.`,
    }),
  );
  await rm(directory, { recursive: true });
}

async function obtainFromHub(model: HubModel, env: Env, report: Report): Promise<ModelFile> {
  if (existsSync(model.path)) return model;
  const files = chooseFiles(model, await listRepository(model.repo, env));
  await mkdir(dirname(model.path), { recursive: true });
  // The lock waits for a second demo's download, and would retry forever on a read-only directory.
  await access(dirname(model.path), constants.W_OK);
  report({ state: 'starting', message: `Getting ${model.name}.` });
  const release = await lock(model.path, {
    realpath: false,
    stale: 60_000,
    retries: { forever: true, maxTimeout: 2000, minTimeout: 200 },
  });
  try {
    if (!existsSync(model.path)) await fetchModel(model, files, report);
  } finally {
    await release();
  }
  return model;
}

function obtainFromDisk(specifier: string, env: Env): ModelFile {
  const path = resolve(env.INIT_CWD ?? '', specifier.replace(/^~(?=[/\\])/, homedir()));
  if (statSync(path, { throwIfNoEntry: false })?.isFile())
    return { path, name: basename(path).replace(/\.gguf$/i, '') };
  throw new Error(`LOCAL_MODEL is neither a file (${path}) nor of the form hf:owner/repository.`);
}

/** The GGUF file of the model to run, from the disk, the cache or the hub. */
export async function obtainModel(env: Env, report: Report): Promise<ModelFile> {
  const specifier = env.LOCAL_MODEL?.trim();
  if (specifier)
    return /^hf:/i.test(specifier)
      ? obtainFromHub(parseHubModel(specifier, env), env, report)
      : obtainFromDisk(specifier, env);
  try {
    return await obtainFromHub(parseHubModel(defaultModel, env), env, report);
  } catch (error) {
    const fallback = parseHubModel(fallbackModel, env);
    const isUnavailable = error instanceof HubError && [403, 404].includes(error.status);
    // When offline, use the fallback model if it is cached.
    if (!isUnavailable && !existsSync(fallback.path)) throw error;
    const note = `${getErrorMessage(error)} ${fallback.name} is used instead.`;
    return obtainFromHub({ ...fallback, note }, env, report);
  }
}
