import type { RunConfig } from '../tools/run-config.js';
import { AssistantError, hasCode } from '../utils/errors.js';
import { isRecord, toText } from '../utils/json.js';
import { createSlug } from '../utils/words.js';
import type { AgentMiddleware } from './agent-middleware.js';
import type { AgentInput, AgentRegistration, AgentResult, AgentState } from './agent.js';
import { getRunContext } from './get-run-context.js';
import type { RunContext } from './run-context.js';

export type { AgentInput };

export interface BaseAgentOptions {
  /** Defaults to `name` in lower case, with hyphens between words. */
  id?: string;
  name: string;
  /** What the agent does and when to use it. The router selects agents by this text. */
  description?: string;
  middlewares?: AgentMiddleware[];
}

/** Converts the return value of `beforeAgent` to the keys that are merged into the state. */
function toStatePatch(output: unknown, outputKey?: string): Record<string, unknown> {
  if (isRecord(output) && (!outputKey || outputKey in output)) return output;
  return outputKey && output !== undefined ? { [outputKey]: output } : {};
}

/** The base class of all agents. It implements registration, nesting and agent middleware. */
export abstract class BaseAgent {
  readonly id: string;
  name: string;
  description: string;
  middlewares: AgentMiddleware[];
  readonly registration: AgentRegistration & Pick<BaseAgent, 'createGraph'>;

  /** @throws `AssistantError` with code `bad-settings` if `name` is empty. */
  constructor({ id, name, description = '', middlewares = [] }: BaseAgentOptions) {
    if (!name?.trim()) {
      throw new AssistantError(
        'bad-settings',
        `An agent's name must be a non-empty string, but is ${JSON.stringify(name)}.`,
      );
    }
    this.id = id ?? createSlug(name);
    this.name = name;
    this.description = description;
    this.middlewares = [...middlewares];
    this.registration = {
      id: this.id,
      name,
      description,
      createGraph: () => this.createGraph(),
      workspace: {},
      agent: this,
    };
  }

  /** Returns a graph whose `compile().invoke(input, config)` calls `run`. */
  createGraph() {
    return {
      compile: (_options?: object) => ({
        invoke: (input: AgentInput | null, config?: RunConfig) => this.run(input ?? {}, config),
      }),
    };
  }

  /** Does nothing, because an agent keeps no resources between runs. */
  destroy(): void {}

  /**
   * Runs the agent and resolves to its final state. Pass the `config` of a tool or another agent to
   * nest this run in theirs. Without one, the agent runs standalone and cannot raise interrupts.
   */
  async run(input: AgentInput, config?: RunConfig): Promise<AgentState & AgentResult> {
    const callerContext = getRunContext(config);
    if (!callerContext) {
      const { runStandalone } = await import('./run-standalone.js');
      return runStandalone(this, input, config);
    }
    // The caller started a run for this agent, and will end it.
    if (!callerContext.isClaimed && callerContext.options.agent.id === this.id)
      return this.#runWithMiddleware(input, callerContext);

    const context = callerContext.createChild({
      agent: this,
      task: input.agentExecutionContext?.assignedTask ?? callerContext.options.task,
      configurable: config?.configurable,
    });
    const state = await this.#runWithMiddleware(input, context);
    const result = { output: state.outputMessage, status: state.status };
    context.emit({ type: 'run-end', result });
    return state;
  }

  /** Implements the agent. The returned keys are merged into `state`. */
  protected abstract perform(
    state: AgentState,
    context: RunContext,
  ): Promise<Partial<AgentState> | AgentResult>;

  async #runWithMiddleware(input: AgentInput, context: RunContext) {
    context.isClaimed = true;
    const config = context.createConfig();
    let state: AgentState = { ...input, agentExecutionContext: config.state.agentExecutionContext };
    const request = { agent: this, agentId: this.id, nodeName: this.id, config };

    try {
      for (const { beforeAgent, outputKey } of this.middlewares) {
        const output = await beforeAgent?.({ ...request, state });
        state = { ...state, ...toStatePatch(output, outputKey) };
      }
    } catch (error) {
      if (!hasCode(error, 'declined')) throw error;
      return { ...state, outputMessage: error.message, status: 'failed' as const };
    }
    // Tools receive the keys that middleware added, such as `hitlResponse`.
    context.options.configurable = config.configurable;
    context.signal.throwIfAborted();

    state = { ...state, ...(await this.perform(state, context)) };

    for (const { afterAgent } of this.middlewares.toReversed()) {
      const output = await afterAgent?.({ ...request, state });
      state = { ...state, ...toStatePatch(output) };
    }
    return {
      ...state,
      outputMessage: toText(state.outputMessage ?? ''),
      status: state.status ?? 'success',
    };
  }
}
