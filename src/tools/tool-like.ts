import { AssistantError } from '../utils/errors.js';
import { isRecord } from '../utils/json.js';
import type { AnyTool } from './function-tool.js';
import { libraryAdapters } from './library-adapters.js';

/** The public members of a LangChain `tool()`. */
export interface LangChainTool {
  name: string;
  description: string;
  schema?: unknown;
  returnDirect?: boolean;
  invoke(call: never, config?: never): Promise<unknown>;
}

export type ToolLike = AnyTool | LangChainTool;

/** Converts `tool` if it is not a `FunctionTool`. Rejects with code `bad-tool` if it is unsupported. */
export async function toFunctionTool(tool: ToolLike): Promise<AnyTool> {
  if (isRecord(tool)) {
    // Not `instanceof`, because a page may load two copies of this package.
    if (typeof tool.call === 'function' && 'spec' in tool) return tool as AnyTool;
    const adapter = libraryAdapters.tool;
    if (adapter?.supports(tool)) return (await adapter.convert(tool)) as AnyTool;
  }
  throw new AssistantError(
    'bad-tool',
    `A tool must be a FunctionTool or a LangChain tool; received a value of type ${typeof tool}.`,
  );
}
