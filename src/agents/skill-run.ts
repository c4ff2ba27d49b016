import type { SkillReason } from '../conversation/types.js';
import type { SkillRegistry } from '../skills/registry.js';
import { getStepToolName, type Skill } from '../skills/skill.js';
import { AssistantError, getErrorMessage, toError } from '../utils/errors.js';
import { toText } from '../utils/json.js';
import { limits } from '../utils/limits.js';
import { truncateText } from '../utils/text.js';
import { runAgentLoop, type StepConfig } from './agent-loop.js';
import type { AgentResult, AgentState } from './agent.js';
import type { RunContext } from './run-context.js';
import { selectInitialSkill } from './select-skill.js';
import type { SkillAgentOptions } from './skill-agent-options.js';
import { buildStepConfig } from './skill-prompt.js';
import { getForcedToolChoice } from './tool-choice.js';
import { ToolRegistry, type ProvidedTools } from './tool-registry.js';

/** The skills and tools that all runs of one `SkillAgent` share. */
export interface SkillAgentResources {
  providedTools: ProvidedTools;
  loadSkills(): Promise<{ skills: SkillRegistry; problems: Error[] }>;
  listSkills(): readonly Skill[];
  /** Created by the first run, which keeps its code out of the initial bundle. */
  toolRegistry?: ToolRegistry;
}

/** Loads the agent's skills, and starts or resumes its run. Rejects if every skill failed to load. */
export async function runSkillAgent(
  context: RunContext,
  state: AgentState,
  options: SkillAgentOptions,
  resources: SkillAgentResources,
): Promise<AgentResult> {
  const { tools, toolLoaders } = options;
  const { providedTools, listSkills } = resources;
  resources.toolRegistry ??= new ToolRegistry({ tools, toolLoaders, providedTools, listSkills });
  const { skills, problems: loadErrors } = await resources.loadSkills();
  if (!skills.size && loadErrors[0]) throw loadErrors[0];
  for (const error of loadErrors) context.emit({ type: 'problem', error });
  return new SkillRun(context, options, skills, resources.toolRegistry).execute(state);
}

/** One run of a `SkillAgent`. It tracks the active skill, and configures the agent loop for it. */
class SkillRun {
  readonly #context: RunContext;
  readonly #options: SkillAgentOptions;
  readonly #skills: SkillRegistry;
  readonly #toolRegistry: ToolRegistry;
  /** Cached while `skill` is active, so that the request prefix is stable for prompt caching. */
  #cached?: { skill?: Skill; stepConfig: Promise<StepConfig> };

  constructor(
    context: RunContext,
    options: SkillAgentOptions,
    skills: SkillRegistry,
    toolRegistry: ToolRegistry,
  ) {
    this.#context = context;
    this.#options = options;
    this.#skills = skills;
    this.#toolRegistry = toolRegistry;
  }

  /** Starts or resumes the run. Each stage is skipped if the transcript already has its result. */
  async execute(state: AgentState): Promise<AgentResult> {
    const context = this.#context;
    const options = this.#options;
    // A shared registry may contain skills for other agents, so those are validated on activation.
    for (const skill of this.#skills.list()) {
      if (!options.registry?.get(skill.name)) await this.#reportUnknownTools(skill);
    }
    if (!context.run.skill) await this.#activateInitialSkill();

    // A `/skill-name` command runs without a model if every step of the skill names a tool.
    const skill = this.#activeSkill;
    if (skill?.steps?.length && context.run.skill?.reason === 'command') {
      const tools = await this.#toolRegistry.loadSkillTools(skill);
      if (skill.steps.every((step) => tools.some(({ name }) => name === getStepToolName(step)))) {
        const { runSkillSteps } = await import('./run-skill-steps.js');
        return runSkillSteps(context, skill, tools, options.middlewares);
      }
    }

    if (context.run.context === undefined) await this.#loadRuntimeContext(state);
    return runAgentLoop(context, () => this.#getStepConfig(), options);
  }

  get #activeSkill(): Skill | undefined {
    const { skill } = this.#context.run;
    return skill && this.#skills.get(skill.name);
  }

  async #activateInitialSkill(): Promise<void> {
    const selection = await selectInitialSkill(this.#context, this.#skills);
    if (!selection) return;
    const { skill, reason } = selection;
    try {
      if (reason === 'follow-up') await this.#toolRegistry.loadSkillTools(skill);
    } catch (error) {
      // The message may be unrelated to the previous skill, so the run continues without it.
      this.#context.emit({ type: 'problem', error: toError(error) });
      return;
    }
    await this.#activateSkill(skill, reason);
  }

  async #activateSkill(skill: Skill, reason: SkillReason): Promise<void> {
    await this.#reportUnknownTools(skill);
    this.#context.emit({ type: 'skill-activated', name: skill.name, reason });
  }

  async #reportUnknownTools(skill: Skill): Promise<void> {
    for (const error of await this.#toolRegistry.validateSkillOnce(skill))
      this.#context.emit({ type: 'problem', error });
  }

  /** Records the text of `runtimeContextLoader`, and the middlewares' outputs, as the run's context. */
  async #loadRuntimeContext(state: AgentState): Promise<void> {
    const options = this.#options;
    let loaded: unknown;
    try {
      loaded = await options.runtimeContextLoader?.({ config: this.#context.createConfig() });
    } catch (cause) {
      if (cause instanceof AssistantError) throw cause;
      throw new AssistantError(
        'agent-failed',
        `The runtimeContextLoader of ${options.name} failed: ${getErrorMessage(cause)}`,
        { cause },
      );
    }
    const lines = [toText(loaded ?? '')];
    for (const { outputKey } of options.middlewares ?? []) {
      if (outputKey && outputKey in state) lines.push(`${outputKey}: ${toText(state[outputKey])}`);
    }
    const text = truncateText(lines.filter(Boolean).join('\n'), limits.messageChars);
    this.#context.emit({ type: 'context-loaded', context: text });
  }

  async #getStepConfig(): Promise<StepConfig> {
    const activeSkill = this.#activeSkill;
    if (!this.#cached || this.#cached.skill !== activeSkill)
      this.#cached = { skill: activeSkill, stepConfig: this.#buildStepConfig(activeSkill) };
    const stepConfig = await this.#cached.stepConfig;

    const { run, hasSmallModel } = this.#context;
    const skills = this.#skills.modelInvocable;
    const { tools } = stepConfig;
    const toolChoice = getForcedToolChoice({ run, skills, activeSkill, tools, hasSmallModel });
    return { ...stepConfig, toolChoice };
  }

  async #buildStepConfig(activeSkill?: Skill): Promise<StepConfig> {
    const { name, description, instructions } = this.#options;
    const { systemPrompt = `You are ${name}. ${description}` } = this.#options;
    return buildStepConfig({
      agentPrompt: [systemPrompt, instructions].filter(Boolean).join('\n\n'),
      task: this.#context.options.task,
      skills: this.#skills.modelInvocable,
      activeSkill,
      skillTools: activeSkill ? await this.#toolRegistry.loadSkillTools(activeSkill) : [],
      rankOptions: await this.#context.getRankOptions(),
      activateSkill: async (skill) => {
        const tools = await this.#toolRegistry.loadSkillTools(skill);
        await this.#activateSkill(skill, 'model');
        return tools;
      },
    });
  }
}
