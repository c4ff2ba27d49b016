import type { Turn } from '../../agents/turn.js';
import type { Route } from '../../conversation/types.js';
import { AssistantError } from '../../utils/errors.js';
import { normalizeName } from '../../utils/words.js';
import type { AgentRegistry, RegisteredAgent } from '../agent-registry.js';
import { parseCommand } from '../commands.js';
import type { AssistantSettings } from '../options.js';

/** Returns the agents that automatic routing may select. */
export function listCandidateAgents(
  agentRegistry: AgentRegistry,
  { allowedAgentIds }: AssistantSettings,
): RegisteredAgent[] {
  const allowedIds = allowedAgentIds?.map(normalizeName);
  return agentRegistry
    .list()
    .filter(
      ({ registration }) => !allowedIds || allowedIds.includes(normalizeName(registration.id)),
    );
}

/** Selects the agents for `turn`: by a command, by `alwaysUseAgentId`, or from the candidates. */
export async function routeTurn(
  turn: Turn,
  agentRegistry: AgentRegistry,
  settings: AssistantSettings,
): Promise<Route> {
  const { alwaysUseAgentId, allowedAgentIds } = settings;
  const task = turn.userMessage.content;

  const command = parseCommand(task);
  if (command) {
    const { routeCommand } = await import('./route-command.js');
    const route = await routeCommand(turn, command, agentRegistry, alwaysUseAgentId);
    if (route) return route;
  }

  if (alwaysUseAgentId) {
    const agent = agentRegistry.find(alwaysUseAgentId);
    if (agent) return { reason: 'pinned', tasks: [{ agentId: agent.registration.id, task }] };
    const { createUnknownAgentError } = await import('./route-command.js');
    throw createUnknownAgentError('alwaysUseAgentId is', alwaysUseAgentId, agentRegistry);
  }

  for (const id of allowedAgentIds ?? []) {
    if (agentRegistry.find(id)) continue;
    const message = `allowedAgentIds contains "${id}", and no such agent is registered.`;
    turn.emit({ type: 'problem', error: new AssistantError('bad-settings', message) });
  }
  const candidates = listCandidateAgents(agentRegistry, settings);
  if (!candidates[0]) return { reason: 'no-agents', tasks: [] };
  if (candidates.length === 1)
    return { reason: 'only-agent', tasks: [{ agentId: candidates[0].registration.id, task }] };

  const { selectAgents } = await import('./select-agents.js');
  return selectAgents(turn, candidates, task);
}
