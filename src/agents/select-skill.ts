import type { AgentRun, SkillReason } from '../conversation/types.js';
import type { SkillRegistry } from '../skills/registry.js';
import { findConfidentMatch } from '../skills/search/catalog.js';
import type { Skill } from '../skills/skill.js';
import type { RunContext } from './run-context.js';

type SelectionContext = Pick<
  RunContext,
  'conversation' | 'reply' | 'run' | 'options' | 'getRankOptions'
>;

/** Rejects with `bad-skill` if `skills` does not contain `name`. */
export async function requireSkill(skills: SkillRegistry, name: string): Promise<Skill> {
  const skill = skills.find(name);
  if (skill) return skill;
  const { createUnknownSkillError } = await import('./skill-errors.js');
  throw createUnknownSkillError(name, skills);
}

/** Returns the skill that was active at the end of this agent's previous run, if that run finished. */
function findPreviousSkillName({ conversation, run }: SelectionContext): string | undefined {
  const isPreviousRun = ({ id, agentId }: AgentRun) => agentId === run.agentId && id !== run.id;
  const reply = conversation.messages.findLast(
    (message) => message.role === 'assistant' && message.runs?.some(isPreviousRun),
  );
  const previousRun = reply?.role === 'assistant' ? reply.runs?.findLast(isPreviousRun) : undefined;
  return previousRun?.result && previousRun.skill?.name;
}

/** Selects a run's first skill without a model call, if possible. The model may still load another. */
export async function selectInitialSkill(
  context: SelectionContext,
  allSkills: SkillRegistry,
): Promise<{ skill: Skill; reason: SkillReason } | undefined> {
  const { task, skill: requestedName } = context.options;
  if (requestedName && context.reply.route?.reason !== 'model')
    return { skill: await requireSkill(allSkills, requestedName), reason: 'command' };

  const skills = allSkills.modelInvocable;
  const previousSkill = skills.get(findPreviousSkillName(context) ?? '');
  const routedSkill = skills.get(requestedName ?? '');

  const [bestMatch, secondMatch] = skills.matchTriggers(task);
  const triggeredSkill = bestMatch?.length === secondMatch?.length ? undefined : bestMatch?.skill;
  if (triggeredSkill && (!routedSkill || routedSkill === triggeredSkill))
    return { skill: triggeredSkill, reason: 'trigger' };

  // A repeated skill may mean a follow-up about its last result, for which no call is forced.
  if (routedSkill)
    return { skill: routedSkill, reason: routedSkill === previousSkill ? 'follow-up' : 'model' };

  // Learned skills are not counted, so that saving one does not deactivate an agent's only skill.
  const candidates = skills.list();
  const ownSkills =
    candidates.length > 1 ? candidates.filter(({ learned }) => !learned) : candidates;
  if (ownSkills[0] && ownSkills.length === 1) return { skill: ownSkills[0], reason: 'only-skill' };

  if (candidates.length > 1) {
    const nearestSkill = await findConfidentMatch(candidates, task, await context.getRankOptions());
    if (nearestSkill) return { skill: nearestSkill, reason: 'embedding' };
  }
  return previousSkill && !bestMatch ? { skill: previousSkill, reason: 'follow-up' } : undefined;
}
