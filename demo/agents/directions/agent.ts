import {
  FunctionTool,
  sendUXSuggestion,
  SkillAgent,
  type AgentToolResponse,
  type SkillRegistry,
} from 'assistant-shell';
import type { LineString } from 'geojson';
import type { City } from '../../city/city.js';
import { formatMeters } from '../../city/measure.js';
import { formatNotFound, resolvePlace } from '../../city/resolve-place.js';
import { drawFeatures, createMarker, createSharedArtifact } from '../../city/display.js';
import type { TravelMode } from '../../city/street-network.js';
import { buildSteps, type Step } from './steps.js';

/** The data of a `directions` block. */
export type Directions = { from: string; to: string; mode: TravelMode; steps: Step[] };

const createDirectionsTool = (city: City) =>
  new FunctionTool<{ from: string; to: string; mode: TravelMode }, AgentToolResponse>({
    name: 'get_directions',
    description: 'Shows the route between two places.',
    inputSchema: {
      type: 'object',
      properties: {
        from: { type: 'string' },
        to: { type: 'string' },
        mode: { type: 'string', enum: ['walk', 'drive'], default: 'walk' },
      },
      required: ['from', 'to', 'mode'],
    },
    responseFormat: 'content-and-artifact',
    // The list of steps is the answer, so no model needs to repeat it.
    resultMode: 'terminal',
    async execute({ from, to, mode }, config) {
      const start = await resolvePlace(city, from, config);
      if (!start) return [formatNotFound(from), {}];
      const end = await resolvePlace(city, to, config);
      if (!end) return [formatNotFound(to), {}];

      const trip = `${mode} from ${start.name} to ${end.name}`;
      const legs = city.network.findRoute(start.position, end.position, mode);
      if (!legs) return [`The streets of this map offer no way to ${trip}.`, {}];
      if (!legs[0]) return [`${start.name} and ${end.name} are at the same spot.`, {}];

      const coordinates = [legs[0].from, ...legs.map((leg) => leg.to)];
      const geometry: LineString = { type: 'LineString', coordinates };
      const line = { type: 'Feature', geometry, properties: { color: '#2f6fed' } } as const;
      await drawFeatures(
        'route',
        [line, createMarker(start, 'result'), createMarker(end)],
        config,
        { width: 5 },
      );

      const data: Directions = { from: start.name, to: end.name, mode, steps: buildSteps(legs) };
      await sendUXSuggestion({ type: 'directions', data }, config);

      const sumLegs = (key: 'meters' | 'minutes') => legs.reduce((sum, leg) => sum + leg[key], 0);
      return [
        `The ${trip} is ${formatMeters(sumLegs('meters'))} and takes about ${Math.ceil(sumLegs('minutes'))} min.`,
        {
          value: data,
          ...(await createSharedArtifact(end, [{ geometry, description: `The ${trip}` }])),
        },
      ];
    },
  });

export const createDirectionsAgent = (city: City, registry: SkillRegistry) =>
  new SkillAgent({
    id: 'directions',
    name: 'Directions',
    description: 'The route from one place to another.',
    systemPrompt: 'You give directions in Montevideo.',
    registry,
    tools: [createDirectionsTool(city)],
  });
