import { AssistantError } from '../utils/errors.js';
import type { AnyTool } from './function-tool.js';
import { toFunctionTool, type ToolLike } from './tool-like.js';

/** A tool that can take another name when two sources provide the same one, as MCP servers may. */
export interface QualifiableTool extends AnyTool {
  /** Equal for tools of one source. */
  readonly sourceId: string;
  /** Returns a copy whose name includes its source and is not in `takenNames`. */
  qualify(takenNames: ReadonlySet<string>): AnyTool;
}

const isQualifiable = (tool: object): tool is QualifiableTool => 'qualify' in tool;

/** A tool, and the name that it had before it was qualified. */
export interface NamedTool<Tool> {
  tool: Tool | AnyTool;
  baseName: string;
}

/** Gives distinct names to tools of one name. Throws if two of them cannot be renamed. */
export function assignUniqueNames<Tool extends { name: string }>(
  tools: readonly Tool[],
): NamedTool<Tool>[] {
  const groups = new Map<string, Map<unknown, Tool>>();
  for (const tool of tools) {
    const group = groups.get(tool.name) ?? new Map<unknown, Tool>();
    groups.set(tool.name, group.set(isQualifiable(tool) ? tool.sourceId : tool, tool));
  }
  const takenNames = new Set(groups.keys());
  return [...groups].flatMap(([baseName, group]) => {
    const sameNameTools = [...group.values()];
    if (sameNameTools.filter((tool) => !isQualifiable(tool)).length > 1)
      throw new AssistantError('bad-tool', `Two tools are named "${baseName}". Rename one.`);
    return sameNameTools.map((original) => {
      const tool =
        group.size > 1 && isQualifiable(original) ? original.qualify(takenNames) : original;
      takenNames.add(tool.name);
      return { tool, baseName };
    });
  });
}

/** Converts `tools` to function tools with distinct names. Rejects as `assignUniqueNames` throws. */
export async function resolveUniqueTools(tools: readonly ToolLike[] = []): Promise<AnyTool[]> {
  const functionTools = await Promise.all(tools.map(toFunctionTool));
  return assignUniqueNames(functionTools).map(({ tool }) => tool);
}
