import { expect } from 'chai';
import { mountAssistant, waitUntil } from '../../helpers/element-harness.js';

describe('the messages collection', () => {
  it('works as a Collection and as an array', async () => {
    const { element } = await mountAssistant();
    const { messages } = element;
    const [a, b, c, d] = [...'abcd'].map((id) => ({ id, role: 'assistant', content: id }));
    const changes = [];
    const handle = messages.on('change', ({ added, removed }) => changes.push([added, removed]));
    messages.addMany([a, c]).add(b, 1);
    expect(messages.splice(-1, 1, d)).to.deep.equal([c]);
    handle.remove();
    expect([...messages]).to.deep.equal([a, b, d]);
    expect(messages.findIndex(({ id }) => id === 'd')).to.equal(2);
    expect([messages.remove({ ...b }), messages.removeAt(5)]).to.deep.equal([b, undefined]);
    expect(changes).to.deep.equal([
      [[a, c], []],
      [[b], []],
      [[d], [c]],
    ]);
    expect(() => messages.add({ content: 'x' }))
      .to.throw()
      .with.property('code', 'bad-arguments');
    element.messages = [c];
    expect(messages.toArray()).to.deep.equal([c]);
  });
});

describe('messages.splice', () => {
  const blocks = [{ id: 't', type: 'text', data: { content: 'Original.' } }, { type: 'card' }];
  const createReply = () => ({
    id: 'a',
    role: 'assistant',
    content: 'Original.',
    blocks,
    runs: [],
  });
  const changes = {
    'empty content': [(reply) => ({ ...reply, content: '' }), ''],
    'undefined content': [(reply) => ({ ...reply, content: undefined }), ''],
    'content cleared in place': [(reply) => Object.assign(reply, { content: '' }), ''],
    'new content': [(reply) => ({ ...reply, content: 'Edited.' }), 'Edited.'],
  };

  for (const [name, [changeReply, expectedText]] of Object.entries(changes))
    it(`renders ${name}, and keeps the slot names`, async () => {
      const chat = await mountAssistant({ messages: [createReply()] });
      const { element } = chat;
      const listSlotNames = () => element.slottableRequests.map(({ slotName }) => slotName);
      await waitUntil(() => chat.getText() === 'Original.');
      const slotNames = listSlotNames();
      element.messages.splice(0, 1, changeReply(element.messages.at(0)));
      await waitUntil(() => chat.getText() === expectedText);
      expect(listSlotNames()).to.deep.equal(slotNames);
    });
});
