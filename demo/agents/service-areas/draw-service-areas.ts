import { FunctionTool, sendUXSuggestion, type AgentToolResponse } from 'assistant-shell';
import type { City } from '../../city/city.js';
import { requirePlace } from '../../city/resolve-place.js';
import { drawFeatures, createMarker, createSharedArtifact } from '../../city/display.js';
import type { TravelMode } from '../../city/street-network.js';
import { getSquareKilometers } from './service-area.js';
import { minutesField, modeField, computeTravelAreas } from './travel-areas.js';

interface Input {
  place: string;
  minutes: number[];
  mode: TravelMode;
}

export const createServiceAreasTool = (city: City) =>
  new FunctionTool<Input, AgentToolResponse>({
    name: 'draw_service_areas',
    description: 'Draws the areas that can be reached from a place.',
    inputSchema: {
      type: 'object',
      properties: {
        place: { type: 'string' },
        minutes: {
          type: 'array',
          items: minutesField,
          minItems: 1,
          maxItems: 5,
          description: 'Only the times asked for, such as [7] or [8, 12]',
        },
        mode: modeField,
      },
      required: ['place', 'minutes', 'mode'],
    },
    responseFormat: 'content-and-artifact',
    async execute({ place, minutes, mode }, config) {
      const start = await requirePlace(city, place, config);
      const { areas, caveat } = computeTravelAreas(city, start, mode, minutes);
      await drawFeatures('travel', [...areas.toReversed(), createMarker(start)], config, {
        fillOpacity: 0.12,
      });

      const points = areas.map((area) => ({
        label: `${area.minutes} min`,
        value: +getSquareKilometers(area.geometry).toFixed(2),
      }));
      const title = `Area within a ${mode} of ${start.name}`;
      await sendUXSuggestion({ type: 'chart', data: { title, points, unit: 'km²' } }, config);

      const sizes = points.map(({ label, value }) => `${label} covers ${value} km²`).join(', ');
      return [
        `Drew the ${mode} areas around ${start.name}: ${sizes}.${caveat}`,
        { value: points, ...(await createSharedArtifact(start, areas)) },
      ];
    },
  });
