import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { EventEmitter, on, once } from 'node:events';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { ApiError } from '../api-error.js';
import type { Backend } from '../backend.js';
import type { ReplyEvent } from '../chat/reply.js';
import { parseRequest, type ChatRequest } from '../chat/request.js';
import { sendReply } from '../chat/send-reply.js';
import { StatusFeed } from '../status.js';
import type { FromModel, Outcome, ToModel } from './messages.js';
import { configurationHint } from './serve-model.js';

export interface LocalOptions {
  env?: NodeJS.ProcessEnv;
  /** The program that calls `serveModel`. */
  program?: URL;
  keepAliveMs?: number;
}

const maxPendingRequests = 32;

/** Runs the model in a process of its own, so that neither its work nor a crash stops the page. */
export function createLocalBackend({
  env = process.env,
  program = new URL('../../local-model/main.ts', import.meta.url),
  keepAliveMs = 10_000,
}: LocalOptions = {}): Backend {
  const status = new StatusFeed();
  const outcomes = new EventEmitter().setMaxListeners(0);
  const pendingIds = new Set<string>();
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
  const child = fork(fileURLToPath(program), { env, execArgv: ['--import', tsx] });
  // A send error after the process exits is already reported by the failed status.
  const sendToModel = (message: ToModel) => child.send(message, () => {});
  const createNoModelError = () => ({
    status: 503,
    code: 'no_model',
    message: status.current.message,
  });
  const reportExit = (reason: string) => {
    if (status.current.state !== 'failed')
      status.set({
        state: 'failed',
        message: `The local model stopped (${reason}). ${configurationHint}`,
      });
  };

  child.on('message', (message: FromModel) =>
    'status' in message ? status.set(message.status) : outcomes.emit(message.id, message.outcome),
  );
  child.on('error', (error) => reportExit(error.message));
  child.on('close', (code, signal) => reportExit(signal ?? `exit code ${code}`));
  status.watch(({ state }) => {
    if (state === 'ready') outcomes.emit('settled');
    if (state !== 'failed') return;
    for (const id of pendingIds)
      outcomes.emit(id, { type: 'error', details: createNoModelError() });
    outcomes.emit('settled');
  });

  async function* requestReply(
    request: ChatRequest,
    signal: AbortSignal,
  ): AsyncGenerator<ReplyEvent> {
    if (pendingIds.size >= maxPendingRequests)
      throw new ApiError({
        status: 429,
        message: `${maxPendingRequests} requests are already pending.`,
      });
    const id = randomUUID();
    pendingIds.add(id);
    try {
      if (!['ready', 'failed'].includes(status.current.state))
        await once(outcomes, 'settled', { signal });
      if (status.current.state === 'failed') throw new ApiError(createNoModelError());
      sendToModel({ type: 'generate', id, request });
      for await (const [outcome] of on(outcomes, id, { signal }) as AsyncIterable<[Outcome]>) {
        if (outcome.type === 'error') throw new ApiError(outcome.details);
        yield outcome;
        if (outcome.type === 'end') return;
      }
    } finally {
      pendingIds.delete(id);
      sendToModel({ type: 'cancel', id });
    }
  }

  return {
    status,
    paths: ['chat/completions'],
    close: () => void child.kill(),
    async handleRequest({ body, response, signal }) {
      const request = parseRequest(body);
      const model = () => status.current.model;
      await sendReply(response, requestReply(request, signal), {
        request,
        getModelName: model,
        keepAliveMs,
      });
    },
  };
}
