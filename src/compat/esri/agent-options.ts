import type { LoopOptions } from '../../agents/agent-loop.js';
import type { AgentResult } from '../../agents/agent.js';
import type { BaseAgentOptions } from '../../agents/base-agent.js';
import type { RunConfig } from '../../tools/run-config.js';
import type { Schema } from '../../tools/schema.js';
import type { ToolLike } from '../../tools/tool-like.js';
import type { MaybePromise } from '../../utils/async.js';
import type { AgentData, StateValues } from './types.js';
import type { BaseWorkflow } from './workflows.js';

export interface StateSchemas<In = unknown, Out = unknown> {
  /** Validates the state keys that the agent reads. */
  inputSchema?: Schema<In>;
  /** Validates the state keys that the agent writes. */
  outputSchema?: Schema<Out>;
}

export interface LLMAgentOptions<In = StateValues, Out = StateValues>
  extends BaseAgentOptions, LoopOptions, StateSchemas<In, Out> {
  /** The system prompt. Each `{key}` is replaced with that state value. */
  prompt: string;
  tools?: readonly ToolLike[];
}

export type FunctionAgentExecute<In = StateValues, Out = StateValues> = (
  state: AgentData<In>,
  config?: RunConfig,
) => MaybePromise<string | Out | (Partial<Out> & Partial<AgentResult>) | void>;

export interface FunctionAgentOptions<In = StateValues, Out = StateValues>
  extends BaseAgentOptions, StateSchemas<In, Out> {
  /** A returned string becomes the reply. A returned object is merged into the state. */
  execute: FunctionAgentExecute<In, Out>;
}

export interface WorkflowAgentOptions<State = StateValues> extends BaseAgentOptions {
  workflow: BaseWorkflow<State>;
  /** Declares the workflow's state keys. Its defaults are their initial values. */
  inputSchema?: Schema;
}
