import { callsTool, says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { startApp } from '../helpers/element-app.js';

async function openOfflinePage(replies, query) {
  const app = await startApp(replies);
  const page = await app.openPage(query);
  await page.evaluate(() => document.querySelector('arcgis-assistant').componentOnReady());
  await app.context.setOffline(true);
  return { app, page };
}

it.each(['', '?persist=chat'])(
  'keeps a first message that was sent offline, and Retry answers it online: "%s"',
  async (query) => {
    const { app, page } = await openOfflinePage(
      [callsTool('list_layers'), says('Two layers.')],
      query,
    );
    await page.sendMessage('List the layers');
    await page.getByRole('alert').getByText('Part of the chat did not load.').waitFor();
    await page.waitForText('List the layers');
    await page.getButton('Retry').click();
    await page.getByRole('alert').getByText('Part of the chat did not load.').waitFor();
    await page.waitForText('List the layers');

    await app.context.setOffline(false);
    await page.locator('[part=error]').getByRole('button', { name: 'Retry' }).click();
    await page.waitForText('Two layers.');
    expect(app.executedTools).toEqual(['list_layers']);
    expect(await page.locator('[part=notice]').count()).toBe(0);
  },
);

it('a file chosen offline is attached by Retry online, and later files attach too', async () => {
  const { app, page } = await openOfflinePage([says('Read.')]);
  const attachFile = (name) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(`row,${name}`) });
  await attachFile('first.csv');
  await page.getByRole('alert').getByText('Part of the chat did not load.').waitFor();

  await app.context.setOffline(false);
  await page.getButton('Retry').click();
  await page.getButton('Remove first.csv').waitFor();
  await attachFile('second.csv');
  await page.sendMessage('Read these');
  await page.waitForText('Read.');
  expect(JSON.stringify(app.endpoint.requests[0].body)).toMatch(/row,first.csv.*row,second.csv/);
});

it('form edits survive a real reload', async () => {
  const app = await startApp([callsTool('rename_layer', { layer: 'roads' }), says('Renamed.')]);
  const page = await app.openPage('?persist=chat');
  await page.sendMessage('Rename');
  await page.getByLabel('Layer').fill('streets');
  await page.evaluate(async () =>
    (await document.querySelector('arcgis-assistant').assistant.archive()).commit(),
  );
  await page.reload();
  await page.getButton('Submit').click();
  await page.waitForText('Renamed.');
  expect(app.executedTools).toEqual(['rename_layer streets']);
});
