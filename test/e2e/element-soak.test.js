import { says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { createReplyStream, startApp } from '../helpers/element-app.js';

// The first mounts load the code, whose templates and styles stay by design.
const warmUpCount = 20;
const mountCount = 200;
const endings = ['answered', 'stopped in mid-stream', 'answered', 'left streaming'];
const getEnding = (index) => endings[index % endings.length];

/** Runs in the page. Tracks the ids of pending timers. */
function trackTimers() {
  const pendingIds = (window.pendingTimerIds = new Set());
  for (const kind of ['Timeout', 'Interval']) {
    const [set, clear] = [window[`set${kind}`], window[`clear${kind}`]];
    window[`clear${kind}`] = (id) => {
      pendingIds.delete(id);
      clear(id);
    };
    window[`set${kind}`] = (callback, ...rest) => {
      const id = set(
        (...args) => {
          if (kind === 'Timeout') pendingIds.delete(id);
          callback(...args);
        },
        ...rest,
      );
      pendingIds.add(id);
      return id;
    };
  }
}

/** Runs in the page. Mounts a chat, runs one turn, removes the chat, and returns the reply's status. */
async function mountAndRemove({ index, ending }) {
  const container = document.querySelector('#map');
  container.innerHTML = `<arcgis-assistant base-url="/v1" model="any" copy-enabled
    ${index % 5 ? '' : `persist="soak-${index}"`}>
    <arcgis-assistant-agent name="Maps" skills="/soak.md"></arcgis-assistant-agent>
  </arcgis-assistant>`;
  const chat = await container.firstChild.componentOnReady();
  const turn = chat.submitMessage(`Question ${index}`);
  const getReplyText = () =>
    chat.shadowRoot.querySelector('arcgis-assistant-message')?.plainText ?? '';
  while (!getReplyText().includes('Answer')) await new Promise(requestAnimationFrame);
  if (ending === 'answered') await turn;
  chat.remove();
  if (ending === 'stopped in mid-stream') chat.assistant.stop();
  if (ending === 'left streaming') await window.endReply(index);
  await turn;
  return chat.messages.at(-1).status;
}

async function countRetainedObjects(page, devTools) {
  const countInstances = async (name) => {
    const expression = `import('/one/assistant-shell.js').then((shell) => shell.${name}.prototype)`;
    const objectGroup = 'count';
    const { result } = await devTools.send('Runtime.evaluate', {
      expression,
      objectGroup,
      awaitPromise: true,
    });
    const { objects } = await devTools.send('Runtime.queryObjects', {
      prototypeObjectId: result.objectId,
      objectGroup,
    });
    await devTools.send('Runtime.releaseObjectGroup', { objectGroup });
    return Number(/\d+/.exec(objects.description));
  };
  // One collection frees the element, a task then closes its database, and the next frees that.
  for (let round = 0; round < 4; round++) {
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
    );
    await devTools.send('HeapProfiler.collectGarbage');
  }
  const [elements, assistants] = [
    await countInstances('ArcgisAssistant'),
    await countInstances('Assistant'),
  ];
  const { nodes, jsEventListeners: listeners } = await devTools.send('Memory.getDOMCounters');
  const timers = await page.evaluate(() => window.pendingTimerIds.size);
  return { elements, assistants, nodes, listeners, timers };
}

it('200 mounts and unmounts, each with a turn, leave no element, listener or timer', async ({
  annotate,
}) => {
  const replies = Array.from({ length: warmUpCount + mountCount }, (_, index) => {
    const text = `**Answer** ${index}\n\n- a\n- b`;
    if (getEnding(index) === 'answered') return says(text);
    const reply = createReplyStream();
    reply.writeText(text);
    return reply;
  });
  const app = await startApp(replies, { initScript: trackTimers });
  await app.context.exposeFunction('endReply', (index) => void replies[index].end());
  const page = await app.openPage();
  const devTools = await app.context.newCDPSession(page);
  const getHeapKb = async () =>
    Math.round((await devTools.send('Runtime.getHeapUsage')).usedSize / 1000);
  const runMounts = async (startIndex, endIndex) => {
    for (let index = startIndex; index < endIndex; index++) {
      const ending = getEnding(index);
      const status = await page.evaluate(mountAndRemove, { index, ending });
      expect(status).toBe(ending.startsWith('stopped') ? 'stopped' : 'complete');
    }
  };

  await runMounts(0, warmUpCount);
  const before = await countRetainedObjects(page, devTools);
  const heapBefore = await getHeapKb();
  await runMounts(warmUpCount, warmUpCount + mountCount);
  const after = await countRetainedObjects(page, devTools);
  await annotate(JSON.stringify({ before, after, heapKb: [heapBefore, await getHeapKb()] }));

  expect(after).toEqual({ ...before, elements: 0, assistants: 0, timers: 0 });
  expect(app.consoleErrors).toEqual([]);
}, 240_000);
