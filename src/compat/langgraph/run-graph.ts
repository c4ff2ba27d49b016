import { isRecord, toText } from '../../utils/json.js';
import { askPerson, formatDeclinedRun, type UiInterrupt } from '../../tools/interrupts.js';
import type { HistoryMessage, RunConfig } from '../../tools/run-config.js';
import type { AgentRegistration, AgentResult } from '../../agents/agent.js';
import { Checkpointer } from './checkpointer.js';
import { confirmRestart } from '../confirm-restart.js';
import type { RunContext } from '../../agents/run-context.js';

/** `id` is set by LangGraph's `interrupt()`, and not by `NodeInterrupt`. */
interface GraphInterrupt {
  id?: string;
  value?: unknown;
}

interface GraphState extends Partial<AgentResult> {
  messages?: HistoryMessage[];
  __interrupt__?: GraphInterrupt[];
}

/** The members of a `StateGraph` that this module uses. */
interface GraphBuilder {
  channels?: Record<string, unknown>;
  compile(options: { checkpointer: Checkpointer }): {
    invoke(input: unknown, config: object): Promise<GraphState | undefined>;
  };
}

/** LangGraph recognizes a `Command` by its `lg_name`. */
class ResumeCommand {
  readonly lg_name = 'Command';
  constructor(readonly resume: Record<string, unknown>) {}
}

function toUiInterrupt({ value }: GraphInterrupt): Partial<UiInterrupt> {
  if (isRecord(value) && ('kind' in value || 'message' in value || 'agentId' in value))
    return value;
  return { kind: 'textInput', message: toText(value) };
}

/** Parallel `NodeInterrupt`s with one id all read the same answer, so their messages are shown together. */
function mergeInterrupts(
  first: GraphInterrupt,
  interrupts: GraphInterrupt[],
): Partial<UiInterrupt> {
  const uiInterrupt = toUiInterrupt(first);
  const messages = (first.id ? [] : interrupts.map(toUiInterrupt))
    .filter(({ id, agentId }) => id === uiInterrupt.id && agentId === uiInterrupt.agentId)
    .map(({ message }) => message);
  return messages.length > 1 ? { ...uiInterrupt, message: messages.join('\n\n') } : uiInterrupt;
}

/** A graph without an `agentExecutionContext` channel reads the history from `messages`. */
function createInitialInput({ channels = {} }: GraphBuilder, context: RunContext) {
  const { agentExecutionContext } = context.createConfig().state;
  if ('agentExecutionContext' in channels) return { agentExecutionContext };
  return { agentExecutionContext, messages: agentExecutionContext.messages };
}

/** Without an `outputMessage`, the output is the last AI message. */
function toAgentResult(state: GraphState = {}): Partial<AgentResult> {
  const last = state.messages?.at?.(-1);
  return { ...state, outputMessage: state.outputMessage || (last?.type === 'ai' ? last.text : '') };
}

/**
 * Runs the graph of `registration`. After an interrupt, and on Retry, it resumes from its
 * checkpoint, because a restarted graph could act on something other than what the user approved.
 */
export async function runGraph(
  registration: AgentRegistration,
  context: RunContext,
): Promise<Partial<AgentResult>> {
  const progress = context.getRetryState(() => ({
    checkpointer: new Checkpointer(),
    isLost: Boolean(context.options.resumeId),
  }));
  if (progress.isLost && !(await confirmRestart(context)))
    return { outputMessage: formatDeclinedRun(registration.name), status: 'failed' };
  progress.isLost = false;
  // The run is stored before any node runs, so that Retry after a reload detects that it started.
  await context.commit();

  const { checkpointer } = progress;
  const builder = registration.createGraph() as unknown as GraphBuilder;
  const graph = builder.compile({ checkpointer });

  let input: unknown = checkpointer.isEmpty ? createInitialInput(builder, context) : null;
  let hitlResponse: NonNullable<RunConfig['configurable']>['hitlResponse'] = null;
  // An answer applies to one execution of the node. LangGraph retains the object, so it is cleared in place.
  checkpointer.onInterruptedNodeReentry(() =>
    Object.assign(hitlResponse ?? {}, { id: '', agentId: '', payload: undefined }),
  );

  for (;;) {
    const config = context.createConfig();
    config.configurable = { ...config.configurable, hitlResponse };
    // `sync` saves each checkpoint before the next node starts.
    const state = await graph.invoke(input, { ...config, durability: 'sync' });
    const interrupts = state?.__interrupt__ ?? [];
    const [interrupt] = interrupts;
    if (!interrupt) return toAgentResult(state);

    const uiInterrupt = mergeInterrupts(interrupt, interrupts);
    const payload = await askPerson(uiInterrupt, config);
    input = interrupt.id ? new ResumeCommand({ [interrupt.id]: payload }) : null;
    hitlResponse = {
      id: uiInterrupt.id ?? '',
      agentId: uiInterrupt.agentId ?? registration.id,
      payload,
    };
  }
}
