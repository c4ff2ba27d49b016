import type { AgentLike, AgentRegistration } from '../agents/agent.js';
import type { SkillAgentCore } from '../agents/skill-agent.js';
import type { SkillRegistry } from '../skills/registry.js';
import type { AgentSummary } from '../tools/run-config.js';
import { AssistantError } from '../utils/errors.js';
import { normalizeName } from '../utils/words.js';

/** The options of `Assistant.register`. */
export interface MemberOptions {
  /** A value, or a function that is called for each run. Tools read it from `configurable.context`. */
  context?: unknown;
  /** Overrides the assistant's `referenceElement` for this agent. */
  referenceElement?: unknown;
}

export interface RegisteredAgent {
  registration: AgentRegistration;
  /** Read on each run, so the caller of `register` may mutate it. */
  options: MemberOptions;
}

/** Tests for a method instead of the class, because the agent may come from another bundle. */
export function getSkillAgent({
  registration: { agent },
}: RegisteredAgent): SkillAgentCore | undefined {
  return agent && 'loadSkills' in agent ? (agent as SkillAgentCore) : undefined;
}

/** Resolves to `undefined` unless `agent` is a `SkillAgent`. */
export async function loadAgentSkills(agent: RegisteredAgent): Promise<SkillRegistry | undefined> {
  const loaded = await getSkillAgent(agent)?.loadSkills();
  return loaded?.skills;
}

/** Validates `agent`, and adds the `name` and `description` that a plain object may omit. */
function toRegistration(agent: AgentLike): AgentRegistration {
  const registration = agent && 'registration' in agent ? agent.registration : agent;
  const hasId = typeof registration?.id === 'string' && registration.id !== '';
  if (!hasId || typeof registration.createGraph !== 'function') {
    throw new AssistantError(
      'bad-settings',
      `This is not an agent: it has no ${hasId ? 'createGraph' : 'id'}. Pass a SkillAgent, its registration, or an object with id, name, description and createGraph.`,
    );
  }
  const { id, name = id, description = '' } = registration;
  if (name === registration.name && description === registration.description) return registration;
  return { ...registration, id, name, description, createGraph: () => registration.createGraph() };
}

/** The registered agents. If two have the same id, the later one is used until it is removed. */
export class AgentRegistry {
  readonly #agents = new Set<RegisteredAgent>();

  /** Returns a function that removes the agent. */
  add(agent: AgentLike, options: MemberOptions): () => void {
    const registered = { registration: toRegistration(agent), options };
    this.#agents.add(registered);
    return () => this.#agents.delete(registered);
  }

  list(): RegisteredAgent[] {
    const agentsById = new Map([...this.#agents].map((agent) => [agent.registration.id, agent]));
    return [...agentsById.values()];
  }

  listSummaries(): AgentSummary[] {
    return this.list().map(({ registration: { id, name, description } }) => ({
      id,
      name,
      description,
    }));
  }

  /** Prefers an exact match of `id`, and otherwise ignores case and punctuation. */
  find(id: string): RegisteredAgent | undefined {
    const agents = this.list();
    const normalizedId = normalizeName(id);
    return (
      agents.find(({ registration }) => registration.id === id) ??
      agents.find(({ registration }) => normalizeName(registration.id) === normalizedId)
    );
  }
}
