import { expect } from 'chai';
import {
  createStreamedReply,
  mountAssistant,
  waitForFrame,
  waitUntil,
} from '../../helpers/element-harness.js';

describe('a long transcript', () => {
  const createHistory = (count) =>
    Array.from({ length: count }, (_, index) => ({
      id: `m${index}`,
      role: index % 2 ? 'assistant' : 'user',
      content: `Message **${index}** ends.`,
    }));

  it('opens at its end, hydrates only nearby messages, and keeps the rest as searchable text', async () => {
    const chat = await mountAssistant({ messages: createHistory(2000) });
    const scroller = await chat.waitForElement('.scroller');
    await waitUntil(() => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2);
    expect(chat.queryAll('article, [role=article]')).to.have.length(2000);
    expect(chat.queryAll('arcgis-assistant-message').length).to.be.below(30);
    expect(chat.queryAll('article')[0].textContent).to.equal('Message **0** ends.');

    scroller.scrollTop = 0;
    await waitUntil(
      () => chat.queryAll('arcgis-assistant-message')[0].plainText === 'Message 1 ends.',
    );
    expect(chat.queryAll('arcgis-assistant-message').length).to.be.below(60);
  });

  it('keeps the scroll position stable while the user scrolls up into older messages', async () => {
    const chat = await mountAssistant({ messages: createHistory(430) });
    const scroller = await chat.waitForElement('.scroller');
    const getHydratedMessages = () => [...scroller.querySelectorAll('[role=article]')];
    const getTop = (element) => element.getBoundingClientRect().top;
    await waitUntil(() => scroller.scrollTop > 0);
    // During the first frames, the scroller still follows its end.
    for (let frame = 0; frame < 6; frame++) await waitForFrame();
    while (getHydratedMessages().length < 70) {
      const message = getHydratedMessages().find((element) => getTop(element) > getTop(scroller));
      const before = getTop(message);
      scroller.scrollTop -= 200;
      for (let frame = 0; frame < 4; frame++) await waitForFrame();
      expect(getTop(message)).to.be.closeTo(before + 200, 2);
    }
  });

  it('mutates no older message while an answer streams', async () => {
    const reply = createStreamedReply();
    const chat = await mountAssistant({ messages: createHistory(500), replies: [reply] });
    await chat.sendMessage('Hi');
    reply.write('One');
    const getLastMessage = () =>
      [...chat.element.shadowRoot.querySelectorAll('[role=article]')].at(-1);
    await waitUntil(() => getLastMessage().plainText === 'One');
    const mutations = [];
    const observer = new MutationObserver((changes) => mutations.push(...changes));
    const observerOptions = {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    };
    observer.observe(getLastMessage().parentElement.parentElement, observerOptions);
    reply.write(' two');
    await waitUntil(() => getLastMessage().plainText === 'One two');
    expect(mutations).to.be.empty;
  });

  it('renders a splice in an old page', async () => {
    const chat = await mountAssistant({ messages: createHistory(500) });
    chat.element.messages.splice(3, 1, { id: 'new', role: 'assistant', content: 'Changed' });
    await chat.element.updateComplete;
    expect(chat.queryAll('article')[3].textContent).to.equal('Changed');
  });
});
