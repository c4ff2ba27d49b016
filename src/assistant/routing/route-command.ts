import { distance } from 'fastest-levenshtein';
import type { Turn } from '../../agents/turn.js';
import type { Route } from '../../conversation/types.js';
import { createInterruptRequest } from '../../tools/interrupts.js';
import { AssistantError } from '../../utils/errors.js';
import { suggestName } from '../../utils/suggest-name.js';
import { normalizeName } from '../../utils/words.js';
import { getSkillAgent, type AgentRegistry, type RegisteredAgent } from '../agent-registry.js';
import { parseCommand, type ParsedCommand } from '../commands.js';

const maxComparedChars = 200;
const charsPerAllowedEdit = 6;

/**
 * Routes `@agent-id`, `/skill-name`, or both. Resolves to `undefined` if `command` is only a mention,
 * such as "@maria said". Rejects with `bad-command` if the agent or the skill does not exist.
 */
export async function routeCommand(
  turn: Turn,
  command: ParsedCommand,
  agentRegistry: AgentRegistry,
  pinnedAgentId?: string | null,
): Promise<Route | undefined> {
  if (command.sigil === '/')
    return routeSkillCommand(
      turn,
      command,
      agentRegistry.list(),
      agentRegistry.find(pinnedAgentId ?? ''),
    );

  const innerCommand = parseCommand(command.rest);
  const skillCommand = innerCommand?.sigil === '/' ? innerCommand : undefined;
  if (!skillCommand && !resemblesAgentId(command.name, agentRegistry)) return undefined;

  const agent = agentRegistry.find(command.name);
  if (!agent) throw createUnknownAgentError('The message is for', command.name, agentRegistry);
  if (skillCommand) return routeSkillCommand(turn, skillCommand, [agent], agent);
  const task = command.rest || turn.userMessage.content;
  return { reason: 'command', tasks: [{ agentId: agent.registration.id, task }] };
}

/** `origin` starts the message, and names the command or the setting that `id` came from. */
export function createUnknownAgentError(
  origin: string,
  id: string,
  agentRegistry: AgentRegistry,
): Error {
  const ids = agentRegistry.list().map(({ registration }) => registration.id);
  const message = `${origin} "${id}", and no such agent is registered.${suggestName(id, ids)}`;
  return new AssistantError('bad-command', message);
}

/** A misspelled id counts as a command, so that the error can suggest the correct id. */
function resemblesAgentId(name: string, agentRegistry: AgentRegistry): boolean {
  if (agentRegistry.find(name)) return true;
  const typedId = normalizeName(name).slice(0, maxComparedChars);
  const maxDistance = typedId.length / charsPerAllowedEdit;
  return agentRegistry
    .list()
    .some(({ registration }) => distance(typedId, normalizeName(registration.id)) <= maxDistance);
}

/** Selects an agent that has the skill: `preferredAgent`, the only one, or the user's choice. */
async function routeSkillCommand(
  turn: Turn,
  { name, rest: task }: ParsedCommand,
  agents: RegisteredAgent[],
  preferredAgent?: RegisteredAgent,
): Promise<Route> {
  const loaded = await Promise.all(
    agents.map(async (agent) => ({ agent, ...(await getSkillAgent(agent)?.loadSkills()) })),
  );
  const owners = loaded.flatMap(({ agent, skills }) => {
    const skill = skills?.find(name);
    const label = `${agent.registration.name} (@${agent.registration.id})`;
    return skill ? { agent, skillName: skill.name, label } : [];
  });

  let owner = owners.find(({ agent }) => agent === preferredAgent) ?? owners[0];
  if (!owner) {
    // The skill may be one that failed to load.
    for (const error of loaded.flatMap(({ problems = [] }) => problems))
      turn.emit({ type: 'problem', error });
    const names = loaded.flatMap(({ skills }) => skills?.list().map((skill) => skill.name) ?? []);
    const message = `There is no skill "${name}".${suggestName(name, names)}`;
    throw new AssistantError('bad-command', message, { subcode: 'unknown-skill' });
  }

  if (owners.length > 1 && owner.agent !== preferredAgent) {
    const selection = {
      kind: 'singleSelection',
      message: `Which agent should run ${owner.skillName}?`,
      metadata: owners.map(({ label }) => label),
    };
    const request = await createInterruptRequest(selection, { resumable: true });
    const selectedLabel = await turn.interrupts.enqueue(request, { agentId: '', key: 'route' });
    owner = owners.find(({ label }) => label === selectedLabel) ?? owner;
  }
  const agentId = owner.agent.registration.id;
  return { reason: 'command', tasks: [{ agentId, task, skill: owner.skillName }] };
}
