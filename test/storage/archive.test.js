import 'fake-indexeddb/auto';
import {
  askPerson,
  createHumanInTheLoopMiddleware,
  exportConversation,
  FunctionAgent,
  FunctionTool,
  importConversation,
} from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { getToolCalls, waitForEvent, waitForInterrupt } from '../helpers/map-app.js';
import { createMemoryStorage } from '../helpers/memory-storage.js';
import {
  getTexts,
  neverSettle,
  openTab,
  serializeRecords,
  streamAndHang,
} from '../helpers/open-tab.js';
import { allowUnusedReplies } from '../helpers/checked-scripted-model.js';

const deleteCall = callsTool('delete_layer', { layer: 'roads' });

async function openTabWithInterrupt(storage, replies = [], agentOptions) {
  const tab = await openTab(
    { storage },
    [[...callsTool('list_layers'), ...deleteCall], ...replies],
    agentOptions,
  );
  void tab.assistant.send('Delete the roads');
  await waitForInterrupt(tab.assistant);
  await tab.archive.list();
  return tab;
}

it('keeps several named conversations in IndexedDB, and reopens the last one', async () => {
  const first = await openTab({ persist: 'named' }, [says('In Córdoba.'), says('Two.')]);
  await first.assistant.send('Where is the museum?');
  const museum = first.assistant.conversation.id;
  await first.archive.create();
  await first.assistant.send('How many parks?');
  await first.archive.rename(museum, 'Museums');

  const { assistant, archive } = await openTab({ persist: 'named' });
  expect(getTexts(assistant)).toEqual(['How many parks?', 'Two.']);
  expect((await archive.list()).map(({ title }) => title).sort()).toEqual([
    'How many parks?',
    'Museums',
  ]);
  expect(await archive.list('cordoba')).toMatchObject([{ id: museum }]);
  await archive.open(museum);
  expect(getTexts(assistant)).toEqual(['Where is the museum?', 'In Córdoba.']);
  await assistant.clear();
  expect(await archive.list()).toMatchObject([{ title: 'How many parks?' }]);
  expect((await openTab({ persist: 'another' })).assistant.messages).toEqual([]);
});

it('does not store the API key', async () => {
  const storage = createMemoryStorage();
  const { assistant } = await openTab({ storage, apiKey: 'sk-never-stored' }, [says('Hi.')]);
  await assistant.send('Hello');
  expect(serializeRecords(storage)).toContain('Hello');
  expect(serializeRecords(storage)).not.toContain('sk-never-stored');
});

describe('a reload', () => {
  it('keeps the partial answer', async () => {
    const storage = createMemoryStorage();
    const first = await openTab({ storage }, [streamAndHang('The route passes')]);
    void first.assistant.send('Route?');
    await expect.poll(() => serializeRecords(storage)).toContain('The route passes');

    const { assistant } = await openTab({ storage }, [says('The route passes the park.')]);
    expect(assistant.messages[1]).toMatchObject({
      content: 'The route passes',
      status: 'interrupted',
      isStreaming: false,
    });
    expect((await assistant.retry()).content).toBe('The route passes the park.');
  });

  it('restores a pending approval, which runs the tool once', async () => {
    const storage = createMemoryStorage();
    await openTabWithInterrupt(storage);
    const { assistant, executedTools } = await openTab({ storage }, [says('Gone.')]);
    expect(executedTools).toEqual([]);
    expect(assistant.interrupt.tool).toEqual({ name: 'delete_layer', args: { layer: 'roads' } });

    expect([assistant.answer(true), assistant.answer(true)]).toEqual([true, false]);
    await assistant.idle();
    expect(executedTools).toEqual(['delete_layer roads']);
    expect(assistant.messages[1]).toMatchObject({ content: 'Gone.', status: 'complete' });
    expect((await openTab({ storage })).assistant.busy).toBe(false);
  });

  it('restores a form, which still validates', async () => {
    const storage = createMemoryStorage();
    const form = { interrupt: () => ({ kind: 'form' }) };
    await openTabWithInterrupt(storage, [], form);
    const { assistant, executedTools } = await openTab({ storage }, [says('Gone.')], form);
    assistant.answer({ layer: 12 });
    await waitForEvent(assistant, 'question-refused');
    assistant.answer({ layer: 'paths' });
    await assistant.idle();
    expect(executedTools).toEqual(['delete_layer paths']);
  });

  it('interrupts again when the message of the interrupt has changed', async () => {
    const storage = createMemoryStorage();
    await openTabWithInterrupt(storage, [], { interrupt: () => ({ message: 'Delete 3 roads?' }) });
    const { assistant, executedTools } = await openTab({ storage }, [], {
      interrupt: () => ({ message: 'Delete 900 roads?' }),
    });
    assistant.answer(true);
    expect((await waitForInterrupt(assistant)).message).toBe('Delete 900 roads?');
    expect(executedTools).toEqual([]);
  });

  it('names the missing agent when its restored interrupt is answered', async () => {
    const storage = createMemoryStorage();
    await openTabWithInterrupt(storage);
    const { assistant } = await openTab({ storage, agents: [] });
    assistant.answer(true);
    await assistant.idle();
    expect(assistant.messages[1].error).toContain('"maps"');
  });

  it.each([
    ['is running', neverSettle],
    ['is waiting on its own interrupt', (_, config) => askPerson({}, config)],
  ])('marks a tool that %s as unknown, and does not run it again', async (_, list_layers) => {
    const storage = createMemoryStorage();
    const first = await openTab({ storage }, [callsTool('list_layers')], {
      execute: { list_layers },
    });
    void first.assistant.send('Layers?');
    await expect.poll(() => first.executedTools).toHaveLength(1);
    await first.archive.list();

    const { assistant, executedTools, model } = await openTab({ storage }, [
      says('I cannot tell.'),
    ]);
    expect(assistant.busy).toBe(false);
    expect(getToolCalls(assistant.messages[1])[0].status).toBe('unknown');
    await assistant.retry();
    expect(executedTools).toEqual([]);
    expect(model.requests[0].messages.at(-1).content).toContain('Outcome unknown');
  });
});

describe('two tabs', () => {
  it('run an approved tool once when both approve', async () => {
    const storage = createMemoryStorage();
    const tabs = [
      await openTabWithInterrupt(storage, [says('Gone.')]),
      await openTab({ storage }, [says('Gone.')]),
      await openTab({ storage }, [says('Gone.')]),
    ];
    // Only the tab whose answer is stored first calls its model.
    for (const { model } of tabs) allowUnusedReplies(model);
    for (const { assistant } of tabs) assistant.answer(true);
    await Promise.all(tabs.map(({ assistant }) => assistant.idle()));
    expect(tabs.flatMap(({ executedTools }) => executedTools)).toEqual([
      'list_layers',
      'delete_layer roads',
    ]);
    expect(tabs.flatMap(({ errors }) => errors)).toMatchObject(
      Array(2).fill({ code: 'storage-conflict', subcode: 'answer-not-used' }),
    );
  });

  it('lose neither message when both write', async () => {
    const storage = createMemoryStorage();
    const first = await openTab({ storage }, [says('One.'), says('Left.')]);
    await first.assistant.send('Start');
    const second = await openTab({ storage }, [says('Right.')]);
    await first.assistant.send('Go left');
    await second.assistant.send('Go right');
    expect(await first.archive.list('left')).toMatchObject([{ messageCount: 4 }]);
    expect(await first.archive.list('right')).toMatchObject([{ messageCount: 4 }]);
    expect(second.errors).toMatchObject([
      { code: 'storage-conflict', subcode: 'conversation-copied' },
    ]);
  });

  it('synchronize through IndexedDB', async () => {
    const first = await openTab({ persist: 'follow' }, [says('One.'), says('Two.')]);
    await first.assistant.send('First');
    const second = await openTab({ persist: 'follow' });
    await first.assistant.send('Second');
    await expect
      .poll(() => getTexts(second.assistant), { timeout: 10_000 })
      .toEqual(['First', 'One.', 'Second', 'Two.']);
  });
});

describe('a full store', () => {
  const quotaError = new DOMException('Quota exceeded', 'QuotaExceededError');

  it('reports one error, overwrites nothing, and saves once writes succeed', async () => {
    const storage = createMemoryStorage();
    const { assistant, errors, executedTools } = await openTab({ storage }, [
      says('One.'),
      callsTool('list_layers'),
      says('Two.'),
      says('Three.'),
    ]);
    await assistant.send('First');
    const before = new Map(storage.records);
    storage.failure = quotaError;
    expect((await assistant.send('Second')).content).toBe('Two.');
    expect(executedTools).toEqual(['list_layers']);
    expect(errors).toMatchObject([{ code: 'storage-failed', subcode: 'storage-full' }]);
    expect(storage.records).toEqual(before);

    storage.failure = undefined;
    await assistant.send('Third');
    expect((await openTab({ storage })).assistant.messages).toHaveLength(6);
  });

  it('does not act on an approval that would be restored after a reload', async () => {
    const storage = createMemoryStorage();
    const { assistant, executedTools } = await openTabWithInterrupt(storage, [
      says('It did not run.'),
    ]);
    storage.failure = quotaError;
    assistant.answer(true);
    await assistant.idle();
    expect(executedTools).toEqual(['list_layers']);
    expect(getToolCalls(assistant.messages[1])[1].result).toContain('could not be saved');
  });
});

it.each([
  ['message/1', '{"id":"x","role":"assistant","runs":[7]}', 'messages[1]'],
  ['message/0', '{"id":', 'messages[0]'],
  ['head', 'null', 'version'],
  ['head', '{"version":99}', '99'],
])('reports an invalid %s record, leaves it intact, and continues', async (part, value, cause) => {
  const storage = createMemoryStorage();
  const first = await openTab({ storage }, [says('One.')]);
  await first.assistant.send('First');
  const key = `conversation/${first.assistant.conversation.id}/${part}`;
  storage.records.set(key, value);

  const { assistant, errors } = await openTab({ storage }, [says('Two.')]);
  expect(errors).toMatchObject([
    {
      code: 'storage-failed',
      subcode: 'invalid-conversation',
      message: expect.stringContaining(cause),
    },
  ]);
  expect((await assistant.send('Second')).content).toBe('Two.');
  expect(storage.records.get(key)).toBe(value);
});

describe('export and import', () => {
  it('preserve a conversation and its branches, and ignore a BOM', async () => {
    const { assistant } = await openTab({}, [callsTool('list_layers'), says('One.'), says('Uno.')]);
    await assistant.regenerate((await assistant.send('Layers?')).id);
    const copy = importConversation(`\uFEFF${exportConversation(assistant.conversation)}`);
    expect(copy).toEqual({ ...assistant.conversation, id: copy.id });
  });

  it('expire a pending interrupt, so that a copy cannot run the call', async () => {
    const { assistant } = await openTabWithInterrupt(createMemoryStorage());
    const [, reply] = importConversation(exportConversation(assistant.conversation)).messages;
    expect(reply).toMatchObject({
      interrupt: undefined,
      error: expect.stringContaining('expired'),
    });
  });

  it.each([
    ['hello', 'not a JSON object'],
    ['{}', 'version'],
    ['{"version":1,"conversation":{"messages":[{}]}}', 'messages[0]'],
  ])('reject %s', (text, cause) => {
    expect(() => importConversation(text)).toThrow(
      expect.objectContaining({
        subcode: 'invalid-conversation',
        message: expect.stringContaining(cause),
      }),
    );
  });
});

describe('an answer to a restored interrupt', () => {
  const createUnguardedToolOptions = (executedTools) => ({
    toolLoaders: {
      delete_layer: () =>
        new FunctionTool({
          name: 'delete_layer',
          description: '',
          execute: () => executedTools.push('deleted'),
        }),
    },
  });

  it.each([
    [false, []],
    [true, ['deleted']],
    [{ layer: 'paths' }, []],
  ])('of %j applies when the tool no longer requires approval', async (answer, expected) => {
    const storage = createMemoryStorage();
    await openTabWithInterrupt(storage);
    const executedTools = [];
    const { assistant } = await openTab(
      { storage },
      [says('Done.')],
      createUnguardedToolOptions(executedTools),
    );
    assistant.answer(answer);
    await assistant.idle();
    expect(executedTools).toEqual(expected);
    expect(assistant.messages[1].status).toBe('complete');
  });

  it('runs an approved agent in one tab only', async () => {
    let runCount = 0;
    const settings = {
      storage: createMemoryStorage(),
      agents: [
        new FunctionAgent({
          name: 'Pay',
          middlewares: [createHumanInTheLoopMiddleware()],
          execute: () => `Paid ${++runCount}`,
        }),
      ],
    };
    const first = await openTab(settings);
    void first.assistant.send('Pay');
    await waitForInterrupt(first.assistant);
    await first.archive.list();
    for (const { assistant } of [first, await openTab(settings)]) {
      assistant.answer(true);
      await assistant.idle();
    }
    expect(runCount).toBe(1);
  });

  it('is possible after a message that the app inserted, but not in a copy', async () => {
    const storage = createMemoryStorage();
    const first = await openTabWithInterrupt(storage);
    first.assistant.splice(2, 0, { id: 'tip', role: 'assistant', content: 'A tip.' });
    await first.archive.list();
    const { assistant, archive } = await openTab({ storage });
    expect(assistant.interrupt.tool.name).toBe('delete_layer');
    assistant.open(await archive.read(assistant.conversation.id));
    expect(assistant.interrupt).toBeUndefined();
  });
});

describe('a change of user', () => {
  it.each([[['second']], [[null, 'second']]])(
    'through %j shows and stores nothing of the previous user, even during a turn',
    async (keys) => {
      const stores = { first: createMemoryStorage(), second: createMemoryStorage() };
      const { assistant } = await openTab({ persist: 'first', storage: stores.first }, [
        streamAndHang('A private answer'),
        says('Hi.'),
      ]);
      void assistant.send('A private question');
      await waitForEvent(assistant, 'text-delta');
      for (const persist of keys) assistant.update({ persist, storage: stores[persist] ?? null });
      await assistant.send('Hello');

      expect(getTexts(assistant)).toEqual(['Hello', 'Hi.']);
      expect(serializeRecords(stores.second)).not.toContain('private');
      expect(serializeRecords(stores.first)).toContain('A private answer');
    },
  );

  it('to no user clears the conversation', async () => {
    const { assistant } = await openTab({ persist: 'leaving' }, [says('Hi.')]);
    await assistant.send('Hello');
    assistant.update({ persist: null });
    await assistant.idle();
    expect(assistant.messages).toEqual([]);
  });
});

it('does not store a conversation that has only a welcome message', async () => {
  const { assistant, archive } = await openTab({ storage: createMemoryStorage() });
  assistant.splice(0, 0, { id: 'welcome', role: 'assistant', content: 'Welcome.' });
  expect(await archive.list()).toEqual([]);
});

it('keeps shared resources, and writes each once', async () => {
  const storage = createMemoryStorage();
  const { assistant } = await openTab({ storage }, [says('One.'), says('Two.')]);
  const attach = (payload) =>
    assistant.send('Here', {
      attachments: [
        { type: 'resource', name: 'a', resource: { kind: 'point', description: '', payload } },
      ],
    });
  await attach('first payload');
  const writes = [];
  const { write } = storage;
  storage.write = (change) => {
    writes.push(change);
    return write(change);
  };
  await attach('second payload');
  expect(JSON.stringify(writes)).not.toContain('first payload');
  expect((await openTab({ storage })).assistant.conversation.sharedResources).toMatchObject([
    { id: 'point-1' },
    { id: 'point-2' },
  ]);
});

it('stores a setting beside the conversations, and changes it from its stored value', async () => {
  const storage = createMemoryStorage();
  const openSetting = async () =>
    (await openTab({ storage })).archive.setting('count', Number.isInteger);
  await (await openSetting()).write(1);
  await (await openSetting()).change((count) => count + 1);
  expect(await (await openSetting()).read()).toBe(2);
});
