import { SkillAgent, type SkillRegistry } from 'assistant-shell';
import type { City } from '../../city/city.js';
import { createServiceAreasTool } from './draw-service-areas.js';
import { createPlacesWithinTool } from './find-places-within.js';

export const createNetworkAgent = (city: City, registry: SkillRegistry) =>
  new SkillAgent({
    id: 'network-analysis',
    name: 'Network analysis',
    description: 'What is within some minutes of a place, walking or driving; service areas.',
    systemPrompt: 'You measure travel times on a map of Montevideo.',
    registry,
    tools: [createPlacesWithinTool(city), createServiceAreasTool(city)],
  });
