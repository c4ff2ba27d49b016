import type { MaybePromise } from '../../utils/async.js';
import type { RunConfig } from '../run-config.js';

/**
 * An MCP server: its URL, its name in `mcpServers`, or an object. In Node, the object may name a
 * command that uses the stdio transport.
 */
export type McpServerAddress =
  | string
  | ({
      /** The tools that run without approval: all of them, or those listed. */
      trust?: boolean | string[];
    } & (
      | { url: string; headers?: Record<string, string> }
      | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
    ));

export type McpServer = Exclude<McpServerAddress, string>;

export type ToolArguments = Record<string, unknown>;

export interface McpToolOptions {
  /** The tools that run without approval: all, or those listed. `readOnlyHint` never skips approval. */
  trust?: boolean | string[];
  /**
   * A string is guidance for the model. A function is enforced: the call runs only if it returns
   * `true`, and a returned string is the reason for the rejection.
   */
  preCondition?:
    string | ((args: ToolArguments, config?: RunConfig) => MaybePromise<boolean | string>);
  /** A string is guidance for the model. A function runs after each successful call. */
  postAction?: string | ((result: unknown, args: ToolArguments, config?: RunConfig) => unknown);
}
