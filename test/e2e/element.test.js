import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { callsTool, says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { buildDirectory, createReplyStream, startApp } from '../helpers/element-app.js';

const createDeleteCall = (layer) => callsTool('delete_layer', { layer });
const markdownReply = says('**Gone.**\n\n| a | b |\n|:-:|--:|\n| 1 | 2 |\n\n```js\nlet a;\n```');

it('loads at most 50 kB, gzipped, before the user focuses the message input', async () => {
  const app = await startApp([]);
  const names = [];
  app.context.on('request', (request) =>
    names.push(...(request.url().match(/(?<=\/one\/).+/) ?? [])),
  );
  const page = await app.openPage();
  await page.evaluate(() => document.querySelector('arcgis-assistant').componentOnReady());
  const sizes = names.map(
    async (name) => gzipSync(await readFile(join(buildDirectory, name))).length,
  );
  expect(names).toContain('assistant-shell.js');
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThanOrEqual(50_000);
});

it('keyboard and wheel events do not propagate to a surrounding map, except Tab', async () => {
  const page = await (await startApp([])).openPage();
  await page.evaluate(() => {
    window.propagatedEvents = [];
    for (const type of ['keydown', 'keyup', 'keypress', 'wheel', 'mousedown', 'dblclick'])
      window.map.addEventListener(type, ({ key }) => window.propagatedEvents.push(key ?? type));
  });
  await page.messageInput.dblclick();
  await page.keyboard.type('n + 1 - 2');
  await page.keyboard.press('ArrowLeft');
  await page.locator('.scroller').press('ArrowDown');
  await page.mouse.wheel(0, -100);
  expect(await page.messageInput.inputValue()).toBe('n + 1 - 2');
  await page.getButton('Send').press('Tab');
  expect(await page.evaluate(() => [document.activeElement.text, window.propagatedEvents])).toEqual(
    ['After', ['Tab']],
  );
});

it('keeps the scroll position while streaming, and resumes auto-scroll at the bottom', async () => {
  const reply = createReplyStream();
  const page = await (await startApp([reply, says('Next.')])).openPage();
  const scroller = page.locator('.scroller');
  const getScrollTop = () => scroller.evaluate((element) => element.scrollTop);
  const getDistanceToBottom = () =>
    scroller.evaluate((element) => element.scrollHeight - element.clientHeight - element.scrollTop);
  let partCount = 0;
  const streamNextPart = () => {
    reply.writeText(`${'Line.\n\n'.repeat(20)}Part ${++partCount}.\n\n`);
    return page.waitForText(`Part ${partCount}.`);
  };
  const latestButton = page.getButton('Go to the latest message');

  await page.sendMessage('Hi');
  await streamNextPart();
  for (const scrollUp of [() => page.mouse.wheel(0, -40), () => scroller.press('ArrowUp')]) {
    await expect.poll(getDistanceToBottom).toBeLessThan(2);
    const initialScrollTop = await getScrollTop();
    await page.mouse.move(200, 200);
    await scrollUp();
    await expect.poll(getScrollTop).toBe(initialScrollTop - 40);
    await streamNextPart();
    expect(await getScrollTop()).toBe(initialScrollTop - 40);
    await latestButton.click();
    await streamNextPart();
  }
  await expect.poll(getDistanceToBottom).toBeLessThan(2);
  await scroller.evaluate((element) => (element.scrollTop = 0));
  await latestButton.waitFor();
  await page.sendMessage('More');
  await page.waitForText('Next.');
  await expect.poll(getDistanceToBottom).toBeLessThan(2);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

it('works when a second bundle also contains the package', async () => {
  const app = await startApp([callsTool('ask'), says('Both work.')]);
  const page = await app.openPage();
  // A string, because Vitest would rewrite `import()` in a function.
  await page.evaluate(`import('/two/assistant-shell.js').then((second) => {
    const middlewares = [second.createHumanInTheLoopToolMiddleware()];
    const execute = () => recordToolRun('ask');
    document.querySelector('arcgis-assistant-agent').agent = new second.SkillAgent({
      name: 'Second',
      tools: [new second.FunctionTool({ name: 'ask', description: 'Asks.', middlewares, execute })],
      skillLoaders: [async () => '---\\nname: a\\ndescription: A.\\nallowed-tools: ask\\n---\\nAsk.'],
    });
  })`);
  await page.sendMessage('Hi');
  await page.getButton('Approve').click();
  await page.waitForText('Both work.');
  expect([app.executedTools, app.consoleErrors]).toEqual([['ask'], []]);
});

it('warns once when another library has defined the tag', async () => {
  const initScript = () => customElements.define('arcgis-assistant', class extends HTMLElement {});
  const app = await startApp([], { initScript });
  await app.openPage();
  expect(app.consoleErrors).toEqual([
    expect.stringContaining('<arcgis-assistant> is already defined'),
  ]);
});

const pageOptions = {
  'under a strict policy': { policy: "default-src 'self'; require-trusted-types-for 'script'" },
  'with no TLS': {
    initScript: () => delete Crypto.prototype.randomUUID && delete Navigator.prototype.clipboard,
  },
};

it.each(Object.keys(pageOptions))('a full turn with an approval works %s', async (name) => {
  const app = await startApp(
    [createDeleteCall(7), createDeleteCall('roads'), markdownReply],
    pageOptions[name],
  );
  const page = await app.openPage('?persist=a');
  await page.sendMessage('Delete the roads');
  await page.getButton('Approve').click();
  await page.getButton('Regenerate').waitFor();
  await page.locator('summary').click();
  await page.waitForText('Failed');
  expect(await page.locator('strong').textContent()).toBe('Gone.');
  const bubble = page.locator('[part=user-message]');
  expect(await bubble.evaluate((element) => getComputedStyle(element).borderRadius)).toBe('18px');
  expect((await page.getButton('Copy').count()) > 0).toBe(Boolean(pageOptions[name].policy));
  expect([app.executedTools, app.consoleErrors]).toEqual([['delete_layer roads'], []]);
});

it('a double click approves one deletion, and the next call raises its own interrupt', async () => {
  const calls = [
    ...callsTool('list_layers'),
    ...createDeleteCall('roads'),
    ...createDeleteCall('rivers'),
  ];
  const app = await startApp([calls, says('One is gone.')]);
  const page = await app.openPage();
  await page.sendMessage('Delete both');
  await page.waitForText('roads');
  await page.getButton('Approve').dblclick({ delay: 80 });
  await page.waitForText('rivers');
  await page.getButton('Decline').click();
  await page.waitForText('One is gone.');
  expect(app.executedTools).toEqual(['list_layers', 'delete_layer roads']);
  const results = app.endpoint.requests[1].body.messages.filter(({ role }) => role === 'tool');
  expect(results.map(({ content }) => content)).toEqual([
    'ok',
    'ok',
    expect.stringContaining('declined'),
  ]);
});

/** Resolves once IndexedDB contains `text`. */
const waitForStoredText = (page, text) =>
  expect
    .poll(() =>
      page.evaluate(async () => {
        const awaitRequest = (request) =>
          new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await awaitRequest(indexedDB.open('assistant-shell:a'));
        return String(
          await awaitRequest(database.transaction('records').objectStore('records').getAll()),
        );
      }),
    )
    .toContain(text);

it('a reload during streaming keeps the partial reply, and offers Retry', async () => {
  const reply = createReplyStream();
  const page = await (await startApp([reply, says('Go north.')])).openPage('?persist=a');
  await page.sendMessage('Which way?');
  reply.writeText('The route passes');
  await page.waitForText('The route passes');
  await waitForStoredText(page, 'The route passes');
  await page.reload();
  await page.waitForText('The route passes');
  await page.waitForText('Cut short');
  await page.getButton('Retry').click();
  await page.waitForText('Go north.');
});

it('a form is restored after a reload, and the tool runs once with the edited arguments', async () => {
  const app = await startApp([callsTool('rename_layer', { layer: 'roads' }), says('Renamed.')]);
  const page = await app.openPage('?persist=a');
  await page.sendMessage('Rename');
  await page.getButton('Submit').waitFor();
  await waitForStoredText(page, '"form"');
  await page.reload();
  await page.getByRole('textbox', { name: /layer/i }).fill('streets');
  expect(app.executedTools).toEqual([]);
  await page.getButton('Submit').click();
  await page.waitForText('Renamed.');
  expect(app.executedTools).toEqual(['rename_layer streets']);
});

it('a call that two tabs approve runs once', async () => {
  const app = await startApp([createDeleteCall('roads'), says('Gone.')]);
  const first = await app.openPage('?persist=a');
  await first.sendMessage('Delete');
  await first.getButton('Approve').waitFor();
  await waitForStoredText(first, 'boolean-choice');
  await first.reload();
  const tabs = [first, await app.openPage('?persist=a')];
  const buttons = await Promise.all(tabs.map((tab) => tab.getButton('Approve').elementHandle()));
  await Promise.all(buttons.map((button) => button.evaluate((element) => element.click())));
  for (const tab of tabs) await tab.waitForText('Gone.');
  expect(app.executedTools).toEqual(['delete_layer roads']);
  for (const tab of tabs) expect(await tab.getButton('Approve').count()).toBe(0);
});
