import type { AgentResult } from '../../agents/agent.js';
import { runAgentLoop } from '../../agents/agent-loop.js';
import type { RunContext } from '../../agents/run-context.js';
import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import type { ChatModel, ModelChunk } from '../../models/chat-model.js';
import { resolveUniqueTools } from '../../tools/unique-names.js';
import type { AgUiAgentOptions } from './options.js';
import { ServerThread, type ThreadRecord } from './thread.js';

const loadExchange = () =>
  import('./exchange.js').catch((cause: unknown) => {
    throw new AssistantError(
      'bad-settings',
      `AgUiAgent failed to import @ag-ui/client. Check that the package is installed. ${getErrorMessage(cause)}`,
      { cause },
    );
  });

/** Yields the chunks that `produce` emits, then rethrows its error if it rejects. */
async function* streamChunks(produce: (emitChunk: (chunk: ModelChunk) => void) => Promise<void>) {
  const queue: ModelChunk[] = [];
  let notifyConsumer = () => {};
  let isDone = false;
  const production = produce((chunk) => {
    queue.push(chunk);
    notifyConsumer();
  });
  const finish = () => {
    isDone = true;
    notifyConsumer();
  };
  production.then(finish, finish);
  while (!isDone || queue.length) {
    if (queue.length) yield* queue.splice(0);
    else await new Promise<void>((resolve) => (notifyConsumer = resolve));
  }
  await production;
}

/** Wraps the server as a `ChatModel`, so that client-side tools run in the standard agent loop. */
export async function runAgUiAgent(
  options: AgUiAgentOptions,
  context: RunContext,
  threadCache: Map<string, ThreadRecord>,
): Promise<AgentResult> {
  const { Exchange } = await loadExchange();
  const tools = await resolveUniqueTools(options.tools);
  const appContext = await options.runtimeContextLoader?.({ config: context.createConfig() });
  const thread = new ServerThread(context, threadCache);
  const model: ChatModel = {
    name: options.name,
    stream: (request) =>
      streamChunks((emitChunk) =>
        new Exchange(options, context, thread, emitChunk).run(request, appContext),
      ),
  };
  return runAgentLoop(context, () => ({ system: '', tools }), { ...options, model });
}
