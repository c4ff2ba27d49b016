import type { NewResource, RunResult, SharedState } from '../conversation/types.js';
import type { AgentExecutionContext, AgentSummary, RunConfig } from '../tools/run-config.js';

/** The result of an agent's run. */
export interface AgentResult {
  /** The reply text, in Markdown. */
  outputMessage: string;
  /** Passed to later agents of the turn instead of `outputMessage`. */
  summary?: string;
  /** Defaults to `success`. After `failed`, the turn's remaining agents do not run. */
  status?: RunResult['status'];
  sharedStatePatch?: SharedState;
  sharedResourceAdditions?: NewResource[];
}

/** The argument of `BaseAgent.run`. Keys other than `agentExecutionContext` become agent state. */
export interface AgentInput {
  agentExecutionContext?: Partial<AgentExecutionContext>;
  [key: string]: unknown;
}

/** An agent's state: the execution context, the result so far, and any custom keys. */
export interface AgentState extends Partial<AgentResult> {
  agentExecutionContext: AgentExecutionContext;
  [key: string]: unknown;
}

/** An uncompiled graph, such as a LangGraph `StateGraph`. */
export interface AgentGraph {
  compile(options?: never): { invoke(input: never, config?: never): Promise<unknown> };
}

/** The description of an agent that `Assistant.register` accepts. */
export interface AgentRegistration extends AgentSummary {
  createGraph(): AgentGraph;
  workspace?: unknown;
  /** Set by `BaseAgent`. The assistant then calls `agent.run` instead of `createGraph`. */
  agent?: { run(state: AgentState, config?: RunConfig): Promise<AgentResult> };
}

/** A registration, or an agent that has one. */
export type AgentLike = AgentRegistration | { registration: AgentRegistration };
