import type { SkillRegistry } from '../../skills/registry.js';
import { takeWithinBudget, type CatalogEntry } from '../../skills/search/catalog.js';
import type { AgentSummary } from '../../tools/run-config.js';
import { normalizeName } from '../../utils/words.js';

/** An agent that routing may select, with the skills that a model may invoke. */
export interface RouteCandidate extends AgentSummary {
  skills?: SkillRegistry;
}

/** A name that the router may return: an agent, or one of its skills, which saves a `load_skill` call. */
export interface RouteChoice extends CatalogEntry {
  agentId: string;
  skill?: string;
  /** Example requests. Absent on an agent whose skills are separate choices. */
  examples?: string[];
}

function createAgentChoice({ id, name, description }: AgentSummary): RouteChoice {
  return { name: id, description: description || name, agentId: id };
}

/** Lists each agent followed by its skills, or only the agents if that exceeds the catalog budget. */
export function listRouteChoices(candidates: RouteCandidate[]): RouteChoice[] {
  const usedNames = new Set(['none', ...candidates.map(({ id }) => normalizeName(id))]);
  const choices: RouteChoice[] = [];
  for (const candidate of candidates) {
    const agentChoice = createAgentChoice(candidate);
    const skills = candidate.skills?.list() ?? [];
    if (skills.length < 2) {
      choices.push({ ...agentChoice, skill: skills[0]?.name, examples: skills[0]?.examples ?? [] });
      continue;
    }
    choices.push(agentChoice);
    for (const { name: skill, description, examples = [] } of skills) {
      const name = usedNames.has(normalizeName(skill)) ? `${candidate.id}/${skill}` : skill;
      usedNames.add(normalizeName(skill));
      choices.push({ name, description, agentId: candidate.id, skill, examples });
    }
  }
  const isWithinBudget = takeWithinBudget(choices).length === choices.length;
  return isWithinBudget ? choices : candidates.map(createAgentChoice);
}
