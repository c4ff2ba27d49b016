import type { ChatModel, ModelRequest } from '../models/chat-model.js';
import type { ModelReply } from '../models/read-reply.js';
import type { ToolOutput } from '../tools/function-tool.js';
import {
  createInterruptRequest,
  formatDeclinedRun,
  requestUserInput,
  type UiInterrupt,
} from '../tools/interrupts.js';
import type { AgentSummary, RunConfig } from '../tools/run-config.js';
import type { MaybePromise } from '../utils/async.js';
import { AssistantError } from '../utils/errors.js';
import type { AgentState } from './agent.js';

/** The argument of `beforeAgent` and `afterAgent`. */
export interface AgentRunRequest<State = AgentState> {
  agent: AgentSummary;
  agentId: string;
  /** Equal to `agentId`. */
  nodeName: string;
  state: State;
  config: RunConfig;
}

export interface ModelCallRequest extends ModelRequest {
  model: ChatModel;
}

export interface ToolCallRequest {
  toolCall: { id: string; name: string; args: Record<string, unknown> };
  config: RunConfig;
}

type StateHook<State> = (request: AgentRunRequest<State>) => MaybePromise<unknown>;
type Handler<Request, Result> = (request: Request) => Promise<Result>;
type Wrapper<Request, Result> = (
  request: Request,
  handler: Handler<Request, Result>,
) => MaybePromise<Result>;

/** Hooks around an agent's run. The first middleware in a list is the outermost. */
export interface AgentMiddleware<State = AgentState> {
  name: string;
  /** The state key under which the return value of `beforeAgent` is stored. */
  outputKey?: string;
  /** Called before the run. A returned object is merged into the state. */
  beforeAgent?: StateHook<State>;
  /** Called after the run. A returned object is merged into the state. */
  afterAgent?: StateHook<State>;
  /** Called before each model call. It may mutate `request`. */
  beforeModel?(request: ModelCallRequest): MaybePromise<unknown>;
  /** Called with each model reply before it is recorded. It may mutate `reply`. */
  afterModel?(reply: ModelReply): MaybePromise<unknown>;
  /** Wraps each model call, which `handler` makes. */
  wrapModelCall?: Wrapper<ModelCallRequest, ModelReply>;
  /** Wraps each tool call, which `handler` makes. */
  wrapToolCall?: Wrapper<ToolCallRequest, ToolOutput>;
}

/** Wraps `handler` in each defined element of `wrappers`, with the first one outermost. */
export function composeWrappers<Request, Result>(
  wrappers: (Wrapper<Request, Result> | undefined)[],
  handler: Handler<Request, Result>,
): Handler<Request, Result> {
  return wrappers.reduceRight<Handler<Request, Result>>(
    (inner, wrapper) => (wrapper ? async (request) => wrapper(request, inner) : inner),
    handler,
  );
}

export interface HumanInTheLoopOptions<State> {
  /** The state key under which the answer is stored. Defaults to `userAnswer`. */
  outputKey?: string;
  /** Returns the interrupt for one run. The default is a confirmation. */
  interrupt?: (request: AgentRunRequest<State>) => MaybePromise<Partial<UiInterrupt>>;
}

/**
 * Creates middleware that requests user input before an agent runs. If the answer is `false`, the
 * agent does not run and its result has the status `failed`.
 */
export function createHumanInTheLoopMiddleware<State = AgentState>({
  outputKey = 'userAnswer',
  interrupt,
}: HumanInTheLoopOptions<State> = {}): AgentMiddleware {
  return {
    name: 'human-in-the-loop',
    outputKey,
    async beforeAgent(request) {
      const { agent, config } = request;
      const uiInterrupt = {
        message: `Run ${agent.name}?`,
        ...(await interrupt?.(request as AgentRunRequest<State>)),
      };
      const interruptRequest = await createInterruptRequest(uiInterrupt, { resumable: true });
      const payload = await requestUserInput(interruptRequest, config);
      if (payload === false) throw new AssistantError('declined', formatDeclinedRun(agent.name));

      if (config.configurable) {
        const id = uiInterrupt.id ?? 'human-in-the-loop';
        config.configurable.hitlResponse = { id, agentId: agent.id, payload };
      }
      return { [outputKey]: payload };
    },
  };
}
