import { says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createStreamedReply, mountAssistant, waitUntil } from '../helpers/element-harness.js';

/** Two elements on one `persist` key share locks and a database as two tabs do. */
async function openDuringReply(replies) {
  const persist = `${Math.random()}`;
  const reply = createStreamedReply();
  const first = await mountAssistant({ persist, replies: [reply] });
  await first.sendMessage('Which way?');
  reply.write('The route passes');
  await first.waitForText('The route passes');
  const archive = await first.assistant.archive();
  await archive.list();
  const second = await mountAssistant({ persist, replies });
  return { first, second, reply, archive };
}

describe('a reply that another assistant is running', () => {
  it('shows as running, offers no Retry, and then shows its end', async () => {
    const { second, reply } = await openDuringReply();
    await second.waitForText('Answering in another tab');
    expect(second.getButtons('Retry')).to.be.empty;
    expect(await second.assistant.retry().catch(({ code }) => code)).to.equal('bad-command');

    reply.write(' the park.');
    reply.end();
    await second.waitForText('The route passes the park.');
    await waitUntil(() => !second.assistant.busy);
    expect(second.assistant.messages[1].status).to.equal('complete');
    expect([second.model.requests, second.getEventDetails('arcgisError')]).to.deep.equal([[], []]);
  });

  it('stops in both when the second presses Stop', async () => {
    const { first, second, archive } = await openDuringReply();
    await second.clickButton('Stop');
    await waitUntil(() =>
      [first, second].every(({ assistant }) => assistant.messages[1].status === 'stopped'),
    );
    expect(await archive.list()).to.have.length(1);
  });

  it('finishes when the second sends a message, which continues in a copy', async () => {
    const { first, second, reply, archive } = await openDuringReply([says('Two.')]);
    const { id } = first.assistant.conversation;
    await second.element.submitMessage('Second');
    reply.end();
    await first.waitUntilIdle();
    expect(first.assistant.conversation.id).to.equal(id);
    expect(first.assistant.messages[1].status).to.equal('complete');
    expect((await archive.list()).map(({ messageCount }) => messageCount)).to.have.members([2, 4]);
  });
});
