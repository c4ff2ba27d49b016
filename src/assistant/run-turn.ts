import { runAgentLoop } from '../agents/agent-loop.js';
import type { AgentRegistration, AgentResult } from '../agents/agent.js';
import { RunContext } from '../agents/run-context.js';
import type { Turn } from '../agents/turn.js';
import { getRootRuns } from '../conversation/replies.js';
import type { AssistantMessage, ChatMessage, RunResult, Task } from '../conversation/types.js';
import type { PriorStep } from '../tools/run-config.js';
import { collectWarnings } from '../tools/warnings.js';
import { AssistantError } from '../utils/errors.js';
import { toText } from '../utils/json.js';
import { limits } from '../utils/limits.js';
import { truncateText } from '../utils/text.js';
import type { AgentRegistry } from './agent-registry.js';
import { parseSaveSkillRequest } from './commands.js';
import type { Learning } from './learning.js';
import type { AssistantSettings } from './options.js';
import { buildFallbackPrompt } from './routing/fallback-prompt.js';
import { listCandidateAgents, routeTurn } from './routing/route-turn.js';

/** Runs a registration that has no `agent`, through its `createGraph`. */
export type GraphRunner = (
  registration: AgentRegistration,
  context: RunContext,
) => Promise<Partial<AgentResult>>;

interface TurnDependencies {
  settings: AssistantSettings;
  agentRegistry: AgentRegistry;
  runGraph: GraphRunner;
  loadLearning(): Promise<Learning>;
}

/** A pattern is at least 3 calls repeated 5 times. Below that, the learning code is not loaded. */
const minCallsToLearn = 15;

/** Produces the reply of `turn`. A resumed turn skips the routing and the runs that have finished. */
export async function runTurn(turn: Turn, dependencies: TurnDependencies): Promise<void> {
  const { settings, agentRegistry, loadLearning } = dependencies;
  const canLearn = !settings.skillifyDisabled;
  const saveRequest = canLearn && parseSaveSkillRequest(turn.userMessage.content);
  if (saveRequest) return (await loadLearning()).proposeLastRun(turn, saveRequest.name);

  if (!turn.reply.route)
    turn.emit({ type: 'routed', route: await routeTurn(turn, agentRegistry, settings) });
  turn.signal.throwIfAborted();

  const tasks = turn.reply.route?.tasks ?? [];
  if (tasks.length) await runTasks(turn, tasks, dependencies);
  else await runFallbackAgent(turn, dependencies);

  if (canLearn && countCalls(turn.reply) && hasEnoughCallsToLearn(turn.conversation.messages))
    await (await loadLearning()).proposeRepeatedWork(turn);
}

/** Runs `tasks` in order, and passes each one the summaries of those before it. */
async function runTasks(turn: Turn, tasks: Task[], dependencies: TurnDependencies): Promise<void> {
  const priorSteps: PriorStep[] = [];
  for (const [index, task] of tasks.entries()) {
    const existingRun = getRootRuns(turn.reply)[index];
    const runOptions = { resumeId: existingRun?.id, priorSteps: [...priorSteps] };
    const result = existingRun?.result ?? (await runTask(turn, task, runOptions, dependencies));
    // Later tasks may depend on this one.
    if (result.status === 'failed') break;

    const summary = truncateText(result.summary ?? result.output, limits.toolResultChars);
    priorSteps.push({
      agentId: task.agentId,
      assignedTask: task.task,
      summary: [summary, ...listWarningLines(turn.reply, index)].join('\n'),
      status: result.status,
    });
  }

  // An agent that produced no visible output is represented by its summary.
  const { blocks, runs } = turn.reply;
  if (blocks?.length || runs?.some(({ steps }) => steps.length)) return;
  const content = priorSteps.at(-1)?.summary;
  if (!content)
    throw new AssistantError('agent-failed', `${runs?.[0]?.agentName} finished without an answer.`);
  turn.emit({ type: 'block-added', block: { type: 'text', data: { content } } });
}

async function runTask(
  turn: Turn,
  { agentId, task, skill }: Task,
  runOptions: { resumeId?: string; priorSteps: PriorStep[] },
  { settings, agentRegistry, runGraph }: TurnDependencies,
): Promise<RunResult> {
  const registered = agentRegistry.find(agentId);
  if (!registered)
    throw new AssistantError('agent-failed', `The agent "${agentId}" is no longer registered.`);
  const { registration, options } = registered;
  const environment = {
    referenceElement: options.referenceElement ?? settings.referenceElement,
    geocode: settings.geocode,
    layers: settings.layers,
    agents: agentRegistry.listSummaries(),
  };
  const { context: appContext } = options;
  const context = new RunContext(turn, {
    ...runOptions,
    agent: registration,
    task,
    skill,
    environment,
    configurable: { context: typeof appContext === 'function' ? await appContext() : appContext },
  });

  if (!registration.agent) return endRun(context, await runGraph(registration, context));
  // `run` applies the agent's middleware. A `SkillAgent` then continues in `runSkillAgent`.
  const config = context.createConfig();
  return endRun(context, await registration.agent.run(config.state, config));
}

/** Replies without tools when routing has selected no agent. */
async function runFallbackAgent(
  turn: Turn,
  { agentRegistry, settings }: TurnDependencies,
): Promise<void> {
  const system = buildFallbackPrompt(listCandidateAgents(agentRegistry, settings));
  const context = new RunContext(turn, {
    agent: { id: 'assistant', name: 'Assistant' },
    task: turn.userMessage.content,
    environment: { agents: [] },
    resumeId: getRootRuns(turn.reply)[0]?.id,
  });
  endRun(
    context,
    await runAgentLoop(context, () => ({ system, tools: [] }), { modelTier: 'fast' }),
  );
}

/** Records an agent's result and its shared data. An app's agent may have returned nothing. */
function endRun(context: RunContext, agentResult?: Partial<AgentResult>): RunResult {
  const { outputMessage, summary, status = 'success' } = agentResult ?? {};
  context.signal.throwIfAborted();
  context.share(agentResult?.sharedStatePatch, agentResult?.sharedResourceAdditions);
  const result = { output: toText(outputMessage ?? ''), summary, status };
  context.emit({ type: 'run-end', result });
  return result;
}

/** Formats the warnings of the root run at `rootIndex` and of its nested runs. */
function listWarningLines(reply: AssistantMessage, rootIndex: number): Set<string> {
  const [startIndex, endIndex] = getRootRuns(reply)
    .slice(rootIndex, rootIndex + 2)
    .map((run) => reply.runs?.indexOf(run));
  const warnings = collectWarnings(reply.runs?.slice(startIndex, endIndex));
  return new Set(warnings.map(({ message }) => `Warning: ${message}`));
}

function countCalls(message: ChatMessage): number {
  const runs = message.role === 'assistant' ? (message.runs ?? []) : [];
  return runs.flatMap(({ steps }) => steps.flatMap(({ calls }) => calls)).length;
}

function hasEnoughCallsToLearn(messages: readonly ChatMessage[]): boolean {
  let callCount = 0;
  for (const message of messages.toReversed()) {
    callCount += countCalls(message);
    if (callCount >= minCallsToLearn) return true;
  }
  return false;
}
