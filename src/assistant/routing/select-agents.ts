import type { Turn } from '../../agents/turn.js';
import type { Route } from '../../conversation/types.js';
import { findConfidentMatch } from '../../skills/search/catalog.js';
import { loadAgentSkills, type RegisteredAgent } from '../agent-registry.js';
import { listRouteChoices, type RouteCandidate, type RouteChoice } from './choices.js';
import { hasSeveralClauses } from './clauses.js';
import { routeWithModel } from './model-router.js';
import { listTriggerHints } from './router-prompt.js';

/**
 * Selects among several agents, normally with one model call. Agents cannot hand off, so a trigger
 * or an embedding selects an agent without that call only when `smallModel` is true.
 */
export async function selectAgents(
  turn: Turn,
  agents: RegisteredAgent[],
  request: string,
): Promise<Route> {
  const candidates = await Promise.all(
    agents.map(async (agent): Promise<RouteCandidate> => {
      const { id, name, description } = agent.registration;
      return { id, name, description, skills: (await loadAgentSkills(agent))?.modelInvocable };
    }),
  );
  const choices = listRouteChoices(candidates);
  if (!turn.hasSmallModel) {
    const hints = candidates.flatMap((candidate) => listTriggerHints(candidate, choices, request));
    return routeWithModel(turn, { choices, request, hints });
  }
  if (hasSeveralClauses(request)) return routeWithModel(turn, { choices, request });

  const createRoute = ({ agentId }: RouteChoice, reason: Route['reason']): Route => ({
    reason,
    tasks: [{ agentId, task: request }],
  });
  const triggered = candidates.flatMap((candidate) =>
    listTriggeredChoices(candidate, choices, request),
  );
  if (triggered.length > 1) return routeWithModel(turn, { choices, request, triggered });
  if (triggered[0]) return createRoute(triggered[0], 'trigger');

  const agentChoices = choices.filter(({ name, agentId }) => name === agentId);
  const nearest = await findConfidentMatch(agentChoices, request, await turn.getRankOptions());
  return nearest ? createRoute(nearest, 'embedding') : routeWithModel(turn, { choices, request });
}

/** Returns the choices for the candidate's longest trigger matches in `request`. */
function listTriggeredChoices(
  { id, skills }: RouteCandidate,
  choices: RouteChoice[],
  request: string,
): RouteChoice[] {
  const matches = skills?.matchTriggers(request) ?? [];
  const longestMatches = matches.filter(({ length }) => length === matches[0]?.length);
  if (!longestMatches.length) return [];
  const agentChoices = choices.filter(({ agentId }) => agentId === id);
  const skillChoices = agentChoices.filter(({ skill }) =>
    longestMatches.some((match) => match.skill.name === skill),
  );
  return skillChoices.length ? skillChoices : agentChoices;
}
