import { says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { captureDownload } from '../../helpers/download.js';
import { createMapAgent } from '../../helpers/map-app.js';
import { createMemoryStorage } from '../../helpers/memory-storage.js';
import {
  queryAllDeep,
  expectAccessible,
  getFocusedElement,
  mountAssistant,
  getAccessibleName,
  getVisibleText,
  waitUntil,
} from '../../helpers/element-harness.js';

describe('the list of conversations', () => {
  async function mountList() {
    const chat = await mountAssistant({
      agents: [createMapAgent().agent],
      replies: [says('Near the fjord.'), says('Up the hill.')],
      storage: createMemoryStorage(),
    });
    await chat.element.submitMessage('Parks');
    await (await chat.assistant.archive()).create();
    await chat.element.submitMessage('Schools');
    await chat.clickButton('Conversations');
    const list = await chat.waitForElement('arcgis-assistant-conversations');
    const getTitles = () => queryAllDeep(list, '.title').map(getVisibleText).sort().join();
    const waitForTitles = (expected) =>
      waitUntil(() => getTitles() === expected, `the titles ${expected}`);
    await waitForTitles('Parks,Schools');
    return { chat, list, waitForTitles };
  }

  it('searches message text, and opens the selected conversation', async () => {
    const { chat, list, waitForTitles } = await mountList();
    await expectAccessible(list);
    await chat.typeText('FJORD', await chat.waitForElement('[type=search]'));
    await waitForTitles('Parks');
    await chat.clickButton(/^Parks /);
    await waitUntil(() => !list.isConnected);
    await chat.waitForText('Near the fjord.');
  });

  it('renames on Enter except during IME composition, and restores focus', async () => {
    const { chat, waitForTitles } = await mountList();
    await chat.clickButton('Rename: Parks');
    const field = await chat.waitForElement('.editing input');
    await chat.typeText('こう', field);
    chat.pressKey('Enter', field, { isComposing: true });
    await chat.typeText('公園', field);
    chat.pressKey('Enter', field);
    await waitForTitles('Schools,公園');
    await waitUntil(() => getAccessibleName(getFocusedElement()) === 'Rename: 公園');
  });

  it('deletes only after confirmation', async () => {
    const { chat, list, waitForTitles } = await mountList();
    await chat.clickButton('Delete: Parks');
    await chat.waitForText('Delete “Parks”? This cannot be undone.');
    await expectAccessible(list);
    chat.pressKey('Escape');
    await waitForTitles('Parks,Schools');
    await chat.clickButton('Delete: Parks');
    await chat.clickButton('Delete');
    await waitUntil(async () => (await (await chat.assistant.archive()).list()).length === 1);
    await waitForTitles('Schools');
  });

  it('exports a conversation, imports it as a new one, and shows the error for an invalid file', async () => {
    const { chat, list } = await mountList();
    const selectFile = (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(file);
      const [fileInput] = queryAllDeep(list, '[type=file]');
      fileInput.files = transfer.files;
      fileInput.dispatchEvent(new Event('change'));
    };
    const file = await captureDownload(() => chat.clickButton('Export: Parks'));
    selectFile(new File(['hello'], 'notes.json'));
    await chat.waitForErrorDetail('it is not a JSON object');
    selectFile(file);
    await chat.waitForText('Near the fjord.');
    expect(await (await chat.assistant.archive()).list()).to.have.length(3);
  });
});
