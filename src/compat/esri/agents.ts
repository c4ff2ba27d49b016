import '../register-adapters.js';
import type { AgentState } from '../../agents/agent.js';
import { BaseAgent } from '../../agents/base-agent.js';
import type { RunContext } from '../../agents/run-context.js';
import type {
  FunctionAgentOptions,
  LLMAgentOptions,
  WorkflowAgentOptions,
} from './agent-options.js';
import type { StateValues } from './types.js';

export type * from './agent-options.js';

/**
 * An agent with a system prompt and a fixed set of tools. With `outputSchema`, its result is merged
 * into the state.
 */
export class LLMAgent<In = StateValues, Out = StateValues> extends BaseAgent {
  readonly #options: LLMAgentOptions<In, Out>;

  constructor(options: LLMAgentOptions<In, Out>) {
    super(options);
    this.#options = options;
  }

  protected async perform(state: AgentState, context: RunContext) {
    const { runLLMAgent } = await import('./run-llm-agent.js');
    return runLLMAgent({ ...this.#options, middlewares: this.middlewares }, state, context);
  }
}

/** An agent that runs a function and calls no model. */
export class FunctionAgent<In = StateValues, Out = StateValues> extends BaseAgent {
  readonly #options: FunctionAgentOptions<In, Out>;

  constructor(options: FunctionAgentOptions<In, Out>) {
    super(options);
    this.#options = options;
  }

  protected async perform(state: AgentState, context: RunContext) {
    const { runFunctionAgent } = await import('./run-function-agent.js');
    return runFunctionAgent(this.#options, state, context);
  }
}

/** Runs a workflow as one agent. */
export class WorkflowAgent<State = StateValues> extends BaseAgent {
  readonly #options: WorkflowAgentOptions<State>;

  constructor(options: WorkflowAgentOptions<State>) {
    super(options);
    this.#options = options;
  }

  protected async perform(state: AgentState, context: RunContext) {
    const { runWorkflow } = await import('./run-workflow.js');
    return runWorkflow(this.#options, state, context);
  }
}
