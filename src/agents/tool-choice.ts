import type { AgentRun } from '../conversation/types.js';
import type { ModelRequest } from '../models/chat-model.js';
import type { SkillRegistry } from '../skills/registry.js';
import { loopToolNames, type Skill } from '../skills/skill.js';
import type { AnyTool } from '../tools/function-tool.js';

interface ToolChoiceOptions {
  run: AgentRun;
  /** The skills that the model may load. */
  skills: SkillRegistry;
  activeSkill?: Skill;
  tools: readonly AnyTool[];
  hasSmallModel: boolean;
}

/**
 * Returns the `toolChoice` that forces a call in the next step, or `undefined` if the model may
 * reply with text. A call is forced for a small model, and for a skill with `toolChoice: required`.
 */
export function getForcedToolChoice(options: ToolChoiceOptions): ModelRequest['toolChoice'] {
  const { run, skills, activeSkill, tools } = options;
  const skillToolChoice = activeSkill?.toolChoice;
  const requiresCall = skillToolChoice ? skillToolChoice === 'required' : options.hasSmallModel;
  if (!requiresCall) return undefined;

  const triggeredSkills = skills.findByTrigger(run.task);
  if (!activeSkill) {
    // The triggers of several skills matched, so the first call only has to select one.
    return !run.steps.length && triggeredSkills.length > 1 ? { name: 'load_skill' } : undefined;
  }

  // The skill was not selected for this message, which may need no tool, as "thanks" does not.
  const reason = run.skill?.reason;
  if (reason === 'follow-up' || reason === 'only-skill') return undefined;

  // A trigger or an embedding identifies the topic, not the intent: "Don't reset the map" matches.
  const skillTools = tools.filter(({ name }) => !loopToolNames.includes(name));
  const isTopicMatch =
    reason === 'embedding' || (reason !== 'command' && triggeredSkills.includes(activeSkill));
  if (isTopicMatch && !skillToolChoice && !skillTools.every(({ readOnly }) => readOnly))
    return undefined;

  const hasCalledSkillTool = run.steps.some(({ calls }) =>
    calls.some((call) => skillTools.some(({ name }) => name === call.name)),
  );
  if (hasCalledSkillTool || !skillTools[0]) return undefined;
  return skillTools.length === 1 ? { name: skillTools[0].name } : 'required';
}
