import '../compat/register-adapters.js';
import type { SkillAgentOptions } from '../agents/skill-agent-options.js';
import { SkillAgentCore } from '../agents/skill-agent.js';
import type { ProvidedTools } from '../agents/tool-registry.js';
import { providedToolNames } from '../maps/tools/tool-names.js';

export type { SkillAgentOptions };

const mapTools: ProvidedTools = {
  names: providedToolNames,
  load: async (name) => (await import('../maps/tools/provided-tools.js')).getProvidedTool(name),
};

/**
 * An agent whose model selects each next action, guided by skills. A skill may list any provided
 * map tool in `allowed-tools` without a loader.
 */
export class SkillAgent extends SkillAgentCore {
  /** @throws `AssistantError` with code `bad-settings` if an option is invalid. */
  constructor(options: SkillAgentOptions) {
    super(options, mapTools);
  }
}
