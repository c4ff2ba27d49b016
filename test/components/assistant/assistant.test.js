import { AssistantError } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import {
  getFocusedElement,
  createStreamedReply,
  mountAssistant,
  mountContainer,
  waitUntil,
} from '../../helpers/element-harness.js';

describe('<arcgis-assistant>', () => {
  it('streams an answer, shows the current step, and emits each event once', async () => {
    const reply = createStreamedReply();
    const toolResult = Promise.withResolvers();
    const { agent } = createMapAgent({ execute: { zoom_to: () => toolResult.promise } });
    const replies = [callsTool('zoom_to', { place: 'Oslo' }), reply];
    const chat = await mountAssistant({ replies, agents: [agent], entryMessage: 'Welcome' });
    expect(chat.getText()).to.include('Welcome');

    await chat.sendMessage('Go to Oslo');
    await chat.waitForText('Running zoom_to…');
    expect(chat.element.awaitingResponseStep).to.equal('Running zoom_to…');
    toolResult.resolve('there');
    reply.write('Here is **Oslo**');
    await chat.waitForText('Here is Oslo');
    expect(chat.element.awaitingResponse).to.be.true;
    reply.end();
    await chat.waitUntilIdle();

    expect(chat.getText()).to.include('Maps · maps · zoom_to').and.not.include('Welcome');
    expect(chat.getEventDetails('arcgisReady')).to.have.length(1);
    expect(chat.getEventDetails('arcgisSubmit')).to.deep.equal(['Go to Oslo']);
    expect(chat.getEventDetails('arcgisResponse')).to.deep.equal([chat.element.messages.at(-1)]);
    expect(chat.getInput().value).to.equal('');
  });

  it('keeps the text of a stopped answer, and marks it', async () => {
    const reply = createStreamedReply();
    const chat = await mountAssistant({ replies: [reply] });
    await chat.sendMessage('Hi');
    reply.write('The route');
    await chat.waitForText('The route');
    await chat.clickButton('Stop');
    await chat.waitForText('The route Stopped Retry');
    expect(chat.getEventDetails('arcgisCancel')).to.have.length(1);
    expect(chat.getEventDetails('arcgisResponse')).to.be.empty;
  });

  it('marks an answer that was cut short, and retries it', async () => {
    async function* streamTruncatedReply() {
      yield* says('The route');
      throw new AssistantError('cut-short', 'The stream ended.');
    }
    const chat = await mountAssistant({ replies: [streamTruncatedReply, says('Go north.')] });
    await chat.sendMessage('Hi');
    await chat.waitForText('The route Cut short The answer ended before it was complete.');
    expect(chat.getEventDetails('arcgisError')[0].code).to.equal('cut-short');
    expect(chat.getEventDetails('arcgisResponse')[0].error).to.equal('The stream ended.');
    await chat.clickButton('Retry');
    await chat.waitForText('Go north.');
    expect(chat.getText()).not.to.include('Cut short');
    expect(getFocusedElement()).to.equal(chat.getInput());
  });

  it('shows the retry delay of a rate limit', async () => {
    const fetch = async () => new Response('{}', { status: 429, headers: { 'retry-after': '30' } });
    const chat = await mountAssistant({ model: 'any', baseUrl: '/v1', fetch });
    await chat.sendMessage('Hi');
    await chat.waitForText('Trying again in 30 s');
    await chat.clickButton('Stop');
    expect(chat.getText()).not.to.include('Trying again');
  });

  it('rejects conflicting routing properties, and keeps the text in the input', async () => {
    const chat = await mountAssistant();
    chat.element.setAttribute('allowed-agent-ids', 'a, b');
    chat.element.setAttribute('always-use-agent-id', 'c');
    await chat.sendMessage('Hi');
    await chat.waitForErrorDetail('allowedAgentIds and alwaysUseAgentId');
    expect(chat.element.allowedAgentIds).to.deep.equal(['a', 'b']);
    expect(chat.getEventDetails('arcgisError')).to.have.length(1);
    expect(chat.getInput().value).to.equal('Hi');
    expect(chat.element.messages.length).to.equal(0);
  });

  it('sends nothing when the app cancels arcgisSubmit', async () => {
    const chat = await mountAssistant();
    chat.element.addEventListener('arcgisSubmit', (event) => event.preventDefault());
    await chat.sendMessage('Hi');
    expect([chat.getInput().value, chat.element.messages.length]).to.deep.equal(['Hi', 0]);
  });

  it('makes only arcgisSubmit and arcgisPromptSelect cancelable', async () => {
    const chat = await mountAssistant({ replies: [says('OK')], suggestedPrompts: ['Parks?'] });
    const cancelableByType = {};
    for (const name of ['PromptSelect', 'Submit', 'SlottableRequest', 'Response'])
      chat.element.addEventListener(`arcgis${name}`, ({ type, cancelable }) => {
        cancelableByType[type] = cancelable;
      });
    await chat.clickButton('Parks?');
    await chat.waitUntilIdle();
    expect(cancelableByType).to.deep.equal({
      arcgisPromptSelect: true,
      arcgisSubmit: true,
      arcgisSlottableRequest: false,
      arcgisResponse: false,
    });
  });

  it('does not read apiKey from an attribute', async () => {
    const chat = await mountAssistant();
    for (const name of ['api-key', 'apikey']) chat.element.setAttribute(name, 'secret');
    expect(chat.assistant.settings.apiKey).to.be.undefined;
    chat.element.apiKey = 'from-script';
    await chat.element.updateComplete;
    expect(chat.assistant.settings.apiKey).to.equal('from-script');
    expect(chat.element.outerHTML).not.to.include('from-script');
  });

  it('sends a suggested prompt, and shows the prompts again for a new array', async () => {
    const chat = await mountAssistant({ replies: [says('OK')], suggestedPrompts: ['Parks?'] });
    await chat.clickButton('Parks?');
    await chat.waitUntilIdle();
    expect(chat.getEventDetails('arcgisPromptSelect')).to.deep.equal([{ prompt: 'Parks?' }]);
    expect(chat.element.messages.at(0).content).to.equal('Parks?');
    expect(chat.getButtons('Parks?')).to.be.empty;
    chat.element.suggestedPrompts = ['Parks?'];
    await waitUntil(() => chat.getButtons('Parks?').length);
  });

  it('shows a storage error and still answers', async () => {
    const storage = {
      read: async () => ({}),
      write: () => Promise.reject(new Error('quota exceeded')),
    };
    const chat = await mountAssistant({ replies: [says('Still here.')], storage });
    await chat.sendMessage('Hi');
    await chat.waitForErrorDetail('not being saved: quota exceeded');
    await chat.waitForText('Still here.');
    expect(chat.getEventDetails('arcgisError')[0].code).to.equal('storage-failed');
  });

  it('starts a new conversation, and reopens the previous one from the list', async () => {
    const chat = await mountAssistant({
      replies: [says('Two parks.')],
      persist: `${Math.random()}`,
    });
    await chat.sendMessage('Parks?');
    await chat.waitUntilIdle();
    await chat.clickButton('New conversation');
    await chat.waitForText('How can I help?');
    await chat.clickButton('Conversations');
    await chat.clickButton(/^Parks\?/);
    await chat.waitForText('Two parks.');
    await waitUntil(() => getFocusedElement() === chat.getInput());
  });

  it('resolves the id of a map element that is added later', async () => {
    const chat = await mountAssistant({ replies: [says('OK')], referenceElement: '#late' });
    const map = Object.assign(mountContainer(), { id: 'late' });
    await chat.element.submitMessage('Hi');
    expect(chat.assistant.settings.referenceElement).to.equal(map);
  });

  it('applies properties that were set before the upgrade', async () => {
    const inert = document.implementation.createHTMLDocument();
    const element = inert.createElement('arcgis-assistant');
    const { agent } = createMapAgent();
    element.append(Object.assign(inert.createElement('arcgis-assistant-agent'), { agent }));
    element.model = { name: 'early', stream: () => says('OK') };
    element.messages = [{ id: 'hello', role: 'assistant', content: 'Hello' }];
    mountContainer().append(element);
    await element.submitMessage('Hi');
    expect(element.messages.map(({ content }) => content)).to.deep.equal(['Hello', 'Hi', 'OK']);
    expect(element.messages.at(-1).runs[0].agentId).to.equal('maps');
  });

  it('keeps its state when a framework re-renders or moves it during streaming', async () => {
    const reply = createStreamedReply();
    const chat = await mountAssistant({ replies: [reply], agents: [createMapAgent().agent] });
    const { element } = chat;
    const assignProperties = () => {
      Object.assign(element, { headers: { a: 'b' }, allowedAgentIds: ['maps'] });
      Object.assign(element, { suggestedPrompts: ['Parks?'], labels: {} });
      Object.assign(element.firstElementChild, { agent: createMapAgent().agent, context: () => 1 });
    };
    assignProperties();
    await chat.sendMessage('Hi');
    reply.write('One ');
    await chat.waitForText('One');
    await chat.typeText('a draft');
    assignProperties();
    await element.updateComplete;
    expect(getFocusedElement()).to.equal(chat.getInput());
    expect(chat.getButtons('Parks?')).to.be.empty;

    mountContainer().append(element);
    expect(chat.assistant.agents).to.have.length(1);
    reply.write('two');
    reply.end();
    await chat.waitForText('One two');
    await chat.waitUntilIdle();
    expect(chat.getInput().value).to.equal('a draft');
    expect(element.messages.at(-1).status).to.equal('complete');
    expect(chat.getEventDetails('arcgisReady')).to.have.length(1);
    chat.model.assertScriptFinished();
  });
});
