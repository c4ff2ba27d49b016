// scripts/build-workers.js bundles each worker as one script with no imports, so an app's bundler
// only has to copy a file. It also writes a module that has the same script as a string.
import { AssistantError, getErrorMessage } from '../../utils/errors.js';

/** What a page's Worker and a worker thread of Node have in common. */
export interface WorkerPort<Request, Response> {
  postMessage(request: Request, transfer: ArrayBufferLike[]): void;
  /** Replaces the earlier listeners. */
  listen(onResponse: (response: Response) => void, onError: (error: Error) => void): void;
  /** Whether the worker keeps a Node process alive. */
  setReferenced?(isReferenced: boolean): void;
  terminate(): void;
}

export interface WorkerScript {
  getUrl(): URL;
  importSource(): Promise<{ workerSource: string }>;
}

interface NamedWorkerScript extends WorkerScript {
  /** Shown in the browser's developer tools. */
  name: string;
  /** The subject of an error message, such as "The SQL engine". */
  subject: string;
}

export const isNode = () =>
  Boolean(globalThis.process?.versions?.node) && typeof Worker === 'undefined';

export const createStartError = (subject: string, reason: string, cause: unknown) =>
  new AssistantError('load-failed', `${subject} cannot start. ${reason}`, { cause });

function createWebPort<Request, Response>(
  url: URL | string,
  name: string,
): WorkerPort<Request, Response> {
  const worker = new Worker(url, { name });
  return {
    postMessage: (request, transfer) => worker.postMessage(request, transfer as Transferable[]),
    listen(onResponse, onError) {
      worker.onmessage = ({ data }) => onResponse(data);
      worker.onerror = (event) => {
        event.preventDefault();
        onError(new Error(event.message || 'The worker script did not load.'));
      };
    },
    terminate: () => worker.terminate(),
  };
}

function createNodePort<Request, Response>(source: string): WorkerPort<Request, Response> {
  // An import of `node:worker_threads` would fail in a bundler that targets browsers.
  const threads = process.getBuiltinModule('node:worker_threads');
  const worker = new threads.Worker(source, { eval: true, execArgv: [] });
  let listeners: Parameters<WorkerPort<Request, Response>['listen']> | undefined;
  worker.on('message', (response) => listeners?.[0](response));
  worker.on('error', (error) => listeners?.[1](error));
  return {
    postMessage: (request, transfer) => worker.postMessage(request, transfer as ArrayBuffer[]),
    listen: (...ownListeners) => void (listeners = ownListeners),
    setReferenced: (isReferenced) => (isReferenced ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

/**
 * Starts `script` from its file, or else from its string, and resolves to the result of `connect`,
 * which must wait until the script runs. Rejects with the code `load-failed`, naming the directive,
 * if a Content Security Policy forbids both.
 */
export async function startWorker<Request, Response, Connection>(
  script: NamedWorkerScript,
  connect: (port: WorkerPort<Request, Response>, isInline: boolean) => Promise<Connection>,
): Promise<Connection> {
  async function connectOrTerminate(port: WorkerPort<Request, Response>, isInline: boolean) {
    try {
      return await connect(port, isInline);
    } catch (error) {
      port.terminate();
      throw error;
    }
  }

  if (!isNode()) {
    try {
      return await connectOrTerminate(createWebPort(script.getUrl(), script.name), false);
    } catch {
      // esbuild does not copy the files, and a Worker's script cannot be on another origin.
    }
  }
  const { workerSource } = await script.importSource().catch((cause) => {
    throw createStartError(script.subject, getErrorMessage(cause), cause);
  });
  if (isNode()) return connectOrTerminate(createNodePort(workerSource), true);
  const url = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
  try {
    return await connectOrTerminate(createWebPort(url, script.name), true);
  } catch (cause) {
    throw createStartError(
      script.subject,
      `Its Worker is blocked. Add 'self' to worker-src in the Content-Security-Policy, or blob: if the package is on another origin or bundled by esbuild. ${getErrorMessage(cause)}`,
      cause,
    );
  } finally {
    URL.revokeObjectURL(url);
  }
}
