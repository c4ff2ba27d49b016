import booleanPointInPolygon from '@turf/boolean-point-in-polygon';
import { FunctionTool, type AgentToolResponse } from 'assistant-shell';
import type { City } from '../../city/city.js';
import { requirePlace } from '../../city/resolve-place.js';
import {
  drawFeatures,
  listPlaces,
  createMarker,
  createSharedArtifact,
} from '../../city/display.js';
import type { TravelMode } from '../../city/street-network.js';
import { getMinutesTo } from './service-area.js';
import {
  minutesField,
  modeField,
  searchMarginMinutes,
  computeTravelAreas,
} from './travel-areas.js';

interface Input {
  kind: string;
  place: string;
  minutes: number;
  mode: TravelMode;
}

/** `other` lets a model that must choose say that none fits. */
const kinds = (
  'school,kindergarten,university,library,hospital,clinic,dentist,pharmacy,veterinary,restaurant,' +
  'cafe,bar,pub,fast food,ice cream,bank,atm,bureau de change,post office,police,fuel,parking,' +
  'bicycle rental,taxi,theatre,cinema,museum,hotel,hostel,park,square,place of worship,embassy,other'
).split(',');

/** Limits the names in the tool result, for latency. The list block shows all of them. */
const maxNamedCount = 6;
/** With fewer results than this, the same number of near misses is shown too. */
const nearMissCount = 3;

export const createPlacesWithinTool = (city: City) =>
  new FunctionTool<Input, AgentToolResponse>({
    name: 'find_places_within',
    description: 'Finds places of one kind near a named place.',
    inputSchema: {
      type: 'object',
      properties: {
        kind: { type: 'string', enum: kinds },
        place: { type: 'string', description: 'Where to start' },
        minutes: { ...minutesField, default: 10 },
        mode: modeField,
      },
      required: ['kind', 'place', 'minutes', 'mode'],
    },
    responseFormat: 'content-and-artifact',
    async execute({ kind, place, minutes, mode }, config) {
      if (kind === 'other')
        throw new Error('That kind of place cannot be searched. Tell the user so.');
      const start = await requirePlace(city, place, config);
      const { reached, areas, caveat } = computeTravelAreas(city, start, mode, [minutes]);

      const candidates = city.gazetteer
        .findByKind(kind)
        .map((match) => ({ match, time: getMinutesTo(reached, match.position) }))
        .sort((a, b) => a.time - b.time)
        .flatMap(({ match, time }) => {
          // The drawn area decides, so that another agent's count inside it is the same.
          const inside = areas.some((area) => booleanPointInPolygon(match.position, area));
          if (!inside && time > minutes + searchMarginMinutes) return [];
          const detail = `${inside ? Math.min(minutes, Math.ceil(time)) : Math.ceil(time)} min`;
          return { ...match, name: city.gazetteer.getLabel(match), inside, detail };
        });
      const found = candidates.filter(({ inside }) => inside);
      const nearMisses =
        found.length < nearMissCount
          ? candidates.filter(({ inside }) => !inside).slice(0, nearMissCount)
          : [];

      const markers = [
        ...nearMisses.map((match) => createMarker(match, 'muted')),
        ...found.map((match) => createMarker(match, 'result')),
      ];
      await drawFeatures('travel', [...areas, ...markers, createMarker(start)], config, {
        fillOpacity: 0.14,
      });
      const trip = `a ${minutes}-minute ${mode} of ${start.name}`;
      if (found.length) await listPlaces(`Within ${trip}`, found, config);
      if (nearMisses.length) await listPlaces('Just beyond', nearMisses, config);

      const names = found.slice(0, maxNamedCount).map(({ name }) => name);
      const nearestSuffix = found.length > maxNamedCount ? `. The nearest ${maxNamedCount}` : '';
      const summary = found.length
        ? `Found ${found.length} (${kind}) within ${trip}${nearestSuffix}: ${names.join('; ')}.`
        : `There is no ${kind} within ${trip}.`;
      return [summary + caveat, { value: found, ...(await createSharedArtifact(start, areas)) }];
    },
  });
