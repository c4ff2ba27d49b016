import { loadAgentSkills, type RegisteredAgent } from './agent-registry.js';

async function preloadSkills(agent: RegisteredAgent): Promise<void> {
  const skills = await loadAgentSkills(agent);
  if (skills && skills.size > 1) await import('../agents/skill-switching.js');
}

/** Loads the features that a first turn with `agents` needs. The turn itself reports any failure. */
export async function preloadTurn(agents: RegisteredAgent[]): Promise<void> {
  await Promise.allSettled([
    import('./run-turn.js'),
    import('../agents/skill-run.js'),
    import('../models/openai-compatible/endpoint-model.js'),
    import('../tools/json-schema.js'),
    agents.length > 1 && import('./routing/select-agents.js'),
    ...agents.map(preloadSkills),
  ]);
}
