import { onUndo } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import {
  expectAccessible,
  getFocusedElement,
  createStreamedReply,
  mountAssistant,
  waitForFrame,
  waitUntil,
} from '../../helpers/element-harness.js';

const getLiveRegion = ({ element }) => element.shadowRoot.querySelector('[role=status]');

function recordAnnouncements(chat) {
  const region = getLiveRegion(chat);
  const announcements = [];
  const recordText = () => region.textContent && announcements.push(region.textContent);
  new MutationObserver(recordText).observe(region, {
    childList: true,
    characterData: true,
    subtree: true,
  });
  return announcements;
}

const getPanelBackground = (chat) => getComputedStyle(chat.queryAll('.panel')[0]).backgroundColor;

describe('accessibility and theme', () => {
  it('announces an answer once, without Markdown syntax, then interrupts and errors', async () => {
    const reply = createStreamedReply();
    const rejectRequest = () => Promise.reject(new Error('No route.'));
    const chat = await mountAssistant({
      replies: [reply, callsTool('delete_layer', { layer: 'roads' }), rejectRequest],
      agents: [createMapAgent().agent],
    });
    const announcements = recordAnnouncements(chat);
    await chat.sendMessage('Hi');
    for (let chunkIndex = 0; chunkIndex < 200; chunkIndex++) {
      reply.write('**go** ');
      if (chunkIndex % 20 === 0) await waitForFrame();
    }
    reply.end();
    await waitUntil(() => announcements.at(-1)?.startsWith('go'));
    expect(announcements).to.deep.equal(['Thinking…', 'go '.repeat(200).trim()]);
    await chat.sendMessage('Delete');
    await waitUntil(() => announcements.at(-1).startsWith('Approval needed for delete_layer'));
    await chat.clickButton('Approve');
    await waitUntil(
      () => announcements.at(-1) === 'The answer failed. The request could not be completed.',
    );
    expect(announcements.length).to.be.below(7);
    expect(chat.queryAll('[role=log], .scroller [aria-live]')).to.be.empty;
  });

  it('does not announce restored history', async () => {
    const persist = `${Math.random()}`;
    await (
      await mountAssistant({ replies: [says('Old news.')], persist })
    ).element.submitMessage('Hi');
    const chat = await mountAssistant({ persist });
    await chat.waitForText('Old news.');
    expect(getLiveRegion(chat).textContent).to.equal('');
  });

  for (const mode of ['light', 'dark']) {
    it(`passes axe in every state, in ${mode} mode`, async () => {
      const reply = createStreamedReply();
      const zoom_to = (_input, config) => onUndo(() => {}, config);
      const calls = [...callsTool('zoom_to', { place: 'Oslo' }), ...callsTool('fly_to')];
      const chat = await mountAssistant({
        replies: [
          [...calls, ...callsTool('delete_layer', { layer: 'roads' })],
          reply,
          () => Promise.reject(new Error('No route.')),
        ],
        agents: [createMapAgent({ execute: { zoom_to } }).agent],
        className: `calcite-mode-${mode}`,
        heading: 'Maps',
        description: 'Ask away',
        suggestedPrompts: ['Go'],
        persist: `${Math.random()}`,
        copyEnabled: true,
        feedbackEnabled: true,
        assistantAvatarEnabled: true,
      });
      chat.container.style.height = '1100px';
      await expectAccessible(chat.element);

      await chat.clickButton('Go');
      await chat.waitForText('Approve');
      await chat.clickButton(/^Maps/);
      await chat.clickButton(/^fly_to/);
      await chat.waitForText('Result');
      await expectAccessible(chat.element);

      await chat.clickButton('Decline');
      reply.write('In Oslo');
      await chat.waitForText('In Oslo');
      await expectAccessible(chat.element);

      await chat.clickButton('Stop');
      await chat.sendMessage('Again');
      await chat.waitForErrorDetail('No route.');
      await chat.element.submitMessage('');
      chat.getButtons('Regenerate')[0].click();
      await chat.clickButton('Edit');
      await chat.waitForText('Undo changes');
      await expectAccessible(chat.element);
    });
  }

  it("follows the page's color scheme, Calcite's classes and tokens, and its own properties", async () => {
    const chat = await mountAssistant();
    const lightBackground = getPanelBackground(chat);
    chat.container.style.colorScheme = 'dark';
    expect(getPanelBackground(chat)).not.to.equal(lightBackground);
    chat.container.className = 'calcite-mode-light';
    await waitUntil(() => getPanelBackground(chat) === lightBackground);
    chat.container.style.setProperty('--calcite-color-foreground-1', 'rgb(1, 1, 1)');
    expect(getPanelBackground(chat)).to.equal('rgb(1, 1, 1)');
    chat.container.style.setProperty('--arcgis-assistant-background', 'rgb(2, 2, 2)');
    expect(getPanelBackground(chat)).to.equal('rgb(2, 2, 2)');
  });

  it("follows lang and dir, and applies the app's labels over the translations", async () => {
    const chat = await mountAssistant({ replies: [says('OK')] });
    Object.assign(chat.container, { lang: 'ar', dir: 'rtl' });
    await waitUntil(() => /\p{Script=Arabic}/u.test(chat.getText()));
    chat.element.labels = { assistantWelcome: 'Mine' };
    await chat.waitForText('Mine');
    await chat.sendMessage('Hi');
    const bubble = await chat.waitForElement('[part=user-message]');
    expect(
      bubble.getBoundingClientRect().left - chat.container.getBoundingClientRect().left,
    ).to.equal(16);
  });

  it('opens the floating panel with the launcher, and closes it on Escape', async () => {
    const chat = await mountAssistant({ floating: true });
    expect(chat.getInput().checkVisibility()).to.be.false;
    await expectAccessible(chat.element);
    await chat.clickButton('Open the assistant');
    await waitUntil(() => getFocusedElement() === chat.getInput());
    await expectAccessible(chat.element);
    chat.pressKey('Escape');
    await waitUntil(() => getFocusedElement().matches('[part=launcher]'));
    expect(chat.getEventDetails('arcgisToggle')).to.deep.equal([{ open: true }, { open: false }]);
  });
});
