import {
  FunctionTool,
  SkillAgent,
  type AgentToolResponse,
  type SkillRegistry,
} from 'assistant-shell';
import type { City } from '../../city/city.js';
import { formatNotFound, resolvePlace } from '../../city/resolve-place.js';
import { drawFeatures, createMarker, createSharedArtifact } from '../../city/display.js';

const createFindPlaceTool = (city: City) =>
  new FunctionTool<{ name: string }, AgentToolResponse>({
    name: 'find_place',
    description: 'Shows a place on the map.',
    inputSchema: {
      type: 'object',
      properties: {
        name: { type: 'string', description: 'A place, a street, or "street and street"' },
      },
      required: ['name'],
    },
    responseFormat: 'content-and-artifact',
    // Terminal, because a small model that rephrases the result adds invented facts.
    resultMode: 'terminal',
    async execute({ name }, config) {
      const place = await resolvePlace(city, name, config);
      if (!place) return [formatNotFound(name), {}];

      await drawFeatures('place', [createMarker(place)], config);
      const where = /^(street|corner)$/.test(place.kind)
        ? ''
        : `, by ${city.gazetteer.findNearestStreet(place.position)}`;
      return [
        `${place.name} (${place.kind}${where}) is marked on the map.`,
        { value: place, ...(await createSharedArtifact(place)) },
      ];
    },
  });

export const createPlacesAgent = (city: City, registry: SkillRegistry) =>
  new SkillAgent({
    id: 'places',
    name: 'Place finder',
    description: 'Finds one place or street by name; zooms the map.',
    systemPrompt: 'You find places on a map of Montevideo.',
    registry,
    tools: [createFindPlaceTool(city)],
  });
