import 'fake-indexeddb/auto';
import { callsTool, says } from 'assistant-shell/testing';
import { afterEach, expect, it, vi } from 'vitest';
import { createMemoryStorage } from '../helpers/memory-storage.js';
import {
  createTab,
  getTexts,
  neverSettle,
  openTab,
  serializeRecords,
} from '../helpers/open-tab.js';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const maxWriteCount = 50;

it.each([
  [
    'compares a missing key as null',
    { write: async ({ expect }) => !expect || expect.value === null },
  ],
  ['returns nothing from write', { write: async () => {} }],
  ['returns a response from write', { write: async () => new Response() }],
  ['always returns false from write', { write: async () => false }],
  ['returns null from read', { read: async () => null }],
  ['returns a Map from read', { read: async () => new Map() }],
  ['returns parsed values from read', { read: async (prefix) => ({ [prefix]: { version: 1 } }) }],
])('reports a contract violation, and answers, when a store %s', async (_, methods) => {
  const storage = { ...createMemoryStorage(), ...methods };
  const { write } = storage;
  let writeCount = 0;
  storage.write = (change) => (++writeCount > maxWriteCount ? neverSettle() : write(change));
  const { assistant, errors } = await openTab({ storage }, [says('One.'), says('Two.')]);
  await assistant.send('First');
  await assistant.send('Second');

  expect(getTexts(assistant)).toEqual(['First', 'One.', 'Second', 'Two.']);
  expect(errors).toMatchObject([
    { code: 'storage-failed', message: expect.stringContaining('ConversationStorage') },
  ]);
  expect(writeCount).toBeLessThan(maxWriteCount);
});

it.each([[['read']], [['write']], [['read', 'write']]])(
  'times out, and answers, when %j never settles',
  async (methods) => {
    const warmTab = await openTab({ storage: createMemoryStorage() }, [
      callsTool('list_layers'),
      says('Hi.'),
    ]);
    await warmTab.assistant.send('Loads the lazy modules');
    const storage = createMemoryStorage();
    for (const method of methods) storage[method] = neverSettle;
    vi.useFakeTimers();
    const { assistant, errors } = createTab({ storage }, [callsTool('list_layers'), says('One.')]);
    const start = Date.now();
    let reply;
    void assistant.send('First').then((finished) => (reply = finished));
    await vi.waitUntil(() => (vi.advanceTimersByTime(200), reply), { interval: 2, timeout: 9000 });

    expect(reply.content).toBe('One.');
    expect(Date.now() - start).toBeLessThan(25_000);
    expect(errors).toMatchObject([{ code: 'storage-failed' }]);
  },
);

it('makes no copy when a write is applied but its response is lost', async () => {
  const storage = createMemoryStorage();
  const { assistant, archive, errors } = await openTab({ storage }, [says('One.'), says('Two.')]);
  await assistant.send('First');
  const { write } = storage;
  vi.spyOn(storage, 'write').mockImplementationOnce(async (change) => {
    await write(change);
    throw new TypeError('Failed to fetch');
  });
  await assistant.send('Second');

  expect(errors).toMatchObject([{ code: 'storage-failed' }]);
  expect(await archive.list()).toMatchObject([{ messageCount: 4 }]);
  expect(serializeRecords(storage)).toContain('Two.');
});

it('reads the learned skills again after a read fails', async () => {
  const skill = { name: 'learned', description: 'Lists layers.', instructions: 'List them.' };
  const value = { saved: [{ agentId: 'maps', skill }], dismissed: [] };
  const storage = createMemoryStorage(
    new Map([['setting/learned', JSON.stringify({ version: 1, value })]]),
  );
  const { assistant } = await openTab({ storage });
  const hasSkill = async () => (await assistant.commands()).some(({ text }) => text === '/learned');
  vi.spyOn(storage, 'read').mockRejectedValueOnce(new Error('HTTP 503'));
  expect([await hasSkill(), await hasSkill()]).toEqual([false, true]);
});

it('opens IndexedDB again after an open fails', async () => {
  const { open } = indexedDB;
  vi.spyOn(indexedDB, 'open').mockImplementationOnce(() => {
    const request = open.call(indexedDB, 'failing', 1);
    request.addEventListener('upgradeneeded', () => request.transaction.abort());
    return request;
  });
  const { assistant, errors } = await openTab({ persist: 'reopened' }, [says('One.')]);
  await assistant.send('First');
  expect(errors).toMatchObject([{ code: 'storage-failed' }]);
  expect(getTexts((await openTab({ persist: 'reopened' })).assistant)).toEqual(['First', 'One.']);
});
