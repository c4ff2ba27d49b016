import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { obtainModel } from '../../../demo/model-server/weights/obtain-model.js';
import { startServer, createTemporaryDirectory } from '../../helpers/model-server.js';
import { tinyModel } from './tiny-model.js';

const weights = Buffer.from('GGUF'.repeat(250));
const qwen = {
  'Qwen/Qwen3-4B-GGUF': { 'Qwen3-4B-Q8_0.gguf': Buffer.from('x'), 'Qwen3-4B-Q4_K_M.gguf': weights },
};
const smol = { 'HuggingFaceTB/SmolLM2-1.7B-Instruct': tinyModel };

function toFileEntry([path, bytes]) {
  const size = bytes.length;
  const oid = createHash('sha1').update(`blob ${size}\0`).update(bytes).digest('hex');
  const lfs = { size, oid: createHash('sha256').update(bytes).digest('hex') };
  return { type: 'file', path, size, oid, lfs: path.endsWith('.json') ? undefined : lfs };
}

/** A hub on loopback. `hub.send` may be replaced to make its downloads fail. */
async function startHub(repos, missing = 404) {
  const hub = { missing, requests: [], statuses: [] };
  hub.send = (response, bytes, from) =>
    response.writeHead(from ? 206 : 200).end(bytes.subarray(from));
  const HF_ENDPOINT = await startServer(({ url, headers }, response) => {
    hub.requests.push(headers.range ?? url);
    const [, repo, file] = /^(?:\/api\/models)?\/(.+?)\/(?:tree|resolve)\/main\/?([^?]*)/.exec(url);
    if (!repos[repo]) return response.writeHead(hub.missing).end();
    if (!file) return response.end(JSON.stringify(Object.entries(repos[repo]).map(toFileEntry)));
    hub.send(response, repos[repo][file], Number(/\d+/.exec(headers.range ?? '0')));
  });
  const env = { HF_ENDPOINT, XDG_CACHE_HOME: createTemporaryDirectory() };
  hub.obtain = (more) => obtainModel({ ...env, ...more }, (status) => hub.statuses.push(status));
  return hub;
}

it('downloads Qwen once, with its size and progress, and then needs no network', async () => {
  const hub = await startHub({ ...qwen, ...smol });
  const { name, path } = await hub.obtain();
  expect([name, readFileSync(path)]).toEqual(['Qwen3-4B', weights]);
  expect(hub.statuses.at(-1)).toMatchObject({ loadedBytes: 1000, totalBytes: 1000 });

  hub.requests = [];
  expect((await hub.obtain()).path).toBe(path);
  expect(hub.requests).toEqual([]);
});

it.each([403, 404])(
  'reports the fallback and converts SmolLM2 when Qwen gets %i',
  async (status) => {
    const hub = await startHub(smol, status);
    const { name, note, path } = await hub.obtain();
    expect(name).toBe('SmolLM2-1.7B-Instruct');
    expect(note).toContain(`answered ${status} for Qwen/Qwen3-4B-GGUF`);
    expect(readdirSync(dirname(path))).toEqual(['converted-1.gguf']);

    hub.missing = 500;
    expect((await hub.obtain()).path).toBe(path);
  },
);

it('does not fall back after a transient error, or from an explicit LOCAL_MODEL', async () => {
  await expect((await startHub(smol, 500)).obtain()).rejects.toThrow('answered 500');
  const named = (await startHub(smol)).obtain({ LOCAL_MODEL: 'hf:Qwen/Qwen3-4B-GGUF' });
  await expect(named).rejects.toThrow('answered 404');
});

it.each([
  ['honours the range', undefined],
  ['ignores the range', (response, bytes) => response.end(bytes)],
])('resumes an interrupted download when the hub %s', async (_, later) => {
  const hub = await startHub(qwen);
  const defaultSend = hub.send;
  hub.send = (response, bytes) => {
    hub.send = later ?? defaultSend;
    response.end(bytes.subarray(0, 400));
  };
  expect(readFileSync((await hub.obtain()).path)).toEqual(weights);
  expect(hub.requests.at(-1)).toBe('bytes=400-');
});

it('rejects a download with a wrong checksum', async () => {
  const hub = await startHub(qwen);
  const defaultSend = hub.send;
  hub.send = (response, bytes) => response.end(Buffer.from(bytes).fill(0, 10, 11));
  await expect(hub.obtain()).rejects.toThrow('did not match its checksum');
  hub.send = defaultSend;
  expect(readFileSync((await hub.obtain()).path)).toEqual(weights);
});

it('downloads once when two demos start together', async () => {
  const hub = await startHub(qwen);
  await Promise.all([hub.obtain(), hub.obtain()]);
  expect(hub.requests.filter((url) => url.endsWith('.gguf'))).toHaveLength(1);
});

it('takes LOCAL_MODEL as a file or a quantisation, and explains one that is neither', async () => {
  const hub = await startHub(qwen);
  const INIT_CWD = createTemporaryDirectory();
  writeFileSync(join(INIT_CWD, 'mine.gguf'), weights);
  const obtain = (LOCAL_MODEL) => hub.obtain({ LOCAL_MODEL, INIT_CWD });

  expect(await obtain('mine.gguf')).toEqual({ name: 'mine', path: join(INIT_CWD, 'mine.gguf') });
  expect(readFileSync((await obtain('hf:Qwen/Qwen3-4B-GGUF:q8_0')).path, 'utf8')).toBe('x');
  await expect(obtain('hf:Qwen/Qwen3-4B-GGUF:Q2_K')).rejects.toThrow(/no single Q2_K.*Q8_0\.gguf/);
  await expect(obtain('hf:../..')).rejects.toThrow('is not of the form');
  await expect(obtain('gone.gguf')).rejects.toThrow('neither a file');
});
