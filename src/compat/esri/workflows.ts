import '../register-adapters.js';
import type { AgentState } from '../../agents/agent.js';
import type { BaseAgent } from '../../agents/base-agent.js';
import { AssistantError } from '../../utils/errors.js';
import type { MaybePromise } from '../../utils/async.js';
import type { RunConfig } from '../../tools/run-config.js';
import type { AgentData, StateValues } from './types.js';

/** An agent, or another workflow. */
export type WorkflowMember = BaseAgent | BaseWorkflow<unknown>;

type MembersByKey = Record<string, WorkflowMember>;
type DecisionCallback<State, Decision> = (
  state: AgentData<State>,
  config?: RunConfig,
) => MaybePromise<Decision>;

/** Runs a workflow's members. The methods that run members resolve to the resulting state. */
export interface WorkflowRunner {
  /** Runs `member`, unless an earlier member has failed or been declined. */
  step(member: WorkflowMember, state: AgentState): Promise<AgentState>;
  together(members: readonly WorkflowMember[], state: AgentState): Promise<AgentState>;
  choose(
    members: MembersByKey,
    key: unknown,
    state: AgentState,
    defaultMember?: WorkflowMember,
  ): Promise<AgentState>;
  repeat(
    member: WorkflowMember,
    state: AgentState,
    options: LoopWorkflowOptions<never>,
  ): Promise<AgentState>;
  decide<Decision>(
    decide: DecisionCallback<never, Decision>,
    state: AgentState,
  ): MaybePromise<Decision>;
}

/** A fixed control flow over agents. A `WorkflowAgent` runs it. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- apps name their state's type here
export abstract class BaseWorkflow<State = StateValues, Options = unknown> {
  constructor(readonly options: Options) {}

  abstract run(state: AgentState, runner: WorkflowRunner): Promise<AgentState>;
}

export interface AgentListOptions {
  agents: readonly WorkflowMember[];
}

/** Runs agents in order, passing each one's resulting state to the next. */
export class SequentialWorkflow<State = StateValues> extends BaseWorkflow<State, AgentListOptions> {
  async run(state: AgentState, runner: WorkflowRunner) {
    for (const agent of this.options.agents) state = await runner.step(agent, state);
    return state;
  }
}

/**
 * Runs agents concurrently on the same state. Fails with `agent-failed` if two set one key to
 * different values.
 */
export class ParallelWorkflow<State = StateValues> extends BaseWorkflow<State, AgentListOptions> {
  run(state: AgentState, runner: WorkflowRunner) {
    return runner.together(this.options.agents, state);
  }
}

export interface ConditionalWorkflowOptions<State = StateValues> extends AgentListOptions {
  condition: DecisionCallback<State, boolean>;
}

/** Runs `agents[0]` if `condition` returns true, and otherwise `agents[1]`. */
export class ConditionalWorkflow<State = StateValues> extends BaseWorkflow<
  State,
  ConditionalWorkflowOptions<State>
> {
  constructor(options: ConditionalWorkflowOptions<State>) {
    super(options);
    if (options.agents?.length !== 2)
      throw new AssistantError(
        'bad-settings',
        `ConditionalWorkflow requires exactly 2 agents, but received ${options.agents?.length ?? 0}.`,
      );
  }

  async run(state: AgentState, runner: WorkflowRunner) {
    const { agents, condition } = this.options;
    const selectedAgent = agents[(await runner.decide(condition, state)) ? 0 : 1];
    return runner.step(selectedAgent as WorkflowMember, state);
  }
}

export interface SwitchWorkflowOptions<State = StateValues> {
  resolver: DecisionCallback<State, string | undefined>;
  agentsMap: MembersByKey;
  defaultAgent?: WorkflowMember;
}

/** Runs the entry of `agentsMap` whose key `resolver` returns, or else `defaultAgent`. */
export class SwitchWorkflow<State = StateValues> extends BaseWorkflow<
  State,
  SwitchWorkflowOptions<State>
> {
  async run(state: AgentState, runner: WorkflowRunner) {
    const { resolver, agentsMap, defaultAgent } = this.options;
    return runner.choose(agentsMap, await runner.decide(resolver, state), state, defaultAgent);
  }
}

export interface RouterWorkflowOptions {
  routerAgent: WorkflowMember;
  /** The state key in which `routerAgent` names the next agent. */
  routerOutputKey: string;
  agentsMap: MembersByKey;
}

/** Runs `routerAgent`, then the entry of `agentsMap` that it selected. */
export class RouterWorkflow<State = StateValues> extends BaseWorkflow<
  State,
  RouterWorkflowOptions
> {
  async run(state: AgentState, runner: WorkflowRunner) {
    const { routerAgent, routerOutputKey, agentsMap } = this.options;
    const routedState = await runner.step(routerAgent, state);
    return runner.choose(agentsMap, routedState[routerOutputKey], routedState);
  }
}

export interface LoopWorkflowOptions<State = StateValues> {
  workflow: WorkflowMember;
  decideContinue?: DecisionCallback<State, boolean>;
  /** The loop fails with `too-many-steps` after this many iterations. Defaults to 100. */
  maxIterations?: number;
}

/** Runs `workflow` once, then repeats it while `decideContinue` returns true. */
export class LoopWorkflow<State = StateValues> extends BaseWorkflow<
  State,
  LoopWorkflowOptions<State>
> {
  run(state: AgentState, runner: WorkflowRunner) {
    return runner.repeat(this.options.workflow, state, this.options);
  }
}
