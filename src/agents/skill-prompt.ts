import type { Skill } from '../skills/skill.js';
import type { AnyTool } from '../tools/function-tool.js';
import { toJson } from '../utils/json.js';
import type { StepConfig } from './agent-loop.js';
import { createReadSkillFileTool, listSharedResourcesTool } from './builtin-tools.js';
import type { SkillSwitchingOptions } from './skill-switching.js';

export interface SkillPromptOptions extends SkillSwitchingOptions {
  /** The part of the system prompt that does not depend on the active skill. */
  agentPrompt: string;
  /** The tools of `activeSkill`. */
  skillTools: readonly AnyTool[];
}

/** Builds the system prompt and the tool list that apply while `activeSkill` is active. */
export async function buildStepConfig(options: SkillPromptOptions): Promise<StepConfig> {
  const { skills, activeSkill } = options;
  const sections = [options.agentPrompt];
  const tools = [...options.skillTools];
  const stepConfig: StepConfig = { system: '', tools };

  const paths = (await activeSkill?.files?.list()) ?? [];
  if (activeSkill?.files && paths.length)
    tools.push(createReadSkillFileTool(activeSkill.files, paths));

  if (skills.list().some((skill) => skill !== activeSkill)) {
    const { buildSkillCatalog, normalizeSkillCalls, createInactiveToolError } =
      await import('./skill-switching.js');
    const catalog = await buildSkillCatalog(options);
    sections.push(catalog.prompt);
    tools.push(...catalog.tools);
    stepConfig.normalizeCalls = (calls) => normalizeSkillCalls(calls, tools, options);
    stepConfig.createUnavailableToolError = (name) => createInactiveToolError(name, options);
  }

  if (!tools.some(({ name }) => name === listSharedResourcesTool.name))
    tools.push(listSharedResourcesTool);
  if (activeSkill) sections.push(formatSkillInstructions(activeSkill));
  return { ...stepConfig, system: sections.filter(Boolean).join('\n\n') };
}

function formatSkillInstructions({ name, instructions, steps = [] }: Skill): string {
  const lines = [`Active skill: ${name}`];
  if (instructions) lines.push(instructions);
  if (steps.length)
    lines.push('Steps:', ...steps.map((step, index) => `${index + 1}. ${toJson(step)}`));
  return lines.join('\n');
}
