import { FunctionTool, sendUXSuggestion, SkillAgent } from 'assistant-shell';

const addStop = new FunctionTool({
  name: 'add_stop',
  description: 'Adds a place to the trip.',
  inputSchema: { type: 'object', properties: { place: { type: 'string' } }, required: ['place'] },
  async execute({ place }, config) {
    config.configurable.context.addStop(place);
    await sendUXSuggestion({ type: 'stop', data: { place } }, config);
    return `Added ${place}.`;
  },
});

/** The React and Vue examples share this agent. Its tool updates their state through `context`. */
export const stopsAgent = new SkillAgent({
  name: 'Trip',
  description: 'Adds stops to a trip.',
  tools: [addStop],
  skillLoaders: [
    async () => `---
name: stops
description: Adds stops to the trip.
allowed-tools: add_stop
---
Add each place that the user names, then confirm in one sentence.`,
  ],
});
