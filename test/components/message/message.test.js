import { onUndo, sendTraceMessage } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import {
  getFocusedElement,
  createStreamedReply,
  mountAssistant,
  mountContainer,
  getVisibleText,
  waitUntil,
} from '../../helpers/element-harness.js';

/** Mounts a chat whose first reply made an undoable map change. */
async function mountAfterZoom(laterReplies = []) {
  const undonePlaces = [];
  const zoom_to = ({ place }, config) => {
    onUndo(() => undonePlaces.push(place), config);
    sendTraceMessage({ text: 'Moved the view' }, config);
    return 'arrived';
  };
  const reasoning = { type: 'reasoning', text: 'check the grid' };
  const chat = await mountAssistant({
    replies: [
      [reasoning, ...callsTool('zoom_to', { place: 'Oslo' })],
      says('In **Oslo**.'),
      ...laterReplies,
    ],
    agents: [createMapAgent({ execute: { zoom_to } }).agent],
  });
  await chat.sendMessage('Go to Oslo');
  await chat.waitUntilIdle();
  return Object.assign(chat, { undonePlaces });
}

afterEach(() => {
  delete navigator.clipboard.writeText;
  delete speechSynthesis.speak;
});

describe('a reply', () => {
  it('marks a failed call in the collapsed summary, unless a retry succeeded', async () => {
    const [invalidCall, validCall] = [
      callsTool('zoom_to', {}),
      callsTool('zoom_to', { place: 'Oslo' }),
    ];
    const replies = [invalidCall, says('Done.'), invalidCall, validCall, says('There.')];
    const chat = await mountAssistant({ replies, agents: [createMapAgent().agent] });
    for (const answer of ['Done.', 'There.']) {
      await chat.sendMessage('Go');
      await chat.waitUntilIdle();
      await chat.waitForText(answer);
    }
    const lines = chat.queryAll('summary').map(({ textContent }) => textContent.includes('Failed'));
    expect(lines).to.eql([true, false]);
  });

  it('offers no Retry, Regenerate or rating for an invalid command', async () => {
    const chat = await mountAssistant({ feedbackEnabled: true });
    const commandError = {
      error: 'No such command.',
      errorCode: 'bad-command',
      status: 'failed',
    };
    chat.element.messages = [
      { id: 'q', role: 'user', content: '/nope' },
      { id: 'a', role: 'assistant', ...commandError },
    ];
    await chat.waitForErrorDetail('No such command.');
    expect([...chat.getButtons('Retry'), ...chat.getButtons('Regenerate')]).to.eql([]);
    expect(chat.queryAll('arcgis-assistant-message-feedback')).to.eql([]);
  });

  it('collapses reasoning and tool calls, and expands them to duration, arguments and result', async () => {
    const chat = await mountAfterZoom();
    expect(chat.getText()).not.to.match(/check the grid|arrived/);
    await chat.clickButton(/^Maps/);
    await chat.clickButton('Reasoning');
    await chat.clickButton(/^zoom_to \d+(\.\d)? m?s$/);
    await chat.waitForText('check the grid');
    await chat.waitForText('Arguments { "place": "Oslo" } Result arrived');
  });

  it('copies, rates, shows the log and reads aloud, each only when enabled', async () => {
    const [copied, spoken] = [[], []];
    navigator.clipboard.writeText = async (text) => copied.push(text);
    speechSynthesis.speak = ({ text }) => spoken.push(text);
    const chat = await mountAfterZoom();
    expect(chat.getButtons(/^(Copy|Good answer|Log|Read aloud)$/)).to.be.empty;
    for (const name of ['copy', 'feedback', 'log', 'read-aloud'])
      chat.element.toggleAttribute(`${name}-enabled`);
    await chat.element.updateComplete;

    for (const name of ['Bad answer', 'Copy', 'Log', 'Read aloud', 'Stop reading'])
      await chat.clickButton(name);
    await chat.waitForText('Moved the view');
    expect(copied).to.deep.equal(['In **Oslo**.']);
    expect(spoken).to.deep.equal(['In Oslo.']);
    expect(chat.getEventDetails('arcgisFeedback').map(({ feedback }) => feedback)).to.deep.equal([
      { positive: false },
    ]);
    expect(chat.getButtons('Bad answer')[0].ariaPressed).to.equal('true');
  });

  it('undoes a reply once', async () => {
    const chat = await mountAfterZoom();
    await chat.clickButton('Undo');
    await chat.clickButton('Undone');
    expect(chat.undonePlaces).to.deep.equal(['Oslo']);
  });

  it('regenerates, offers to undo the replaced turn, and keeps both versions', async () => {
    const chat = await mountAfterZoom([says('Afresh.')]);
    await chat.clickButton('Regenerate');
    await chat.clickButton('Undo changes');
    await chat.waitForText('Afresh. 2 / 2');
    expect(chat.undonePlaces).to.deep.equal(['Oslo']);
    expect(getFocusedElement()).to.equal(chat.getInput());
    const previousButton = await chat.clickButton('Previous version');
    await chat.waitForText('In Oslo. 1 / 2');
    expect(getFocusedElement()).to.equal(previousButton);
  });

  it('edits and resends, and keeps the map changes on Keep changes', async () => {
    const chat = await mountAfterZoom([says('In Lima.')]);
    await chat.clickButton('Edit');
    await waitUntil(() => getFocusedElement().value === 'Go to Oslo');
    await chat.typeText('Go to Lima', getFocusedElement());
    expect(chat.pressKey('Enter', getFocusedElement(), { isComposing: true })).to.be.true;
    chat.pressKey('Enter');
    await chat.clickButton('Keep changes');
    await chat.waitForText('In Lima.');
    expect(chat.getText()).to.include('Go to Lima 2 / 2').and.not.include('Oslo');
    expect(chat.undonePlaces).to.be.empty;
  });

  it('hides text until it is complete when streaming is disabled', async () => {
    const reply = createStreamedReply();
    const chat = await mountAssistant({ replies: [reply], streamingDisabled: true });
    await chat.sendMessage('Hi');
    reply.write('Slowly');
    await chat.waitForText('Writing…');
    expect(chat.getText()).not.to.include('Slowly');
    reply.end();
    await chat.waitForText('Slowly');
  });

  it('renders message and feedback elements outside an assistant', async () => {
    await import('../../../components/message/message.js');
    await import('../../../components/message-feedback/message-feedback.js');
    await import('../../../components/user-message/user-message.js');
    const container = mountContainer();
    container.innerHTML = `<arcgis-assistant-user-message content="*Hi*"></arcgis-assistant-user-message>
      <arcgis-assistant-message content="*Hello*"></arcgis-assistant-message>
      <arcgis-assistant-message-feedback></arcgis-assistant-message-feedback>`;
    await waitUntil(() => getVisibleText(container) === '*Hi* Hello');
    const feedbackElement = Object.assign(container.lastElementChild, {
      message: { id: 'a', role: 'assistant' },
    });
    let ratedMessage;
    container.addEventListener('arcgisFeedback', ({ detail }) => (ratedMessage = detail));
    (await feedbackElement.componentOnReady()).shadowRoot.querySelector('button').click();
    expect(ratedMessage).to.deep.equal({
      id: 'a',
      role: 'assistant',
      feedback: { positive: true },
    });
  });
});
