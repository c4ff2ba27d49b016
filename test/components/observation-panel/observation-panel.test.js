import { callsTool, routesTo, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import '../../../components/observation-panel/observation-panel.js';
import { createMapAgent } from '../../helpers/map-app.js';
import {
  queryAllDeep,
  expectAccessible,
  mountAssistant,
  mountContainer,
  getVisibleText,
  waitUntil,
} from '../../helpers/element-harness.js';

describe('the inspector', () => {
  const mountPanel = (properties) =>
    mountContainer().appendChild(
      Object.assign(document.createElement('arcgis-assistant-observation-panel'), properties),
    );

  it('shows the routing, requests, tool calls and token usage of an earlier turn', async () => {
    const usage = { type: 'usage', usage: { inputTokens: 1200, outputTokens: 30 } };
    const chat = await mountAssistant({
      id: 'inspected',
      runtimeEventsEnabled: true,
      agents: [createMapAgent().agent, createMapAgent({ id: 'other' }).agent],
      replies: [
        routesTo('maps'),
        [...callsTool('zoom_to', { place: 'Oslo' }), ...callsTool('fly_to', { to: 7 }), usage],
        [...says('There.'), usage],
      ],
    });
    await chat.element.submitMessage('Go to Oslo');
    const panel = mountPanel({ referenceElement: 'inspected' });
    await panel.componentOnReady();
    expect(getVisibleText(panel))
      .to.include('Model calls: 3 · Tool calls: 2')
      .and.include('Tokens: 2,400 in, 60 out')
      .and.include('Route maps The model chose.')
      .and.include('Skill maps The model chose.')
      .and.include('Tool fly_to Failed');

    for (const summary of queryAllDeep(panel, 'li summary')) summary.click();
    await waitUntil(() =>
      getVisibleText(panel).includes('Arguments { "place": "Oslo" } Result zoom_to ok'),
    );
    const texts = queryAllDeep(panel, 'pre').map(({ textContent }) => textContent);
    for (const request of chat.model.requests) expect(texts).to.include(JSON.stringify(request));
    await expectAccessible(panel);

    await chat.element.clearChatHistory();
    await waitUntil(() => getVisibleText(panel).includes('Send a message'));
  });

  it('attaches to an assistant that is connected later, and shows its turns', async () => {
    const panel = mountPanel({ referenceElement: '#late' });
    await waitUntil(() => getVisibleText(panel).includes('No assistant was found'));
    const chat = await mountAssistant({
      id: 'late',
      agents: [createMapAgent().agent],
      replies: [],
    });
    await chat.element.submitMessage('Hello');
    await waitUntil(() =>
      /Hello .* Failed .* Problem The scripted model/.test(getVisibleText(panel)),
    );
  });
});
