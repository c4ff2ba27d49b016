import { says } from 'assistant-shell/testing';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { allowUnusedReplies } from '../helpers/checked-scripted-model.js';
import { waitForEvent } from '../helpers/map-app.js';
import { createMemoryStorage } from '../helpers/memory-storage.js';
import {
  getTexts,
  neverSettle,
  openTab,
  serializeRecords,
  streamAndHang,
} from '../helpers/open-tab.js';

describe.each([[undefined], ['shared-key']])('another store, with persist %s,', (persist) => {
  it('receives and shows nothing of the previous conversation', async () => {
    const [first, second] = [createMemoryStorage(), createMemoryStorage()];
    const { assistant, model } = await openTab({ persist, storage: first }, [
      says('A private answer'),
      says('Hi.'),
    ]);
    await assistant.send('A private question');
    assistant.update({ storage: second });
    await assistant.send('Hello');

    expect(getTexts(assistant)).toEqual(['Hello', 'Hi.']);
    expect(JSON.stringify(model.requests[1])).not.toContain('private');
    expect(serializeRecords(second)).not.toContain('private');
    expect(serializeRecords(first)).toContain('A private answer');
    expect(serializeRecords(first)).not.toContain('Hello');
  });

  it('stops a running turn, which the previous store keeps', async () => {
    const [first, second] = [createMemoryStorage(), createMemoryStorage()];
    const { assistant } = await openTab({ persist, storage: first }, [streamAndHang('Private')]);
    void assistant.send('Question');
    await waitForEvent(assistant, 'text-delta');
    assistant.update({ storage: second });
    await assistant.idle();
    expect([assistant.messages, second.records.size]).toEqual([[], 0]);

    assistant.update({ storage: first });
    await assistant.idle();
    expect(assistant.messages[1]).toMatchObject({ content: 'Private', status: 'stopped' });
  });

  it('does not receive a conversation that the previous store failed to save', async () => {
    const [first, second] = [createMemoryStorage(), createMemoryStorage()];
    first.failure = new Error('HTTP 401');
    const { assistant } = await openTab({ persist, storage: first }, [says('Private')]);
    await assistant.send('Private');
    assistant.update({ storage: second });
    await assistant.idle();
    expect(assistant.messages).toEqual([]);
    expect(serializeRecords(second)).not.toContain('Private');
  });

  it('receives nothing while it cannot be read, and ends the session once it can', async () => {
    const [first, second] = [createMemoryStorage(), createMemoryStorage()];
    const { assistant, errors } = await openTab({ persist, storage: first }, [
      says('Private'),
      says('Hi.'),
    ]);
    await assistant.send('Private');
    vi.spyOn(second, 'read').mockRejectedValueOnce(new Error('HTTP 503'));
    assistant.update({ storage: second });
    await assistant.idle();
    expect(errors).toMatchObject([{ code: 'storage-failed' }]);

    await assistant.send('Hello');
    expect(getTexts(assistant)).toEqual(['Hello', 'Hi.']);
    expect(serializeRecords(second)).not.toContain('Private');
  });
});

it('reopens nothing when every event passes a new object over the same store', async () => {
  const { records } = createMemoryStorage();
  const { assistant, events, errors } = await openTab({ storage: createMemoryStorage(records) }, [
    says('One.'),
    says('Two.'),
  ]);
  assistant.update({ storage: createMemoryStorage(records) });
  assistant.subscribe(() => assistant.update({ storage: createMemoryStorage(records) }));
  await assistant.send('First');
  await assistant.send('Second');

  expect(events.filter((type) => /^(conversation|session)-/.test(type))).toEqual([]);
  expect(errors).toEqual([]);
  const reloaded = await openTab({ storage: createMemoryStorage(records) });
  expect(getTexts(reloaded.assistant)).toEqual(['First', 'One.', 'Second', 'Two.']);
});

it('continues on a new object after the credentials of the previous one expire', async () => {
  const expired = createMemoryStorage();
  const { assistant } = await openTab({ storage: expired }, [says('One.'), says('Two.')]);
  await assistant.send('First');
  expired.read = expired.write = () => Promise.reject(new Error('HTTP 401'));
  assistant.update({ storage: createMemoryStorage(expired.records) });
  await assistant.send('Second');
  expect(getTexts(assistant)).toEqual(['First', 'One.', 'Second', 'Two.']);
  expect(serializeRecords(expired)).toContain('Two.');
});

it('clears the conversation on a change of persist without waiting for the previous store', async () => {
  const storage = createMemoryStorage();
  const { assistant } = await openTab({ persist: 'first', storage }, [streamAndHang('Private')]);
  void assistant.send('Question');
  await waitForEvent(assistant, 'text-delta');
  storage.write = neverSettle;
  assistant.update({ persist: 'second', storage: createMemoryStorage() });
  await expect.poll(() => assistant.messages).toEqual([]);
});

it("cannot show a conversation through the previous user's archive", async () => {
  const { assistant, archive } = await openTab({ storage: createMemoryStorage() }, [
    says('Private'),
  ]);
  await assistant.send('Private');
  const { id } = assistant.conversation;
  assistant.update({ storage: createMemoryStorage() });
  await assistant.idle();
  await expect(archive.open(id)).rejects.toMatchObject({ code: 'storage-failed' });
  expect(assistant.messages).toEqual([]);
});

it("keeps each user's messages in that user's store, in any order of switches", async () => {
  const steps = fc.array(fc.record({ user: fc.nat(2), sends: fc.boolean(), waits: fc.boolean() }), {
    minLength: 2,
    maxLength: 12,
  });
  const property = fc.asyncProperty(steps, async (script) => {
    const stores = [createMemoryStorage(), createMemoryStorage(), createMemoryStorage()];
    const replies = script.map(() => says('Done.'));
    const { assistant, model } = await openTab({ storage: stores[0] }, replies);
    // A switch may stop a turn before it calls the model.
    allowUnusedReplies(model);
    for (const { user, sends, waits } of script) {
      assistant.update({ storage: createMemoryStorage(stores[user].records) });
      if (sends) void assistant.send(`user-${user}`);
      if (waits) await assistant.idle();
    }
    await assistant.idle();
    await (await assistant.archive()).list();

    const findOtherUsers = (text, user) =>
      [...text.matchAll(/user-(\d)/g)].filter(([, index]) => Number(index) !== user);
    expect(stores.flatMap((store, user) => findOtherUsers(serializeRecords(store), user))).toEqual(
      [],
    );
    expect(findOtherUsers(getTexts(assistant).join(), script.at(-1).user)).toEqual([]);
  });
  await fc.assert(property, { seed: 13, numRuns: 200 });
});
