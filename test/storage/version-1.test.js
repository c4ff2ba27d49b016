import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import {
  createHumanInTheLoopToolMiddleware,
  exportConversation,
  FunctionTool,
  importConversation,
  SkillAgent,
} from 'assistant-shell';
import { says } from 'assistant-shell/testing';
import { openDB } from 'idb';
import { expect, it } from 'vitest';
import { createSkillLoader, createStringSchema } from '../helpers/map-app.js';
import { createMemoryStorage } from '../helpers/memory-storage.js';
import { openTab } from '../helpers/open-tab.js';

const readFixture = (name) =>
  readFileSync(new URL(`fixtures/stored-v1/${name}`, import.meta.url), 'utf8');
const exportText = readFixture('export.json');
const records = JSON.parse(readFixture('storage-records.json'));
const id = JSON.parse(records['setting/open']).value;

/** Undo functions do not outlive their page, so `undo: 'available'` is dropped on load. */
const parseStored = (json) =>
  JSON.parse(json, (key, value) => (key === 'undo' ? undefined : value));
const parseRecord = (name) => parseStored(records[`conversation/${id}/${name}`]);

const seedStores = {
  'a custom store': () => ({ storage: createMemoryStorage(new Map(Object.entries(records))) }),
  async IndexedDB() {
    const database = await openDB('assistant-shell:version-1', 1, {
      upgrade: (created) => created.createObjectStore('records'),
    });
    for (const [key, value] of Object.entries(records)) await database.put('records', value, key);
    database.close();
    return { persist: 'version-1' };
  },
};

it('imports a version 1 export without loss, and exports it again', () => {
  const conversation = importConversation(exportText);
  const expected = { ...parseStored(exportText).conversation, id: expect.any(String) };
  expect(conversation).toEqual(expected);
  expect(importConversation(exportConversation(conversation))).toEqual(expected);
});

it.each(Object.keys(seedStores))(
  'opens version 1 records in %s whole, with a working approval and branch',
  async (storeName) => {
    const closedSites = [];
    const tool = new FunctionTool({
      name: 'close_site',
      description: 'Closes a site.',
      inputSchema: createStringSchema('name'),
      middlewares: [createHumanInTheLoopToolMiddleware()],
      execute: ({ name }) => closedSites.push(name),
    });
    const agent = new SkillAgent({
      id: 'sites',
      name: 'Sites',
      description: 'Manages sites.',
      skillLoaders: [createSkillLoader('sites', 'close_site')],
      tools: [tool],
    });
    const settings = { ...(await seedStores[storeName]()), agents: [agent] };
    const { assistant, archive, errors } = await openTab(settings, [says('Closed.')]);

    expect(assistant.conversation).toEqual({
      id,
      messages: Array.from({ length: 6 }, (_, index) => parseRecord(`message/${index}`)),
      sharedState: {},
      sharedResources: [],
      forks: parseRecord('forks'),
    });
    expect(await archive.list()).toEqual([JSON.parse(records[`summary/${id}`])]);

    assistant.answer(true);
    await assistant.idle();
    expect(closedSites).toEqual(['North Park']);
    expect(assistant.messages[5]).toMatchObject({ content: 'Closed.', status: 'complete' });

    assistant.showBranch(assistant.messages[3].id, 0);
    expect(assistant.messages.at(-1).content).toBe('First version.');
    expect(assistant.conversation.sharedResources).toMatchObject([{ payload: { x: 10, y: 50 } }]);
    expect(await archive.list()).toMatchObject([{ id }]);
    expect(errors).toEqual([]);
  },
);
