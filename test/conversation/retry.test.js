import { callsTool, says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { neverSettle, openTab, streamAndHang } from '../helpers/open-tab.js';
import { waitForEvent } from '../helpers/map-app.js';
import { createMemoryStorage } from '../helpers/memory-storage.js';

const partialText = 'The route passes';

const failAfter = (text) =>
  async function* () {
    yield* says(text);
    throw new Error('HTTP 503');
  };

async function stopDuringAnswer(replies, settings) {
  const tab = await openTab(settings, [streamAndHang(partialText), ...replies]);
  void tab.assistant.send('Route?');
  await waitForEvent(tab.assistant, 'text-delta');
  tab.assistant.stop();
  return tab;
}

it.each([
  ['before any text', [failAfter('')], partialText],
  ['with less text', [failAfter('The')], partialText],
  ['after a tool call', [callsTool('list_layers'), failAfter('')], partialText],
  ['with more text', [failAfter('The route passes the old')], 'The route passes the old'],
])('keeps the longer partial answer when a Retry fails %s', async (_, replies, content) => {
  const { assistant } = await stopDuringAnswer([...replies, failAfter(''), says('Go north.')]);
  expect(await assistant.retry()).toMatchObject({ status: 'failed', content });
  expect(await assistant.retry()).toMatchObject({ status: 'failed', content });

  const reply = await assistant.retry();
  expect(reply).toMatchObject({ status: 'complete', content: 'Go north.' });
  expect(JSON.stringify(reply)).not.toContain(partialText);
});

it('keeps the partial answer when a Retry is stopped, or its page closes', async () => {
  const storage = createMemoryStorage();
  const { assistant, archive } = await stopDuringAnswer([neverSettle], { storage });
  void assistant.retry();
  await waitForEvent(assistant, 'step-start');
  await archive.list();
  const reloaded = await openTab({ storage });
  expect(reloaded.assistant.messages[1]).toMatchObject({
    status: 'interrupted',
    content: partialText,
  });

  assistant.stop();
  expect(assistant.messages[1]).toMatchObject({ status: 'stopped', content: partialText });
});
