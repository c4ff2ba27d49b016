import { Assistant } from 'assistant-shell';
import { historyFault } from 'assistant-shell/testing';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createMapAgent } from '../helpers/map-app.js';
import { createMemoryStorage } from '../helpers/memory-storage.js';
import {
  createToolCallEvent,
  createDeltaEvent,
  doneEvent,
  formatSseEvents,
} from '../helpers/http-chat.js';

const actions = [
  'send',
  'send',
  'stop',
  'approve',
  'approve',
  'decline',
  'fail',
  'retry',
  'regenerate',
  'clear',
  'reload',
  'second tab',
  'switch tab',
];
const waitForTick = () => new Promise((resolve) => setImmediate(resolve));

it('leaves a valid history, and runs no tool twice or unapproved, in any order of events', async () => {
  let deletionCount = 0;

  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.constantFrom(...actions), fc.nat(12)), {
      minLength: 5,
      maxLength: 30,
      size: 'max',
    }),
    async (script) => {
      const records = new Map();
      const historyErrors = [];
      const executedTools = [];
      const approvedLayers = new Set();
      let layerCount = 0;
      let failsNextRequest = false;

      async function fetch(_, { body }) {
        const { messages } = JSON.parse(body);
        historyErrors.push(historyFault(messages));
        await waitForTick();
        const calls = ['query_layer', 'delete_layer', 'delete_layer'].map((name, index) =>
          createToolCallEvent({
            index,
            id: `call_${index}`,
            name,
            args: `{"layer":"layer ${++layerCount}"}`,
          }),
        );
        const events = [
          createDeltaEvent({ content: 'Working.' }),
          ...(messages.at(-1).role === 'user' ? calls : []),
          ...(failsNextRequest ? [] : [doneEvent]),
        ];
        failsNextRequest = false;
        return new Response(formatSseEvents(events));
      }

      function openTab() {
        // A closed page writes nothing more, and runs nothing more.
        const tab = { closed: false };
        const storage = createMemoryStorage(records);
        const write = async (change) => {
          await waitForTick();
          return tab.closed ? new Promise(() => {}) : storage.write(change);
        };
        const createExecute =
          (name) =>
          async ({ layer }) => {
            if (!tab.closed) executedTools.push([name, layer]);
            await waitForTick();
          };
        const { agent } = createMapAgent({
          execute: { query_layer: createExecute('query'), delete_layer: createExecute('delete') },
        });
        tab.assistant = new Assistant({
          baseUrl: 'http://127.0.0.1/v1',
          fetch,
          agents: [agent],
          storage: { read: storage.read, write },
          skillifyDisabled: true,
        });
        return tab;
      }

      const tabs = [openTab()];
      await tabs[0].assistant.preload();
      const expectBadCommand = (error) => expect(error.code).toBe('bad-command');
      for (const [action, tickCount] of script) {
        const { assistant } = tabs[0];
        if (action === 'send') void assistant.send('Go');
        if (action === 'stop') assistant.stop();
        if (action === 'approve') approvedLayers.add(assistant.interrupt?.tool.args.layer);
        if (action === 'approve' || action === 'decline') assistant.answer(action === 'approve');
        if (action === 'fail') failsNextRequest = true;
        if (action === 'retry') assistant.retry().catch(expectBadCommand);
        if (action === 'regenerate')
          assistant.regenerate(assistant.messages.at(-1)?.id).catch(expectBadCommand);
        if (action === 'clear') void assistant.clear();
        if (action === 'reload') tabs.shift().closed = true;
        if (action === 'reload' || action === 'second tab') tabs.unshift(openTab());
        if (action === 'switch tab') tabs.push(tabs.shift());
        for (let count = 0; count < tickCount * 2; count++) await waitForTick();
      }

      const { assistant } = tabs[0];
      assistant.subscribe(({ type }) => type === 'question-asked' && assistant.answer(false));
      await (await assistant.archive()).list();
      failsNextRequest = false;
      await assistant.send('Last');
      for (const tab of tabs) tab.closed = true;

      expect(historyErrors.filter(Boolean)).toEqual([]);
      expect(new Set(executedTools.map(String)).size).toBe(executedTools.length);
      expect(
        executedTools.filter(([name, layer]) => name === 'delete' && !approvedLayers.has(layer)),
      ).toEqual([]);
      expect(assistant.messages.filter(({ isStreaming }) => isStreaming)).toEqual([]);
      expect(assistant.messages.at(-2).content).toBe('Last');
      deletionCount += executedTools.filter(([name]) => name === 'delete').length;
    },
  );

  await fc.assert(property, { seed: 6, numRuns: 300 });
  expect(deletionCount).toBeGreaterThan(30);
}, 120_000);
