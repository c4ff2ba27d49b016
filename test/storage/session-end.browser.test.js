import { says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { mountAssistant, waitForFrame, waitUntil } from '../helpers/element-harness.js';
import { createMemoryStorage } from '../helpers/memory-storage.js';

const sessionEndings = {
  'clearChatHistory()': (element) => element.clearChatHistory(),
  'a change of persist': (element) =>
    Object.assign(element, { persist: 'next', storage: createMemoryStorage() }),
  'a change of storage': (element) => (element.storage = createMemoryStorage()),
  'a sign-out': (element) => Object.assign(element, { persist: null, storage: null }),
};

describe('the end of a session', () => {
  beforeEach(() => sessionStorage.clear());

  for (const [name, endSession] of Object.entries(sessionEndings)) {
    it(`by ${name} removes the draft, its attachments and the listed titles`, async () => {
      const chat = await mountAssistant({
        persist: 'previous',
        storage: createMemoryStorage(),
        replies: [says('Private answer')],
      });
      await chat.element.submitMessage('Private question');
      const entry = await chat.waitForElement('arcgis-assistant-chat-entry');
      await chat.typeText('Private draft');
      await entry.addFiles([new File(['Notes'], 'Private.txt', { type: 'text/plain' })]);
      await chat.clickButton('Conversations');
      await chat.waitForElement('li .title');

      await endSession(chat.element);
      await chat.waitUntilIdle();
      await waitUntil(() => !chat.getText().includes('Private'));
      expect([chat.getInput().value, entry.attachments]).to.deep.equal(['', []]);
      if (chat.element.persist === 'previous')
        expect(JSON.stringify({ ...sessionStorage })).not.to.contain('Private');
    });
  }

  it('removes the draft, and a file that is still being read, without persist', async () => {
    const chat = await mountAssistant();
    const entry = await chat.waitForElement('arcgis-assistant-chat-entry');
    await chat.typeText('Private draft');
    const reading = entry.addFiles([new File(['Notes'], 'Private.txt', { type: 'text/plain' })]);
    await waitUntil(() => entry.editing.value);
    await chat.element.clearChatHistory();
    await reading;
    await waitForFrame();
    expect([chat.getInput().value, entry.attachments]).to.deep.equal(['', []]);
  });

  it('does not follow from a new object over the same store', async () => {
    const { records } = createMemoryStorage();
    const chat = await mountAssistant({ storage: createMemoryStorage(records) });
    await chat.typeText('Half a thought');
    chat.element.storage = createMemoryStorage(records);
    await chat.waitUntilIdle();
    expect(chat.getInput().value).to.equal('Half a thought');
  });
});
