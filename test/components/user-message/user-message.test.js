import { says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { mountAssistant, waitUntil } from '../../helpers/element-harness.js';

describe('a user message', () => {
  it('renders Markdown and HTML literally', async () => {
    const text = 'Use <layer name> here, where POP<500. **5~10%** <b>x</b>';
    const chat = await mountAssistant({ replies: [says('OK')] });
    await chat.sendMessage(text);
    expect((await chat.waitForElement('[part=user-message]')).textContent).to.equal(text);
  });

  it('keeps the editor open, and shows the error, when an edit is rejected', async () => {
    const chat = await mountAssistant({ replies: [says('OK')] });
    await chat.sendMessage('Hi');
    await chat.clickButton('Edit');
    await chat.typeText('', await chat.waitForElement('.editor textarea'));
    await chat.clickButton('Resend');
    await chat.waitForText('The message is empty.');
    expect(chat.getEventDetails('arcgisError').map(({ subcode }) => subcode)).to.eql([
      'empty-message',
    ]);
    expect(chat.getButtons('Resend')).to.have.length(1);
  });

  it('resends a message that has only attachments', async () => {
    const chat = await mountAssistant({ replies: [says('First.'), says('Second.')] });
    const attachments = [{ type: 'text', name: 'trees.csv', text: 'tree,oak' }];
    await chat.assistant.send('', { attachments });
    await chat.clickButton('Edit');
    await chat.clickButton('Resend');
    await chat.waitForText('Second.');
    expect(JSON.stringify(chat.model.requests[1])).to.include('tree,oak');
  });

  it('shows attachments, and loads no image from a URL', async () => {
    const dataUrl = document.createElement('canvas').toDataURL();
    const attachments = [
      { type: 'image', name: 'view.png', dataUrl },
      { type: 'image', name: 'linked.png', dataUrl: '/linked.png' },
    ];
    const chat = await mountAssistant({ messages: [{ role: 'user', content: '', attachments }] });
    await chat.waitForText('linked.png');
    const thumbnail = await chat.waitForElement('[role=img]');
    await waitUntil(() => thumbnail.width === 2 * thumbnail.height && thumbnail.height === 192);
    expect([thumbnail.ariaLabel, chat.queryAll('img')]).to.deep.equal(['view.png', []]);
  });
});
