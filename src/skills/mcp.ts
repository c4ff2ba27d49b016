import { AssistantError } from '../utils/errors.js';
import { applyDefaults } from '../models/settings.js';
import type { McpServerAddress, McpToolOptions } from '../tools/mcp/types.js';
import type { AnyTool } from '../tools/function-tool.js';
import { sanitizeToolName } from '../tools/tool-name.js';
import type { Skill } from './skill.js';

export interface McpSkillOptions
  extends
    McpToolOptions,
    Partial<Pick<Skill, 'description' | 'trigger' | 'disableModelInvocation'>> {
  name: string;
  /** The one tool to expose. If omitted, the skill has every tool of the server. */
  tool?: string;
  /** A URL, a server object, or a name from `configure({ mcpServers })` or `arc`'s config. */
  server: McpServerAddress;
}

/**
 * Loads the tools of `server`, or only `options.tool`. Each requires approval unless it is trusted.
 *
 * @throws `bad-settings` for an unknown server name, or `bad-tool` if the connection fails or the
 * tool does not exist.
 */
export async function mcpTools(
  server: McpServerAddress,
  options: McpToolOptions & { tool?: string } = {},
): Promise<AnyTool[]> {
  const { loadMcpTools } = await import('../tools/mcp/load-tools.js');
  return loadMcpTools(server, options, applyDefaults().mcpServers);
}

/** Closes all MCP connections, so that a Node process can exit. The next call reconnects. */
export async function closeMcpServers(): Promise<void> {
  const { closeConnections } = await import('../tools/mcp/connection.js');
  await closeConnections();
}

/**
 * Creates a skill that calls MCP tools. It connects on first use.
 *
 * @throws `bad-skill` if `options.name` or `options.server` is missing.
 */
export function mcpToSkill(options: McpSkillOptions): Skill {
  const { name, tool, server, trigger, preCondition, postAction } = options;
  if (!name || !server)
    throw new AssistantError(
      'bad-skill',
      `mcpToSkill requires the ${name ? 'server' : 'name'} option.`,
    );
  const toolName = tool && sanitizeToolName(tool);
  const guidance = [
    typeof preCondition === 'string' &&
      `Pre-condition: ${preCondition}. If it does not hold, say so and do not go on.`,
    typeof postAction === 'string' &&
      `Afterwards: ${postAction}. If no tool of yours can do that, say that it is still to be done.`,
  ].filter(Boolean);

  return {
    name,
    description:
      options.description ?? (tool ? `Runs the MCP tool ${tool}.` : `Uses the tools of ${name}.`),
    instructions: [
      toolName ? `Call ${toolName}, and report its result.` : 'Use the tools to do what is asked.',
      ...guidance,
    ].join('\n'),
    ...(trigger && { trigger }),
    ...(options.disableModelInvocation && { disableModelInvocation: true }),
    ...(toolName && { allowedTools: [toolName] }),
    // Text guidance requires a model. Without it, `/name` runs the tool with no model call.
    ...(toolName && !guidance.length && { steps: [{ tool: toolName }] }),
    loadTools: () => mcpTools(server, options),
  };
}
