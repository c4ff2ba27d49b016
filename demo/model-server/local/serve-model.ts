import { getErrorMessage, getErrorDetails } from '../api-error.js';
import type { Engine } from '../chat/engine.js';
import { generateReply } from '../chat/reply.js';
import type { ChatRequest } from '../chat/request.js';
import type { ModelStatus } from '../status.js';
import type { FromModel, ToModel } from './messages.js';

export const configurationHint =
  'Start again to retry, set LOCAL_MODEL to a GGUF file, or set OPENAI_BASE_URL and OPENAI_MODEL to use an endpoint.';

const smallModelParameters = 3e9;
const caution =
  'This small model makes mistakes. For a better one, start with LOCAL_MODEL=hf:Qwen/Qwen3-4B-GGUF:Q4_K_M, or set OPENAI_BASE_URL.';

const sendToParent = (message: FromModel) => process.send?.(message, () => {});

async function handleRequest(
  engine: Engine,
  id: string,
  request: ChatRequest,
  signal: AbortSignal,
) {
  try {
    signal.throwIfAborted();
    for await (const outcome of generateReply(request, engine, signal))
      sendToParent({ id, outcome });
  } catch (error) {
    sendToParent({ id, outcome: { type: 'error', details: getErrorDetails(error) } });
  }
}

/** The model's own process: loads an engine, then serves requests one at a time, in order. */
export async function serveModel(
  prepare: (report: (status: ModelStatus) => void) => Promise<{ engine: Engine; note?: string }>,
) {
  // Ending by `exit` lets temporary files and locks be removed.
  for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(event, () => process.exit());

  const report = (status: ModelStatus) => void sendToParent({ status });
  const { engine, note } = await prepare(report).catch((error: unknown) => {
    const reason = getErrorMessage(error)
      .replace(/\s+/g, ' ')
      .replace(/[. ]*$/, '.');
    report({ state: 'failed', message: `Failed to load a model. ${reason} ${configurationHint}` });
    return { engine: undefined, note: undefined };
  });
  if (!engine) return;

  const running = new Map<string, AbortController>();
  let queue = Promise.resolve();
  process.on('message', (message: ToModel) => {
    const { id } = message;
    if (message.type === 'cancel') return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    queue = queue.then(async () => {
      await handleRequest(engine, id, message.request, controller.signal);
      running.delete(id);
    });
  });
  report({
    state: 'ready',
    model: engine.name,
    message: [note, `${engine.name} is ready.`].filter(Boolean).join(' '),
    caution: engine.parameters < smallModelParameters ? caution : undefined,
  });
}
