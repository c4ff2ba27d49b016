import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import { getFocusedElement, mountAssistant, waitUntil } from '../../helpers/element-harness.js';

const createDeleteCalls = (...layers) =>
  layers.flatMap((layer) => callsTool('delete_layer', { layer }));

const dispatchClick = (button, detail) =>
  button.dispatchEvent(new MouseEvent('click', { detail, bubbles: true, composed: true }));

async function mountWithInterrupt(replies, options) {
  const { agent, executedTools } = createMapAgent(options);
  const chat = await mountAssistant({ replies, agents: [agent] });
  await chat.sendMessage('Delete');
  await waitUntil(() => chat.element.interrupt);
  const waitForInterrupt = (layer) =>
    waitUntil(() => chat.element.interrupt?.tool.args.layer === layer);
  return Object.assign(chat, { executedTools, waitForInterrupt });
}

describe('an interrupt in the transcript', () => {
  it('takes focus, and restores it when answered', async () => {
    const chat = await mountWithInterrupt([createDeleteCalls('roads'), says('Gone.')]);
    await waitUntil(() => getFocusedElement().matches('[part=interrupt-card]'));
    await chat.clickButton('Approve');
    await chat.waitForText('Gone.');
    expect(getFocusedElement()).to.equal(chat.getInput());
    expect(chat.getEventDetails('arcgisInterrupt').map(({ type }) => type)).to.deep.equal([
      'boolean-choice',
    ]);
    expect(chat.getEventDetails('arcgisInterruptSubmit')).to.deep.equal([true]);
    expect(chat.getEventDetails('arcgisSubmit')).to.deep.equal(['Delete']);
    expect(chat.getEventDetails('arcgisInterruptCancel')).to.be.empty;
  });

  it("is not answered by a double click on the app's button for the previous interrupt", async () => {
    const chat = await mountWithInterrupt([
      createDeleteCalls('roads', 'rivers'),
      says('One is gone.'),
    ]);
    const assistant = chat.element;
    const approveButton = Object.assign(document.createElement('button'), { slot: 'interrupt' });
    approveButton.addEventListener('click', () => assistant.submitInterrupt(true));
    assistant.append(approveButton);
    await assistant.updateComplete;
    expect(chat.getText()).not.to.include('Approve');

    dispatchClick(approveButton, 1);
    await chat.waitForInterrupt('rivers');
    dispatchClick(approveButton, 2);
    await new Promise((resolve) => setTimeout(resolve));
    assistant.submitInterrupt(false);
    await chat.waitForText('One is gone.');
    expect(chat.executedTools).to.deep.equal(['delete_layer roads']);
    expect(approveButton.checkVisibility()).to.be.false;
  });

  it('closes when a new message is sent, and cannot be answered later', async () => {
    const chat = await mountWithInterrupt([createDeleteCalls('roads'), says('Hidden.')]);
    const approveButton = await waitUntil(() => chat.getButtons('Approve')[0]);
    await chat.sendMessage('no, just hide it');
    approveButton.click();
    chat.element.submitInterrupt(true);
    await chat.waitForText('Hidden.');
    expect(chat.executedTools).to.be.empty;
    expect(chat.getButtons('Approve')).to.be.empty;
    expect(chat.getEventDetails('arcgisInterruptCancel')).to.have.length(1);
    expect(JSON.stringify(chat.model.requests[1])).to.match(/Not approved.*no, just hide it/);
  });

  it('ends the turn when it is cancelled', async () => {
    const chat = await mountWithInterrupt([createDeleteCalls('roads')]);
    await chat.clickButton('Cancel');
    await chat.waitForText('Stopped');
    expect([chat.element.interrupt, chat.executedTools]).to.deep.equal([null, []]);
    expect(chat.getEventDetails('arcgisCancel')).to.have.length(1);
    expect(getFocusedElement()).to.equal(chat.getInput());
  });

  it('fires again with the error when an answer fails validation', async () => {
    const chat = await mountWithInterrupt([createDeleteCalls('roads')], {
      interrupt: () => ({ kind: 'form' }),
    });
    chat.element.submitInterrupt({ layer: 12 });
    const repeatedInterrupt = await waitUntil(() => chat.getEventDetails('arcgisInterrupt')[1]);
    expect(repeatedInterrupt.error).to.include('layer');
    expect(chat.executedTools).to.be.empty;
  });
});
