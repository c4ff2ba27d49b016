import type { AgentState } from '../../agents/agent.js';
import type { BaseAgent } from '../../agents/base-agent.js';
import { confirmRestart } from '../confirm-restart.js';
import type { RunContext } from '../../agents/run-context.js';
import { AssistantError } from '../../utils/errors.js';
import { isRecord, cloneJson, toStableJson } from '../../utils/json.js';
import { formatDeclinedRun } from '../../tools/interrupts.js';
import type { WorkflowAgentOptions } from './agent-options.js';
import type { StateValues } from './types.js';
import { getSchemaProperties } from './state-schemas.js';
import type { WorkflowMember, WorkflowRunner } from './workflows.js';

const hasFailed = (state: AgentState) => state.status === 'failed';
const areDifferent = (a: unknown, b: unknown) => a !== b && toStableJson(a) !== toStableJson(b);
const textKeys = ['outputMessage', 'summary'] as const;

/** Merges what each member changed, in declared order. Replies are joined, not compared. */
function mergeParallelResults(initialState: AgentState, results: AgentState[]): AgentState {
  const changes: StateValues = {};
  for (const [key, value] of results.flatMap((result) => Object.entries(result))) {
    if (['agentExecutionContext', 'status', ...textKeys].includes(key)) continue;
    if (!areDifferent(value, initialState[key])) continue;
    if (Object.hasOwn(changes, key) && areDifferent(value, changes[key])) {
      throw new AssistantError(
        'agent-failed',
        `Two agents of a ParallelWorkflow set the state key "${key}" to different values. Use a separate key for each agent.`,
      );
    }
    changes[key] = value;
  }
  for (const key of textKeys) {
    const texts = results
      .map((result) => result[key])
      .filter((text) => text && text !== initialState[key]);
    if (texts.length) changes[key] = [...new Set(texts)].join('\n\n');
  }
  return { ...initialState, ...changes, status: results.some(hasFailed) ? 'failed' : 'success' };
}

/** A member's run. Retry skips one that has a `result`, and resumes one that has none. */
interface MemberProgress {
  agent: BaseAgent;
  runId: string;
  result?: AgentState;
}

/** `progress` is keyed by each member's path in the workflow. */
function createRunner(
  workflowPath: string,
  context: RunContext,
  progress: Map<string, MemberProgress>,
): WorkflowRunner {
  let stepCount = 0;

  async function runMember(member: WorkflowMember, state: AgentState, memberPath: string) {
    if (!('registration' in member))
      return member.run(state, createRunner(memberPath, context, progress));
    const previous = progress.get(memberPath);
    if (previous?.result) return previous.result;
    const memberContext = context.createChild({
      agent: member,
      task: state.agentExecutionContext?.assignedTask ?? context.options.task,
      resumeId: previous?.agent === member ? previous.runId : undefined,
    });
    const current: MemberProgress = { agent: member, runId: memberContext.runId };
    progress.set(memberPath, current);
    // The run is stored before it has an effect, so that Retry after a reload knows that it began.
    await context.commit();
    const { sharedStatePatch, sharedResourceAdditions, ...result } = await member.run(
      { ...state, status: undefined, summary: undefined },
      memberContext.createConfig(),
    );
    const { outputMessage: output, status = 'success' } = result;
    memberContext.emit({ type: 'run-end', result: { output, status } });
    // Shared immediately, so that the next member sees the patch and does not share it again.
    context.share(sharedStatePatch, sharedResourceAdditions);
    current.result = {
      ...result,
      outputMessage: output || state.outputMessage,
      agentExecutionContext: context.createConfig().state.agentExecutionContext,
    };
    return current.result;
  }

  const runner: WorkflowRunner = {
    async step(member, state) {
      context.signal.throwIfAborted();
      return hasFailed(state) ? state : runMember(member, state, `${workflowPath}/${stepCount++}`);
    },
    async together(members, state) {
      const results = await Promise.all(members.map((member) => runner.step(member, state)));
      const { agentExecutionContext } = context.createConfig().state;
      return { ...mergeParallelResults(state, results), agentExecutionContext };
    },
    async choose(members, key, state, defaultMember) {
      if (hasFailed(state)) return state;
      const member = Object.hasOwn(members, String(key)) ? members[String(key)] : defaultMember;
      if (member) return runner.step(member, state);
      throw new AssistantError(
        'agent-failed',
        `The workflow has no agent for "${String(key)}". Available keys: ${Object.keys(members).join(', ')}.`,
      );
    },
    async repeat(member, state, { decideContinue, maxIterations = 100 }) {
      for (let iteration = 0; iteration < maxIterations; iteration++) {
        state = await runner.step(member, state);
        if (hasFailed(state) || !decideContinue || !(await runner.decide(decideContinue, state)))
          return state;
      }
      throw new AssistantError(
        'too-many-steps',
        `LoopWorkflow exceeded maxIterations (${maxIterations}).`,
      );
    },
    decide: (decide, state) => decide(state as never, context.createConfig()),
  };
  return runner;
}

export async function runWorkflow<State>(
  { workflow, inputSchema }: WorkflowAgentOptions<State>,
  state: AgentState,
  context: RunContext,
): Promise<AgentState> {
  const defaults = Object.entries(await getSchemaProperties(inputSchema)).flatMap(([key, field]) =>
    isRecord(field) && 'default' in field ? [[key, cloneJson(field.default)]] : [],
  );
  const progress = context.getRetryState(() => ({
    members: new Map<string, MemberProgress>(),
    isLost: Boolean(context.reply.runs?.some(({ parentId }) => parentId === context.runId)),
  }));
  if (progress.isLost && !(await confirmRestart(context)))
    return {
      ...state,
      outputMessage: formatDeclinedRun(context.options.agent.name),
      status: 'failed',
    };
  progress.isLost = false;
  return workflow.run(
    { ...Object.fromEntries(defaults), ...state },
    createRunner('', context, progress.members),
  );
}
