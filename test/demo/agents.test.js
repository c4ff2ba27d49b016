import { Assistant } from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import demoOptions from '../../demo/agents.ts';
import { examples, suggestedPrompts } from '../../demo/page/prompts.ts';
import { waitForInterrupt } from '../helpers/map-app.js';

async function createDemo(...replies) {
  const model = scriptedModel(replies);
  return { model, assistant: new Assistant({ ...(await demoOptions()), model, smallModel: true }) };
}
const getFirstResult = (reply) => reply.runs[0].steps[0].calls[0].result;

it.each([...suggestedPrompts, ...examples.map(({ prompt }) => prompt)])(
  '"%s" reaches its skill with no model call, and forces no tool that changes anything',
  async (prompt) => {
    const { assistant, model } = await createDemo(says('OK'));
    const reply = await assistant.send(prompt);
    expect([reply.route.reason, reply.runs[0].skill.reason]).toEqual(['trigger', 'trigger']);
    expect(model.requests[0].toolChoice).toBeUndefined();
  },
);

it('shares a found place as a point, which another agent takes by its id', async () => {
  const { assistant, model } = await createDemo(
    callsTool('find_place', { name: 'hospital macile' }),
  );
  expect((await assistant.send('Where is hospital macile?')).content).toContain('Hospital Maciel');
  const { sharedResources, sharedState } = assistant.conversation;
  const location = { x: -56.21187, y: -34.90836 };
  expect(sharedResources).toMatchObject([{ kind: 'point', payload: location }]);
  expect(sharedState.lastResolvedLocation.value).toEqual({ location });

  const args = { kind: 'school', place: sharedResources[0].id, minutes: 15, mode: 'walk' };
  model.add(callsTool('find_places_within', args), says('OK'));
  expect(getFirstResult(await assistant.send('Schools nearby?'))).toContain('Liceo 27');
});

it('reports an unknown place, and changes nothing', async () => {
  const { assistant } = await createDemo(callsTool('find_place', { name: 'Eiffel Tower' }));
  const reply = await assistant.send('Where is the Eiffel Tower?');
  expect(reply.content).toContain('No place called "Eiffel Tower"');
  expect([reply.undo, assistant.conversation.sharedResources]).toEqual([undefined, []]);
});

it('asks which place is meant when a name fits several', async () => {
  const { assistant } = await createDemo(callsTool('find_place', { name: 'hospital' }));
  const sent = assistant.send('Where is the hospital?');
  const { options } = await waitForInterrupt(assistant);
  assistant.answer(options.find((option) => option.includes('Británico')));
  expect((await sent).content).toContain('Hospital Británico');
});

it('reports an area that extends past the data', async () => {
  const args = { place: 'Teatro Solís', minutes: [20], mode: 'drive' };
  const { assistant } = await createDemo(callsTool('draw_service_areas', args), says('OK'));
  expect(getFirstResult(await assistant.send('Service area'))).toContain('The data ends');
});

it('files no report that the user discards', async () => {
  const draft = {
    description: 'Dark',
    place: 'Plaza Zabala',
    category: 'lighting',
    priority: 'low',
  };
  const { assistant } = await createDemo(callsTool('file_report', draft), says('OK'));
  const sent = assistant.send('Report a light');
  await waitForInterrupt(assistant);
  assistant.answer(false);
  const reply = await sent;
  expect([reply.runs[0].steps[0].calls[0].status, reply.undo]).toEqual(['declined', undefined]);
});

it('counts inside a drawn area when the model gives its minutes as metres', async () => {
  const place = 'Plaza Independencia';
  const area = callsTool('draw_service_areas', { place, minutes: [5, 10], mode: 'walk' });
  const { assistant, model } = await createDemo(area, says('OK'));
  await assistant.send('Service area');
  const count = async (request, args) => {
    model.add(callsTool('queryFeatures', { layerId: 'Amenities', ...args }), says('OK'));
    return getFirstResult(await assistant.send(request));
  };
  const inside = await count('How many are in it?', { within: 'polygon-1' });
  expect(inside).toContain('in 5-minute walk');
  expect(await count('How many are inside the 5-minute area?', { within: place, meters: 5 })).toBe(
    inside,
  );
  const elsewhere = { within: 'Palacio Legislativo', meters: 5 };
  expect(await count('How many are inside the 5-minute area?', elsewhere)).toContain('polygon-1');
  expect(await count('How many are in the 5-minute area of the palace?', elsewhere)).toContain(
    'in minutes',
  );
  expect(await count('How many in 5 m?', { within: place, meters: 5 })).toContain('within 5 m');
  expect(await count('How many in five metres?', { within: place, meters: 5 })).toContain(
    'within 5 m',
  );
});
