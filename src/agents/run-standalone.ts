import { createConversation } from '../conversation/reducer.js';
import { ConversationStore } from '../conversation/store.js';
import type { AssistantMessage, ChatMessage } from '../conversation/types.js';
import {
  getRunLink,
  type AgentExecutionContext,
  type AgentSummary,
  type RunConfig,
} from '../tools/run-config.js';
import { collectWarnings, normalizeWarnings } from '../tools/warnings.js';
import { raceWithSignal } from '../utils/async.js';
import { createId } from '../utils/ids.js';
import { toText } from '../utils/json.js';
import type { AgentInput, AgentResult, AgentState } from './agent.js';
import { RunContext } from './run-context.js';
import { RuntimeCache } from './runtime-cache.js';
import { Turn } from './turn.js';

type FinalState = AgentState & AgentResult;

interface RunnableAgent extends AgentSummary {
  run(input: AgentInput, config?: RunConfig): Promise<FinalState>;
}

/** Starts a turn in a new in-memory conversation that is built from `executionContext`. */
function startTurn(executionContext: Partial<AgentExecutionContext>) {
  const { userRequest, assignedTask, sharedState = {}, sharedResources = [] } = executionContext;
  const messages = (executionContext.messages ?? []).map((message): ChatMessage => {
    const role = (message.type ?? message.getType?.()) === 'ai' ? 'assistant' : 'user';
    return { id: createId(), role, content: toText(message.content) };
  });
  const lastMessage = messages.at(-1);
  const content = userRequest ?? assignedTask ?? lastMessage?.content ?? '';
  // `turn-start` appends the user message.
  if (lastMessage?.role === 'user' && lastMessage.content === content) messages.pop();

  const conversation = { ...createConversation(), messages, sharedState, sharedResources };
  const store = new ConversationStore(conversation);
  const replyId = createId();
  store.emit({ type: 'turn-start', replyId, user: { id: createId(), role: 'user', content } });
  return { store, turn: new Turn({ replyId, store, settings: {}, cache: new RuntimeCache() }) };
}

/** Adds the tools' warnings and shared data to `state`, since no assistant receives them. */
function addToolOutputs(state: FinalState, { runs, shared }: AssistantMessage): FinalState {
  const result = { ...state };
  const warnings = normalizeWarnings(collectWarnings(runs));
  if (warnings) result.warnings = warnings;
  if (shared) {
    result.sharedStatePatch = { ...shared.state, ...state.sharedStatePatch };
    result.sharedResourceAdditions = [
      ...(shared.resources ?? []).map(({ kind, description, payload }) => ({
        kind,
        description,
        payload,
      })),
      ...(state.sharedResourceAdditions ?? []),
    ];
  }
  return result;
}

/** Runs `agent` without an assistant. Rejects if the agent raises an interrupt. */
export async function runStandalone(
  agent: RunnableAgent,
  input: AgentInput,
  config?: RunConfig,
): Promise<FinalState> {
  config?.signal?.throwIfAborted();
  const executionContext =
    input.agentExecutionContext ?? config?.configurable?.agentExecutionContext ?? {};
  const { store, turn } = startTurn(executionContext);

  let interruptError: Error | undefined;
  store.subscribe((event) => {
    if (event.type === 'problem') console.warn(event.error.message);
    if (event.type !== 'question-asked') return;
    interruptError = new Error(
      `Agent "${agent.id}" requested user input, so it must run inside an Assistant.`,
    );
    turn.abort();
  });

  const { referenceElement, geocode, layers } =
    getRunLink(config)?.environment ?? config?.configurable ?? {};
  const context = new RunContext(turn, {
    agent,
    task: executionContext.assignedTask || turn.userMessage.content,
    priorSteps: executionContext.priorSteps,
    configurable: config?.configurable,
    environment: { referenceElement, geocode, layers, agents: [agent] },
  });

  const abortTurn = () => turn.abort();
  config?.signal?.addEventListener('abort', abortTurn);
  try {
    const state = await raceWithSignal(agent.run(input, context.createConfig()), turn.signal);
    return addToolOutputs(state, turn.reply);
  } catch (error) {
    throw interruptError ?? error;
  } finally {
    config?.signal?.removeEventListener('abort', abortTurn);
  }
}
