import { FunctionTool, SkillAgent } from 'assistant-shell';
import { callsTool, routesTo, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { mountAssistant } from '../../helpers/element-harness.js';
import { createMapAgent, createSkillLoader } from '../../helpers/map-app.js';

describe('<arcgis-assistant-agent>', () => {
  it('updates its registration when it is added, changed, moved or removed', async () => {
    const [first, second] = [await mountAssistant(), await mountAssistant()];
    const getAgentIds = () =>
      [first, second].map(({ assistant }) => assistant.agents.map(({ id }) => id));
    const agentElement = first.element.appendChild(
      document.createElement('arcgis-assistant-agent'),
    );
    agentElement.agent = createMapAgent().agent.registration;
    await agentElement.componentOnReady();
    expect(getAgentIds()).to.deep.equal([['maps'], []]);
    agentElement.agent = createMapAgent({ id: 'other' }).agent;
    await agentElement.componentOnReady();
    second.element.append(agentElement);
    expect(getAgentIds()).to.deep.equal([[], ['other']]);
    agentElement.remove();
    expect(getAgentIds()).to.deep.equal([[], []]);
  });

  it('resolves its current context for each run', async () => {
    const receivedContexts = [];
    const execute = (_input, config) => receivedContexts.push(config.configurable.context);
    const tools = [new FunctionTool({ name: 'look', description: 'Looks.', execute })];
    const agent = new SkillAgent({
      name: 'A',
      skillLoaders: [createSkillLoader('a', 'look')],
      tools,
    });
    const turn = [callsTool('look'), says('OK')];
    const chat = await mountAssistant({ replies: [...turn, ...turn], agents: [agent] });
    for (const context of ['plain', async () => 'later']) {
      chat.element.firstElementChild.context = context;
      await chat.element.submitMessage('Look');
    }
    expect(receivedContexts).to.deep.equal(['plain', 'later']);
  });

  it('declares a skill agent with attributes', async () => {
    const chat = await mountAssistant({
      replies: [routesTo('parks'), says('OK')],
      agents: [createMapAgent().agent],
    });
    const skillUrl = '/test/components/agent/find-parks.md';
    chat.element.insertAdjacentHTML(
      'beforeend',
      `<arcgis-assistant-agent agent-id="parks" name="Parks" description="Knows parks." skills="${skillUrl}"></arcgis-assistant-agent>`,
    );
    await chat.element.submitMessage('Any parks?');
    expect(JSON.stringify(chat.model.requests[0])).to.include('Knows parks.');
    expect(JSON.stringify(chat.model.requests[1])).to.include('Guidance for find-parks.');
  });

  it('emits arcgisError for an invalid agent', async () => {
    const chat = await mountAssistant({ agents: [{ name: 'nothing' }] });
    expect(chat.getEventDetails('arcgisError').map(({ code }) => code)).to.deep.equal([
      'bad-settings',
    ]);
  });
});
