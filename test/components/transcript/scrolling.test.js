import { says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import { mountAssistant, waitForFrame, waitUntil } from '../../helpers/element-harness.js';

const createParagraphs = (count) => 'A **paragraph** about parks.\n\n'.repeat(count);
const createHistory = (count, paragraphCount) =>
  Array.from({ length: count }, (_, index) => ({
    id: `m${index}`,
    role: index % 2 ? 'assistant' : 'user',
    content: index % 2 ? createParagraphs(paragraphCount + (index % 7)) : `Message ${index}`,
  }));
const getTop = (element) => element.getBoundingClientRect().top;

async function waitForFrames(count) {
  for (let frame = 0; frame < count; frame++) await waitForFrame();
}

for (const [description, messages, stepPx] of [
  ['many messages', createHistory(230, 2), 450],
  ['long answers', createHistory(4, 130), 300],
]) {
  it(`moves only by the scrolled distance through ${description}`, async () => {
    const chat = await mountAssistant({ messages });
    const scroller = await chat.waitForElement('.scroller');
    await waitUntil(() => scroller.scrollTop > 0);
    await waitForFrames(10);
    for (let step = 0; step < 18; step++) {
      const paragraph = chat
        .queryAll('p')
        .filter((element) => element.checkVisibility({ contentVisibilityAuto: true }))
        .findLast((element) => getTop(element) < getTop(scroller) + 100);
      const expectedTop = getTop(paragraph) + stepPx;
      scroller.scrollTop -= stepPx;
      await waitForFrames(5);
      expect(getTop(paragraph), `step ${step}`).to.be.closeTo(expectedTop, 2);
    }
  });
}

it('keeps an early message in place when its version changes', async () => {
  const chat = await mountAssistant({
    messages: createHistory(40, 3),
    agents: [createMapAgent().agent],
    replies: [says('Another answer.')],
  });
  await chat.assistant.regenerate('m1');
  await chat.waitUntilIdle();
  await waitForFrames(5);
  const message = chat.queryAll('arcgis-assistant-message')[0];
  const expectedTop = getTop(message);
  for (const name of ['Previous version', 'Next version', 'Previous version']) {
    await chat.clickButton(name);
    await waitForFrames(10);
    expect(getTop(chat.queryAll('arcgis-assistant-message')[0])).to.be.closeTo(expectedTop, 2);
  }
  expect(chat.assistant.messages).to.have.length(40);
});
