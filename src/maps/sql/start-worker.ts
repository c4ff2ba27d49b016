// scripts/build-workers.js writes `generated/`. `inline.js` has the other two files as strings.
import { createStartError, isNode, startWorker as startScript } from '../worker/start-worker.js';
import { SqlWorker, type SqlWorkerPort } from './sql-worker.js';

const emptyModuleBytes = [0, 97, 115, 109, 1, 0, 0, 0];

const script = {
  name: 'assistant-shell-sql',
  subject: 'The SQL engine',
  getUrl: () => new URL('./generated/sql-worker.js', import.meta.url),
  importSource: () => import('./generated/inline.js'),
};

/** Rejects with the code `load-failed` if a Content Security Policy forbids WebAssembly. */
export async function assertWebAssemblyAllowed(): Promise<void> {
  try {
    await WebAssembly.compile(new Uint8Array(emptyModuleBytes));
  } catch (cause) {
    throw createStartError(
      script.subject,
      "WebAssembly is blocked. Add 'wasm-unsafe-eval' to script-src in the Content-Security-Policy.",
      cause,
    );
  }
}

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  if (isNode()) return Buffer.from(text, 'base64');
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** `isInline` is whether the worker that needs SQLite had to start from its string. */
export async function compileSqlite(isInline: boolean): Promise<WebAssembly.Module> {
  if (isInline)
    return WebAssembly.compile(decodeBase64((await script.importSource()).moduleBase64));
  // `compileStreaming` would reject a server that does not know the type application/wasm.
  const response = await fetch(new URL('./generated/sqlite3.wasm', import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Compiles the module while the worker loads. */
async function connect(port: SqlWorkerPort, isInline: boolean): Promise<SqlWorker> {
  const worker = new SqlWorker(port);
  const initialize = async () =>
    worker.send({ type: 'initialize', module: await compileSqlite(isInline) });
  await Promise.all([worker.waitUntilStarted(), initialize()]);
  return worker;
}

/** Rejects with the code `load-failed`, naming the directive, if a Content Security Policy forbids it. */
export async function startWorker(): Promise<SqlWorker> {
  await assertWebAssemblyAllowed();
  return startScript(script, connect);
}
