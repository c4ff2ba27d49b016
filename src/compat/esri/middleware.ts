import '../register-adapters.js';
import type { AgentMiddleware } from '../../agents/agent-middleware.js';
import type { AgentState } from '../../agents/agent.js';
import type { MaybePromise } from '../../utils/async.js';
import { isRecord, toText } from '../../utils/json.js';
import type { ToolMiddleware, ToolRequest } from '../../tools/function-tool.js';
import { sendTraceMessage, type RunConfig } from '../../tools/run-config.js';
import type { StateValues } from './types.js';

export { createHumanInTheLoopMiddleware } from '../../agents/agent-middleware.js';
export {
  createHumanInTheLoopToolMiddleware,
  getHumanInTheLoopPayload,
} from '../../tools/human-in-the-loop.js';

export type AgentHooks<State = AgentState> = Omit<AgentMiddleware<State>, 'name' | 'outputKey'>;

/**
 * Creates agent middleware from `hooks`. `outputKey` is the state key for the result of
 * `beforeAgent`.
 */
export function createAgentMiddleware<State = StateValues>(
  name: string,
  hooks: AgentHooks<AgentState & State>,
  { outputKey }: { outputKey?: string } = {},
): AgentMiddleware {
  return { ...(hooks as AgentHooks), name, outputKey };
}

export interface ToolHooks<In, Out> {
  /**
   * With `outputKey`, the return value is passed to the tool as `config.configurable[outputKey]`.
   */
  beforeTool?(request: ToolRequest<In>): MaybePromise<unknown>;
  /** A return value other than `null` or `undefined` replaces the result. */
  afterTool?(request: ToolRequest<In> & { result: Out }): MaybePromise<Out | void>;
  wrapToolCall?: ToolMiddleware<In, Out>['handler'];
}

/** Creates tool middleware from hooks that run before, around and after each call. */
export function createToolMiddleware<In = StateValues, Out = unknown>(
  name: string,
  { beforeTool, afterTool, wrapToolCall }: ToolHooks<In, Out>,
  { outputKey }: { outputKey?: string } = {},
): ToolMiddleware<In, Out> {
  return {
    name,
    async handler(originalRequest, next) {
      const output = await beforeTool?.(originalRequest);
      let request = originalRequest;
      if (outputKey) {
        const value = isRecord(output) && outputKey in output ? output[outputKey] : output;
        const configurable = { ...originalRequest.config?.configurable, [outputKey]: value };
        request = { ...originalRequest, config: { ...originalRequest.config, configurable } };
      }
      const callNext = (nextRequest = request) => next(nextRequest);
      const result = await (wrapToolCall ? wrapToolCall(request, callNext) : callNext());
      return ((await afterTool?.({ ...request, result })) as Out | undefined) ?? result;
    },
  };
}

function logToolEvent(toolName: string, verb: string, value: unknown, config?: RunConfig) {
  console.debug(toolName, verb, value);
  return sendTraceMessage({ toolName, text: `${verb} ${toText(value).slice(0, 2000)}` }, config);
}

/** Writes each tool call's name and arguments to the reply's log and the console. */
export function createAgentTraceMiddleware(): AgentMiddleware {
  return createAgentMiddleware('trace', {
    async wrapToolCall(request, next) {
      await logToolEvent(
        request.toolCall.name,
        'called with',
        request.toolCall.args,
        request.config,
      );
      return next(request);
    },
  });
}

/** Writes a tool's result to the reply's log and the console. */
export function createToolTraceMiddleware<In = StateValues, Out = unknown>(): ToolMiddleware<
  In,
  Out
> {
  return createToolMiddleware<In, Out>('trace', {
    afterTool: ({ tool, result, config }) => logToolEvent(tool.name, 'returned', result, config),
  });
}
