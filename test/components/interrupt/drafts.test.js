import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import { mountAssistant, waitForFrame, waitUntil } from '../../helpers/element-harness.js';

const deleteRoads = () => callsTool('delete_layer', { layer: 'roads' });
const readStoredDrafts = () =>
  JSON.stringify(Object.entries(sessionStorage).filter(([key]) => key.includes('interrupt')));

/** `reload` mounts a second assistant on the same `persist` key, as a reloaded page would. */
async function mountPendingInterrupt(request) {
  const persist = crypto.randomUUID();
  const { agent, executedTools } = createMapAgent({ interrupt: () => request });
  const chat = await mountAssistant({ persist, agents: [agent], replies: [deleteRoads()] });
  await chat.sendMessage('Delete');
  await chat.waitForElement('[part=interrupt-card]');
  const archive = await chat.assistant.archive();
  const reload = async (replies = []) => {
    await archive.commit();
    chat.element.remove();
    const reloaded = await mountAssistant({ persist, agents: [agent], replies });
    await waitUntil(() => reloaded.element.interrupt);
    return reloaded;
  };
  return { chat, reload, executedTools };
}

function appendSlottedForm({ element }) {
  const form = Object.assign(document.createElement('form'), { slot: 'interrupt' });
  form.innerHTML = `<input name="layer" value="roads"><input name="pin" type="password">
    <input name="backup" type="checkbox" checked><select name="when"><option>now<option>later</select>
    <input name="scope" type="radio" value="view" checked><input name="scope" type="radio" value="all">`;
  return element.appendChild(form);
}

describe('unsubmitted answers', () => {
  afterEach(() => sessionStorage.clear());

  it('a form submits the edits after a reload, and they are then deleted', async () => {
    const { chat, reload, executedTools } = await mountPendingInterrupt({ kind: 'form' });
    await chat.typeText('rivers', await chat.waitForElement('input[id^=field]'));
    const reloaded = await reload([says('Done.')]);
    expect((await reloaded.waitForElement('input[id^=field]')).value).to.equal('rivers');
    await reloaded.clickButton('Submit');
    await reloaded.waitForText('Done.');
    expect(executedTools).to.deep.equal(['delete_layer rivers']);
    expect(readStoredDrafts()).to.equal('[]');
  });

  it('added rows are restored, and a secret is never stored', async () => {
    const properties = {
      tags: { type: 'array', items: { type: 'string' } },
      pin: { type: 'string', writeOnly: true },
    };
    const { chat, reload } = await mountPendingInterrupt({
      kind: 'form',
      schema: { type: 'object', properties },
    });
    await chat.typeText('s3cret', await chat.waitForElement('input[id*=pin]'));
    await chat.clickButton('Add: Tags');
    await chat.typeText('old', await chat.waitForElement('input[id*=tags]'));
    expect(readStoredDrafts()).not.to.include('s3cret');
    expect((await (await reload()).waitForElement('arcgis-assistant-form')).value).to.deep.equal({
      tags: ['old'],
    });
  });

  it('typed text and checked options are restored', async () => {
    const text = await mountPendingInterrupt({ kind: 'textInput' });
    await text.chat.typeText('Too old', await text.chat.waitForElement('#answer'));
    expect((await (await text.reload()).waitForElement('#answer')).value).to.equal('Too old');

    const choice = await mountPendingInterrupt({ kind: 'multipleSelection', metadata: ['a', 'b'] });
    (await choice.chat.waitForElement('[name=option]')).click();
    const reloaded = await choice.reload([says('Done.')]);
    await reloaded.clickButton('Submit');
    expect(
      await waitUntil(() => reloaded.getEventDetails('arcgisInterruptSubmit')[0]),
    ).to.deep.equal(['b']);
    await reloaded.waitForText('Done.');
  });

  it("the app's slotted form is restored, except for its passwords", async () => {
    const { chat, reload } = await mountPendingInterrupt({ kind: 'form' });
    const { elements } = appendSlottedForm(chat);
    elements.when.value = 'later';
    elements.backup.click();
    elements.scope[1].click();
    await chat.typeText('s3cret', elements.pin);
    await chat.typeText('rivers', elements.layer);
    expect(readStoredDrafts()).to.include('rivers').and.not.include('s3cret');

    const reloaded = await reload();
    await reloaded.waitForElement('[part=interrupt-card]');
    await waitForFrame();
    const form = appendSlottedForm(reloaded);
    await waitUntil(() => form.elements.layer.value === 'rivers');
    expect(Object.fromEntries(new FormData(form))).to.deep.equal({
      layer: 'rivers',
      pin: '',
      when: 'later',
      scope: 'all',
    });
  });

  const endings = {
    'the history is cleared': ({ element }) => element.clearChatHistory(),
    '`persist` changes': ({ element }) => (element.persist = crypto.randomUUID()),
    'the interrupt is cancelled': ({ element }) => element.cancelInterrupt(),
  };
  for (const [description, endInterrupt] of Object.entries(endings)) {
    it(`are deleted when ${description}`, async () => {
      const { chat } = await mountPendingInterrupt({ kind: 'form' });
      await chat.typeText('rivers', await chat.waitForElement('input[id^=field]'));
      expect(readStoredDrafts()).to.include('rivers');
      await endInterrupt(chat);
      await waitUntil(() => readStoredDrafts() === '[]');
    });
  }

  it('return in the next form when the call failed, unless the model changed that value', async () => {
    const execute = { delete_layer: () => Promise.reject(new Error('No such place.')) };
    const { agent } = createMapAgent({ execute, interrupt: () => ({ kind: 'form' }) });
    const replies = [deleteRoads(), deleteRoads(), callsTool('delete_layer', { layer: 'lakes' })];
    const chat = await mountAssistant({ agents: [agent], replies });
    await chat.sendMessage('Delete');
    const waitForValues = async (index) =>
      (await waitUntil(() => chat.getEventDetails('arcgisInterrupt')[index])).values;
    await waitForValues(0);
    chat.element.submitInterrupt({ layer: 'rivers' });
    expect(await waitForValues(1)).to.deep.equal({ layer: 'rivers' });
    chat.element.submitInterrupt({ layer: 'rivers' });
    expect(await waitForValues(2)).to.deep.equal({ layer: 'lakes' });
  });
});
