import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const model = 'smollm2';
const contextTokens = 4096;
const replyTokens = 200;
const resolveFixturePath = (file) => join(import.meta.dirname, file);

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return { port, origin: `http://127.0.0.1:${port}` };
}

/** Starts a program, waits until `healthUrl` responds, and returns a function that stops it. */
async function startProcess(program, args, env, healthUrl) {
  const child = spawn(program, args.map(String), { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.on('data', (text) => (log = (log + text).slice(-2000)));
  process.on('exit', () => child.kill());
  const exited = once(child, 'exit');
  while (!(await fetch(healthUrl).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`${program} exited:\n${log}`);
    await sleep(250);
  }
  return () => {
    child.kill();
    return exited;
  };
}

/** Returns the output of `program --version`. Throws if `program` is not installed. */
function readVersionOutput(program, env) {
  const { error, stdout, stderr } = spawnSync(program, ['--version'], { env, encoding: 'utf8' });
  if (error) throw new Error(`${program} is not on PATH: see docs/models.md.`, { cause: error });
  return stdout + stderr;
}

async function startLlamaServer(gguf, threads) {
  const version = /version: (.+)/.exec(readVersionOutput('llama-server'))?.[1];
  const { port, origin } = await findFreePort();
  const args = Object.entries({
    '--model': gguf,
    '--alias': model,
    '--host': '127.0.0.1',
    '--port': port,
    '--chat-template-file': resolveFixturePath('smollm2.jinja'),
    '--ctx-size': contextTokens,
    '--n-predict': replyTokens,
    '--parallel': 1,
    '--threads': threads,
  }).flat();
  const stop = await startProcess('llama-server', args, process.env, `${origin}/health`);
  return { version, baseUrl: `${origin}/v1`, stop };
}

async function startOllama(gguf, threads) {
  const { origin } = await findFreePort();
  // A temporary HOME isolates the user's Ollama installation and models.
  const home = mkdtempSync(join(tmpdir(), 'real-servers-'));
  process.on('exit', () => rmSync(home, { recursive: true, force: true }));
  const env = { PATH: process.env.PATH, HOME: home, OLLAMA_HOST: origin, OLLAMA_NO_CLOUD: '1' };
  readVersionOutput('ollama', env);
  const stop = await startProcess('ollama', ['serve'], env, origin);
  const lines = [
    `FROM ${gguf}`,
    `TEMPLATE """${readFileSync(resolveFixturePath('smollm2.gotmpl'), 'utf8')}"""`,
    `PARAMETER num_ctx ${contextTokens}`,
    `PARAMETER num_predict ${replyTokens}`,
    `PARAMETER num_thread ${threads}`,
  ];
  writeFileSync(join(home, 'Modelfile'), lines.join('\n'));
  execFileSync('ollama', ['create', model], { env, cwd: home, stdio: 'pipe' });
  const { version } = await (await fetch(`${origin}/api/version`)).json();
  return { version, baseUrl: `${origin}/v1`, stop };
}

export const servers = { 'llama-server': startLlamaServer, ollama: startOllama };
