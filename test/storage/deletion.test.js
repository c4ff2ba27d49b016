import 'fake-indexeddb/auto';
import { says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { waitForEvent } from '../helpers/map-app.js';
import { createMemoryStorage } from '../helpers/memory-storage.js';
import { getTexts, openTab, serializeRecords, streamAndHang } from '../helpers/open-tab.js';

it.each([
  ['idle', says('One.'), 'turn-end'],
  ['streaming', streamAndHang('One.'), 'text-delta'],
])('closes a deleted conversation in a tab that is %s', async (persist, reply, eventType) => {
  const first = await openTab({ persist }, [reply]);
  void first.assistant.send('First');
  await waitForEvent(first.assistant, eventType);
  await first.archive.list();
  const second = await openTab({ persist });
  await second.assistant.clear();

  await expect.poll(() => first.assistant.messages, { timeout: 10_000 }).toEqual([]);
  expect(first.assistant.busy).toBe(false);
  expect(first.errors).toMatchObject([{ subcode: 'conversation-deleted' }]);
  expect(await first.archive.list()).toEqual([]);
});

it('keeps only the new message when a tab sends in a deleted conversation', async () => {
  const storage = createMemoryStorage();
  const first = await openTab({ storage }, [says('Old answer')]);
  await first.assistant.send('Old question');
  const second = await openTab({ storage }, [says('New answer')]);
  await first.assistant.clear();
  await second.assistant.send('New question');
  await second.assistant.retry();

  expect(getTexts(second.assistant)).toEqual(['New question', 'New answer']);
  expect(serializeRecords(storage)).not.toContain('Old');
  expect(await first.archive.list()).toMatchObject([{ title: 'New question' }]);
});

it('also deletes the messages that another tab saves during the deletion', async () => {
  const storage = createMemoryStorage();
  const first = await openTab({ storage }, [says('One.'), says('Two.')]);
  await first.assistant.send('First');
  let pendingSend = () => first.assistant.send('Second');
  const write = async (change) => {
    if (Object.values(change.values).includes(undefined)) {
      await pendingSend?.();
      pendingSend = undefined;
    }
    return storage.write(change);
  };
  await (await openTab({ storage: { ...storage, write } })).assistant.clear();
  expect([...storage.records.keys()]).toEqual(['setting/open']);
});
