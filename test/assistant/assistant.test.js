import { Assistant, forkAt, onUndo } from 'assistant-shell';
import {
  callsTool,
  routesTo,
  says,
  scriptedModel,
  startMockEndpoint,
} from 'assistant-shell/testing';
import { expect, it, onTestFinished } from 'vitest';
import { createMapAgent, waitForEvent, waitForInterrupt } from '../helpers/map-app.js';

function createChat(replies, agentOptions) {
  const model = scriptedModel(replies);
  return {
    model,
    assistant: new Assistant({ model, agents: [createMapAgent(agentOptions).agent] }),
  };
}

it('routes, calls tools, requests approval for a deletion, and streams the reply over HTTP', async () => {
  const endpoint = await startMockEndpoint([
    routesTo('maps'),
    [...callsTool('list_layers'), ...callsTool('delete_layer', { layer: 'roads' })],
    says('The roads layer is gone from the map.'),
  ]);
  onTestFinished(endpoint.close);
  const { agent, executedTools } = createMapAgent();
  const otherAgent = createMapAgent({ id: 'other' }).agent;
  const assistant = new Assistant({
    baseUrl: endpoint.baseUrl,
    model: 'any',
    agents: [otherAgent, agent],
  });
  const streamedTexts = [];
  assistant.subscribe(
    ({ type }, { messages }) =>
      type === 'text-delta' && streamedTexts.push(messages.at(-1).content),
  );

  const pendingReply = assistant.send('Remove the roads');
  const interrupt = await waitForInterrupt(assistant);
  expect(interrupt.tool).toEqual({ name: 'delete_layer', args: { layer: 'roads' } });
  expect(executedTools).toEqual(['list_layers']);
  assistant.answer(true);

  expect(await pendingReply).toMatchObject({
    status: 'complete',
    content: 'The roads layer is gone from the map.',
  });
  expect(executedTools).toEqual(['list_layers', 'delete_layer roads']);
  expect(streamedTexts[0]).toBe('The roads layer ');
  expect(endpoint.refusals).toEqual([]);
});

it('keeps an edited turn as a branch, and undoes its changes on request', async () => {
  const view = [];
  const zoom_to = ({ place }, config) => {
    view.push(place);
    onUndo(() => view.pop(), config);
  };
  const { assistant, model } = createChat(
    [
      callsTool('zoom_to', { place: 'Oslo' }),
      says('Oslo.'),
      callsTool('zoom_to', { place: 'Rio' }),
      says('Rio.'),
    ],
    { execute: { zoom_to } },
  );
  expect((await assistant.send('To Oslo')).undo).toBe('available');
  const { id } = await assistant.edit(assistant.messages[0].id, 'To Rio', { undo: true });
  expect(view).toEqual(['Rio']);
  expect(JSON.stringify(model.requests[2])).not.toContain('Oslo');
  await Promise.all([assistant.undo(id), assistant.undo(id)]);
  expect(view).toEqual([]);

  expect(forkAt(assistant.conversation, 0)).toMatchObject({ index: 1, tails: { length: 2 } });
  assistant.showBranch(assistant.messages[0].id, 0);
  expect(assistant.messages).toMatchObject([
    { content: 'To Oslo' },
    { content: 'Oslo.', undo: 'done' },
  ]);
});

it('stores an attached geometry as a shared resource, and omits it from the prompt', async () => {
  const { assistant, model } = createChat([says('Got it.')]);
  const resource = { kind: 'polygon', description: 'Ward', payload: { rings: [[[123.456, 7]]] } };
  await assistant.send('Count here', {
    attachments: [
      { type: 'resource', name: 'ward.geojson', resource },
      { type: 'text', name: 'a.txt', text: 'Notes' },
    ],
  });
  expect(assistant.conversation.sharedResources).toEqual([{ id: 'polygon-1', ...resource }]);
  expect(model.requests[0].messages[0].content).toMatch(/polygon-1[^]*Notes[^]*Count here/);
  expect(JSON.stringify(model.requests)).not.toContain('123.456');
  assistant.splice(0, 2);
  expect(assistant.conversation.sharedResources).toEqual([]);
});

it('keeps an undo function that throws, and those before it, for the next Undo', async () => {
  const undoneSteps = [];
  let isOffline = true;
  const list_layers = (_input, config) => {
    onUndo(() => undoneSteps.push('first'), config);
    onUndo(() => {
      if (isOffline) throw new Error('offline');
      undoneSteps.push('second');
    }, config);
    onUndo(() => undoneSteps.push('third'), config);
  };
  const { assistant } = createChat([callsTool('list_layers'), says('Done.')], {
    execute: { list_layers },
  });
  const { id } = await assistant.send('Go');

  const problem = waitForEvent(assistant, 'problem');
  await assistant.undo(id);
  expect(await problem).toMatchObject({ replyId: id, error: { message: 'offline' } });
  expect(undoneSteps).toEqual(['third']);

  isOffline = false;
  await assistant.undo(id);
  expect(undoneSteps).toEqual(['third', 'second', 'first']);
  expect(assistant.messages.at(-1).undo).toBe('done');
});

it.each([
  ['retry', []],
  ['regenerate', ['unknown-id']],
  ['edit', ['unknown-id', 'Hello']],
])('rejects %s when there is no such message', async (method, args) => {
  await expect(createChat([]).assistant[method](...args)).rejects.toMatchObject({
    code: 'bad-command',
  });
});

it.each([undefined, {}, { id: 'a' }])('rejects %j as an agent', (agent) => {
  expect(() => new Assistant().register(agent)).toThrow(
    expect.objectContaining({ code: 'bad-settings' }),
  );
});
