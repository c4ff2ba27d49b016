import { sendUXSuggestion } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import {
  getFocusedElement,
  createStreamedReply,
  mountAssistant,
  waitForFrame,
  waitUntil,
} from '../../helpers/element-harness.js';

function createAgentWithBlock(block) {
  return createMapAgent({
    execute: { list_layers: (_input, config) => sendUXSuggestion(block, config) },
  }).agent;
}

const createSlottedElement = (tag, slot, textContent = '') =>
  Object.assign(document.createElement(tag), { slot, textContent });

function fillSlots(assistant) {
  assistant.addEventListener('arcgisSlottableRequest', ({ detail: { slotName, data } }) => {
    let card = assistant.querySelector(`[slot="${slotName}"]`);
    if (!data) return card?.remove();
    if (data.block?.type !== 'note') return;
    card ??= assistant.appendChild(document.createElement('input'));
    card.slot = slotName;
    card.placeholder = data.block.data.hint;
  });
}

describe('slottable UI', () => {
  it("keeps the app's element and its state while text streams, then releases it", async () => {
    const reply = createStreamedReply();
    const chat = await mountAssistant({
      replies: [callsTool('list_layers'), reply],
      agents: [createAgentWithBlock({ type: 'note', data: { hint: 'Your note' } })],
    });
    fillSlots(chat.element);
    await chat.sendMessage('Hi');
    const card = await waitUntil(() => chat.element.querySelector('input'));
    await waitUntil(() => card.checkVisibility());
    await chat.typeText('mine', card);
    for (const text of ['One', ' two']) {
      reply.write(text);
      await chat.waitForText(text.trim());
    }
    reply.end();
    await chat.waitUntilIdle();
    expect([getFocusedElement(), card.value]).to.deep.equal([card, 'mine']);

    const getRequests = () => chat.getEventDetails('arcgisSlottableRequest');
    expect(getRequests().filter(({ slotName }) => slotName === card.slot)).to.have.length(1);
    const liveRequests = chat.element.slottableRequests;
    expect(liveRequests.map(({ name, data }) => data.block?.type ?? name)).to.deep.equal([
      'message',
      'note',
      'text',
    ]);
    expect(liveRequests[1].data.message.status).to.equal('complete');

    await chat.element.clearChatHistory();
    expect(card.isConnected).to.be.false;
    expect(chat.element.slottableRequests).to.be.empty;
    expect(getRequests().slice(-3)).to.have.deep.members(
      liveRequests.map((request) => ({ ...request, data: undefined })),
    );
  });

  it('updates the array before each event, and replaces it only on a change', async () => {
    const { element } = await mountAssistant();
    const isListed = [];
    element.addEventListener('arcgisSlottableRequest', ({ detail }) =>
      isListed.push(element.slottableRequests.includes(detail)),
    );
    const blocks = [{ type: 'note', data: { hint: 'a' } }];
    element.messages.add({ id: 'a "b"\\', role: 'assistant', blocks });
    const snapshot = element.slottableRequests;
    element.messages.add({ id: 'u', role: 'user', content: 'Hi' });
    expect(element.slottableRequests).to.equal(snapshot);
    expect(isListed).to.deep.equal([true, true]);
    for (const { slotName } of snapshot) expect(slotName).to.match(/^[\w-]+$/);
  });

  it("emits a block's request again when a splice changes its data", async () => {
    const { element } = await mountAssistant();
    fillSlots(element);
    const createReply = (hint) => ({
      id: 'a',
      role: 'assistant',
      blocks: [{ type: 'note', data: { hint } }],
    });
    element.messages.add(createReply('first'));
    const card = element.querySelector('input');
    element.messages.splice(0, 1, createReply('second'));
    expect([card.isConnected, card.placeholder]).to.deep.equal([true, 'second']);
  });

  it('shows text once, nothing for an unknown block, and lets a slot replace either', async () => {
    const text = { type: 'text', data: { content: 'Once.' } };
    const blocks = [text, { type: 'unknown', data: { secret: 'x' } }];
    const chat = await mountAssistant({
      messages: [{ id: 'a', role: 'assistant', content: 'Once.', blocks }],
    });
    await waitUntil(() => chat.getText() === 'Once.');
    const [messageRequest, textRequest] = chat.element.slottableRequests;
    chat.element.append(createSlottedElement('div', textRequest.slotName));
    expect(chat.getText()).to.equal('');
    chat.element.append(createSlottedElement('div', messageRequest.slotName, 'Mine'));
    expect(chat.getText()).to.equal('Mine');
  });

  it('binds a block type to a custom element with blockElements', async () => {
    const chat = await mountAssistant({
      replies: [callsTool('list_layers'), says('OK')],
      agents: [createAgentWithBlock({ type: 'directions', data: { steps: 3 } })],
    });
    const assistant = chat.element;
    assistant.blockElements = { directions: 'route-list' };
    await assistant.submitMessage('Hi');
    await chat.waitUntilIdle();
    const list = assistant.querySelector('route-list');
    expect([list.data.steps, list.message.status]).to.deep.equal([3, 'complete']);
    expect(list.assignedSlot).to.exist;
    assistant.messages.pop();
    expect(list.isConnected).to.be.false;
  });

  it('sends a prompt from a suggested-prompts block', async () => {
    const blocks = [{ type: 'suggested-prompts', data: { prompts: ['More'] } }];
    const messages = [{ id: 'a', role: 'assistant', blocks }];
    const chat = await mountAssistant({ replies: [says('OK')], messages });
    await chat.clickButton('More');
    await chat.waitForText('OK');
    expect(chat.getEventDetails('arcgisPromptSelect')).to.have.length(1);
  });

  it('shows each named slot in place of its default', async () => {
    const chat = await mountAssistant({ replies: [createStreamedReply()], entryMessage: 'Ours' });
    const headerSlots = 'header-actions-start header-actions-end';
    const footerSlots = 'entry-actions-start entry-actions-end footer-content';
    const names = `${headerSlots} entry-message message-starter messages message-loading ${footerSlots}`;
    chat.element.append(...names.split(' ').map((name) => createSlottedElement('p', name, name)));
    expect(chat.getText()).to.equal(
      `${headerSlots} entry-message message-starter messages ${footerSlots}`,
    );
    await chat.sendMessage('Hi');
    await waitUntil(() => chat.model.requests.length);
    await waitForFrame();
    expect(chat.getText()).to.equal(`${headerSlots} messages message-loading ${footerSlots}`);
    chat.element.append(createSlottedElement('p', 'chat-entry'));
    expect(chat.getInput().checkVisibility()).to.be.false;
  });
});
