import { createMemoryMap, SkillAgent } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createSkillLoader } from '../../helpers/map-app.js';
import { collection, point } from '../../helpers/town.js';
import {
  expectAccessible,
  getFocusedElement,
  mountAssistant,
  getVisibleText,
  waitUntil,
} from '../../helpers/element-harness.js';

const layers = {
  posts: collection(
    Array.from({ length: 60 }, (_, index) => point(index, 0, { name: `<b>Post ${index}</b>` })),
  ),
};

/** Mounts a chat that contains `listCount` replies, each with a list of the posts. */
async function mountFeatureLists(listCount = 1) {
  const skillLoaders = [createSkillLoader('query', 'queryFeatures')];
  const agent = new SkillAgent({ id: 'maps', name: 'Maps', description: 'Maps.', skillLoaders });
  const map = await createMemoryMap(layers);
  const turn = [callsTool('queryFeatures', { layerId: 'posts' }), says('Done.')];
  const replies = Array.from({ length: listCount }, () => turn).flat();
  const chat = await mountAssistant({ agents: [agent], replies, referenceElement: map });
  for (let index = 0; index < listCount; index++) await chat.element.submitMessage('List posts');
  return { chat, map };
}

describe('the feature list', () => {
  it('renders names as text with the total count, and focuses the first new row on expand', async () => {
    const { chat } = await mountFeatureLists();
    await chat.waitForText('5 of 60');
    await chat.waitUntilIdle();
    await expectAccessible(chat.element);
    await chat.clickButton('Show 45 more');
    await waitUntil(() => getVisibleText(getFocusedElement()) === '<b>Post 5</b>');
  });

  it('removes its highlight when the chat is cleared', async () => {
    const { chat, map } = await mountFeatureLists();
    await chat.clickButton('<b>Post 3</b>');
    await waitUntil(() => map.view().center[0] === 3);
    expect(map.drawings.size).to.equal(1);
    await chat.element.clearChatHistory();
    await waitUntil(() => map.drawings.size === 0);
  });

  it('keeps one row selected across all lists, and deselects it on a second click', async () => {
    const { chat, map } = await mountFeatureLists(2);
    const getSelectedLabels = () =>
      chat.queryAll('.row[aria-pressed=true]').map(getVisibleText).join();
    await waitUntil(() => chat.getButtons('<b>Post 1</b>').length === 2);
    chat.getButtons('<b>Post 1</b>')[0].click();
    await waitUntil(() => getSelectedLabels() === '<b>Post 1</b>');
    const secondRow = chat.getButtons('<b>Post 2</b>')[1];
    secondRow.click();
    await waitUntil(() => getSelectedLabels() === '<b>Post 2</b>' && map.view().center[0] === 2);
    expect(map.drawings.size).to.equal(1);
    secondRow.click();
    await waitUntil(() => getSelectedLabels() === '' && map.drawings.size === 0);
  });
});
