import { onUndo } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import { createMemoryStorage } from '../../helpers/memory-storage.js';
import {
  expectAccessible,
  getFocusedElement,
  mountAssistant,
  waitUntil,
} from '../../helpers/element-harness.js';

describe('leaving a conversation that changed the map', () => {
  async function mountWithMapChanges(undo) {
    const undonePlaces = [];
    const zoom_to = ({ place }, config) =>
      onUndo(undo ?? (() => undonePlaces.push(place)), config) ?? 'ok';
    const createTurn = (place) => [callsTool('zoom_to', { place }), says('There.')];
    const chat = await mountAssistant({
      agents: [createMapAgent({ execute: { zoom_to } }).agent],
      replies: [says('Hello.'), ...createTurn('Oslo'), ...createTurn('Lima')],
      storage: createMemoryStorage(),
    });
    await chat.element.submitMessage('Earlier');
    await chat.clickButton('New conversation');
    await waitUntil(() => !chat.element.messages.length);
    for (const place of ['Oslo', 'Lima']) await chat.element.submitMessage(place);
    return Object.assign(chat, { undonePlaces });
  }

  it('undoes the changes newest first, and cancels on Escape', async () => {
    const chat = await mountWithMapChanges();
    await chat.clickButton('New conversation');
    await chat.waitForText('Undo those changes first?');
    await expectAccessible(chat.element);
    chat.pressKey('Escape');
    await waitUntil(() => getFocusedElement() === chat.getInput());
    expect(chat.element.messages).to.have.length(4);

    await chat.clickButton('New conversation');
    await chat.clickButton('Undo changes');
    await waitUntil(() => !chat.element.messages.length);
    expect(chat.undonePlaces).to.deep.equal(['Lima', 'Oslo']);
  });

  it('prompts before opening another conversation, and can keep the changes', async () => {
    const chat = await mountWithMapChanges();
    await chat.clickButton('Conversations');
    await chat.clickButton(/^Earlier /);
    await chat.clickButton('Keep changes');
    await chat.waitForText('Hello.');
    expect(chat.undonePlaces).to.be.empty;
  });

  it('keeps the conversation open, and shows the error, when an undo fails', async () => {
    const chat = await mountWithMapChanges(() => Promise.reject(new Error('The layer is locked.')));
    await chat.clickButton('New conversation');
    await chat.clickButton('Undo changes');
    await chat.waitForErrorDetail('The layer is locked.');
    await waitUntil(() => getFocusedElement() === chat.getInput());
    expect(chat.element.messages).to.have.length(4);
  });
});
