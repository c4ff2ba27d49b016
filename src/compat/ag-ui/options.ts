import type { LoopOptions } from '../../agents/agent-loop.js';
import type { BaseAgentOptions } from '../../agents/base-agent.js';
import type { RunConfig } from '../../tools/run-config.js';
import type { ToolLike } from '../../tools/tool-like.js';
import type { MaybePromise } from '../../utils/async.js';

type Headers = Record<string, string>;

export interface AgUiAgentOptions
  extends BaseAgentOptions, Pick<LoopOptions, 'maxSteps' | 'stuckDetector'> {
  /** The URL of the AG-UI endpoint, which receives the conversation. */
  url: string;
  /** The shared state keys that are sent to the server, in addition to those that it wrote. */
  sharedStateKeys?: readonly string[];
  /**
   * Request headers. A function is called for every request, so it can return short-lived tokens.
   */
  headers?: Headers | (() => MaybePromise<Headers>);
  fetch?: typeof fetch;
  /** Client-side tools that the server may call. Their approval middleware applies. */
  tools?: readonly ToolLike[];
  /** Called once per run. The returned text is sent to the server as `context`. */
  runtimeContextLoader?(request: { config?: RunConfig }): MaybePromise<string>;
  forwardedProps?: Record<string, unknown>;
  /** The maximum time between two server events, in milliseconds. */
  idleTimeoutMs?: number;
}
