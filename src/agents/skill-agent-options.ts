import type { SkillDefinition, SkillRegistry } from '../skills/registry.js';
import type { RunConfig } from '../tools/run-config.js';
import type { ToolLike } from '../tools/tool-like.js';
import type { MaybePromise } from '../utils/async.js';
import type { LoopOptions } from './agent-loop.js';
import type { BaseAgentOptions } from './base-agent.js';
import type { SkillLoader } from './skill-set.js';
import type { ToolLoader } from './tool-registry.js';

export interface SkillAgentOptions extends BaseAgentOptions, LoopOptions {
  /** The start of the system prompt for every skill. The default uses `name` and `description`. */
  systemPrompt?: string;
  /** Appended to `systemPrompt`. */
  instructions?: string;
  /** Functions that load the agent's skills. Each is called on first use, and again if it failed. */
  skillLoaders?: readonly SkillLoader[];
  /** Skills that need no loader, as text or as objects. */
  skills?: readonly (string | SkillDefinition)[];
  /** Further skills, read on each run. They override loaded skills of the same name. */
  registry?: SkillRegistry;
  /** Loaders by the tool names that skills list in `allowed-tools`. Each is called on first use. */
  toolLoaders?: Record<string, ToolLoader>;
  /** Tools that need no loader. A skill must still list them in `allowed-tools`. */
  tools?: readonly ToolLike[];
  /** Called once per run. The returned text is sent to the model as reference data. */
  runtimeContextLoader?(request: { config?: RunConfig }): MaybePromise<string>;
}
