import type { MaybePromise } from '../utils/async.js';
import type { ToolMiddleware, ToolRequest } from './function-tool.js';
import type { UiInterrupt } from './interrupts.js';
import type { RunConfig } from './run-config.js';

export interface HumanInTheLoopToolOptions<In> {
  /** The name of the middleware, and the default id of its interrupts. */
  id?: string;
  /** Returns the interrupt for a call. By default, the user is asked to approve the call. */
  interrupt?: (request: ToolRequest<In>) => MaybePromise<Partial<UiInterrupt>>;
}

/**
 * Creates a middleware that interrupts for user input before a tool runs. An answer of `false`
 * declines the call. A `form` interrupt without a `schema` edits the arguments. The tool reads any
 * answer with `getHumanInTheLoopPayload`.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- ToolMiddleware is invariant, so only `any` fits every tool
export function createHumanInTheLoopToolMiddleware<In = any, Out = any>({
  id = 'human-in-the-loop',
  interrupt,
}: HumanInTheLoopToolOptions<In> = {}): ToolMiddleware<In, Out> {
  return {
    name: id,
    async handler(request, next) {
      const { requestApproval } = await import('./request-approval.js');
      return next(await requestApproval(request, { id, ...(await interrupt?.(request)) }));
    },
  };
}

/**
 * Returns the answer to the last middleware interrupt of the current call, or `undefined`.
 *
 * @param config - The second argument of the tool's `execute`.
 */
export function getHumanInTheLoopPayload<T>(config?: RunConfig): T | undefined {
  return config?.configurable?.hitlResponse?.payload as T | undefined;
}
