import { callsTool, says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { createReplyStream, startApp } from '../helpers/element-app.js';

const flushSaves = (page) =>
  page.locator('arcgis-assistant').evaluate(async ({ assistant }) => {
    await (await assistant.archive()).list();
  });

it('shows a reply as running while its tab is open, and offers Retry once that tab closes', async () => {
  const reply = createReplyStream();
  const app = await startApp([reply, says('Go north.')]);
  const first = await app.openPage('?persist=a');
  await first.sendMessage('Which way?');
  reply.writeText('The route passes');
  await first.waitForText('The route passes');
  await flushSaves(first);

  const second = await app.openPage('?persist=a');
  await second.waitForText('Answering in another tab');
  expect(await second.getButton('Retry').count()).toBe(0);
  await first.close();
  await second.getButton('Retry').waitFor();
  await second.getButton('Retry').click();
  await second.waitForText('Go north.');
});

it('reopens in each tab its own conversation, with its approval', async () => {
  const deletion = callsTool('delete_layer', { layer: 'roads' });
  const app = await startApp([deletion, says('Two parks.'), says('Gone.')]);
  const first = await app.openPage('?persist=a');
  await first.sendMessage('Delete the roads');
  await first.getButton('Approve').waitFor();
  await flushSaves(first);
  const [second, third] = [await app.openPage('?persist=a'), await app.openPage('?persist=a')];
  for (const tab of [third, second]) {
    await tab.getButton('Approve').waitFor();
    await tab.getButton('New conversation').click();
    await tab.waitForText('How can I help?');
    await flushSaves(tab);
  }
  await second.sendMessage('How many parks?');
  await second.getButton('Regenerate').waitFor();
  await flushSaves(second);

  for (const tab of [first, second, third]) await tab.reload();
  await first.getButton('Approve').click();
  await first.waitForText('Gone.');
  await second.waitForText('Two parks.');
  await flushSaves(third);
  await third.waitForText('How can I help?');
  expect([app.executedTools, app.consoleErrors]).toEqual([['delete_layer roads'], []]);
});

it('closes a conversation that another tab deletes, and does not store it again', async () => {
  const app = await startApp([says('Old answer.'), says('New answer.')]);
  const first = await app.openPage('?persist=a');
  await first.sendMessage('Old question');
  await first.getButton('Regenerate').waitFor();
  await flushSaves(first);
  const second = await app.openPage('?persist=a');
  await second.waitForText('Old answer.');

  await first.getButton('Conversations').click();
  await first.getButton('Delete: Old question').click();
  await first.getButton('Delete').click();
  await second.getByText('deleted in another tab').first().waitFor();
  await second.sendMessage('New question');
  await second.waitForText('New answer.');
  await expect.poll(() => first.locator('li .title').allTextContents()).toEqual(['New question']);
});
