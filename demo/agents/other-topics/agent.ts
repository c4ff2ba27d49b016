import { SkillAgent, type SkillRegistry } from 'assistant-shell';

/** A small model routes every request to some agent, so off-topic requests need one of their own. */
export const createOtherTopicsAgent = (registry: SkillRegistry) =>
  new SkillAgent({
    id: 'other-topics',
    name: 'Other topics',
    description: 'Declines what has nothing to do with the map.',
    systemPrompt: 'You are the assistant of a map of Montevideo, and know nothing else.',
    registry,
  });
