import { Assistant, createMemoryMap, mapAgentOptions, SkillAgent } from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { town } from '../../helpers/town.js';

describe('the provided agents', () => {
  it.each([
    ['Take me to the Far Inn', 'find-place', 'goToAddress', { address: 'Far Inn' }],
    ['Zoom out', 'zoom', 'goToZoom', { by: -1 }],
    ['How many cafes are there?', 'find-features', 'queryFeatures', { layerId: 'places' }],
    [
      'What is the average number of seats?',
      'statistics',
      'getStatistics',
      { layerId: 'places', statisticType: 'avg', fieldName: 'seats' },
    ],
    [
      'List the top 3 places by seats',
      'top-features',
      'getTopFeatures',
      { layerId: 'places', orderByFields: ['seats'] },
    ],
    [
      'Show only the inns',
      'filter',
      'setFeatureFilter',
      { layerId: 'places', where: "kind = 'inn'" },
    ],
    ['Clear the filter', 'clear', 'clearFilters', {}],
    ['Which layers does the map have?', 'list-layers', 'listLayers', {}],
  ])(
    '"%s" selects %s with no routing call on a small model, and forces only a read-only tool',
    async (request, skill, tool, args) => {
      const model = scriptedModel([callsTool(tool, args), says('Done.')]);
      const agents = Object.values(mapAgentOptions).map((options) => new SkillAgent(options));
      const assistant = new Assistant({
        model,
        smallModel: true,
        agents,
        referenceElement: await createMemoryMap(town),
      });
      const { runs } = await assistant.send(request);
      expect(runs[0]).toMatchObject({ skill: { name: skill, reason: 'trigger' } });
      expect(runs[0].steps[0].calls[0].status).toBe('done');
      const isReadOnly = !['find-place', 'zoom', 'filter', 'clear'].includes(skill);
      expect(Boolean(model.requests[0].toolChoice)).toBe(isReadOnly);
    },
  );
});
