import { SkillRegistry } from '../skills/registry.js';
import { AssistantError } from '../utils/errors.js';
import type { AgentState } from './agent.js';
import { BaseAgent } from './base-agent.js';
import type { RunContext } from './run-context.js';
import type { SkillAgentOptions } from './skill-agent-options.js';
import type { SkillAgentResources } from './skill-run.js';
import { SkillSet } from './skill-set.js';
import type { ProvidedTools } from './tool-registry.js';

/** Implements `SkillAgent`, which `src/composition` completes with the provided map tools. */
export abstract class SkillAgentCore extends BaseAgent {
  /** Skills that are registered here apply from the next run. Learned skills are added here. */
  readonly registry: SkillRegistry;
  readonly #options: SkillAgentOptions;
  readonly #skillSet: SkillSet;
  readonly #resources: SkillAgentResources;

  constructor(options: SkillAgentOptions, providedTools: ProvidedTools) {
    super(options);
    const {
      maxSteps = 1,
      skillLoaders = [],
      skills = [],
      registry = new SkillRegistry(),
    } = options;
    if (!(maxSteps >= 1)) {
      throw new AssistantError(
        'bad-settings',
        `maxSteps of agent "${this.id}" must be 1 or more, but is ${maxSteps}.`,
      );
    }
    const invalidIndex = skillLoaders.findIndex((loader) => typeof loader !== 'function');
    if (invalidIndex >= 0) {
      throw new AssistantError(
        'bad-settings',
        `skillLoaders[${invalidIndex}] of agent "${this.id}" must be a function, such as async () => markdown.`,
      );
    }
    this.registry = registry;
    this.#options = options;
    const loaders = [...skillLoaders, ...skills.map((skill) => () => skill)];
    this.#skillSet = new SkillSet(this.id, loaders, registry);
    this.#resources = {
      providedTools,
      loadSkills: () => this.loadSkills(),
      listSkills: () => this.#skillSet.current,
    };
  }

  /** Resolves to the agent's current skills, and to an error for each skill that failed to load. */
  loadSkills(): Promise<{ skills: SkillRegistry; problems: Error[] }> {
    return this.#skillSet.load();
  }

  protected async perform(state: AgentState, context: RunContext) {
    const { runSkillAgent } = await import('./skill-run.js');
    // These fields are mutable, so they take precedence over the constructor's options.
    const { name, description, middlewares, registry } = this;
    const options = { ...this.#options, name, description, middlewares, registry };
    return runSkillAgent(context, state, options, this.#resources);
  }
}
