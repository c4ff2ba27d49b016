import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import axe from 'axe-core';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { launchChromium } from '../../scripts/chromium.js';
import { startDashboard } from '../../src/cli/dashboard/server.js';
import { useArc } from '../helpers/arc.js';
import { createSkillMarkdown, createSandbox } from '../helpers/sandbox.js';

const runArc = useArc();
let browser, script;
beforeAll(async () => {
  const entryPoints = ['components/dashboard/dashboard.ts'];
  script = (await build({ entryPoints, bundle: true, format: 'esm', write: false })).outputFiles[0]
    .text;
  browser = await launchChromium();
});
afterAll(() => browser?.close());

async function startTestDashboard(sandbox, port = 0) {
  const dashboard = await startDashboard({ ...sandbox.options, script, port });
  onTestFinished(dashboard.close);
  return dashboard;
}

const createLibrarySandbox = () =>
  createSandbox({
    'home/skills/review.json': readFileSync('test/cli/fixtures/code-review.json', 'utf8'),
    'home/skills/parks.md': createSkillMarkdown('parks', {
      description: 'Cafés <img src=x> in parks',
    }),
    'home/skills/bad.json': '{',
    'more/roads.md': createSkillMarkdown('roads'),
  });

async function openPage(url) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  const clickButton = (name) => page.getByRole('button', { name, exact: true }).click();
  return {
    page,
    clickButton,
    listSkillNames: () => page.locator('.skills .name').allTextContents(),
  };
}

it('broadcasts changes from a tab, the CLI or a file to every client, also after a restart', async () => {
  const sandbox = createLibrarySandbox();
  const { url, close } = await startTestDashboard(sandbox);
  const [first, second] = [await openPage(url), await openPage(url)];
  await first.page.getByText('changed files').waitFor();

  await first.clickButton('Remove');
  await first.clickButton('Remove skill');
  await expect.poll(second.listSkillNames).toEqual(['parks']);
  expect(existsSync(sandbox.resolvePath('home/skills/review.json'))).toBe(true);

  await runArc(sandbox, 'skills load more');
  await expect.poll(second.listSkillNames).toEqual(['parks', 'roads']);
  sandbox.writeFile('home/skills/parks.md', createSkillMarkdown('parks', { body: 'Edited text.' }));
  await second.page.getByText('Edited text.').waitFor();

  await close();
  await second.page.getByText('Reconnecting…').waitFor();
  await startTestDashboard(sandbox, Number(new URL(url).port));
  await second.page.getByText('1 removed').click();
  await second.clickButton('Restore code-review');
  await expect.poll(first.listSkillNames).toEqual(['code-review', 'parks', 'roads']);
  await first.clickButton('Reload');
  await first.page.getByText('Reloaded 3 skills').waitFor();
});

it('supports search and keyboard navigation, escapes HTML and passes axe in both themes', async () => {
  const { page, listSkillNames } = await openPage(
    (await startTestDashboard(createLibrarySandbox())).url,
  );
  await page.getByText('1 file could not be read').click();
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowDown');
  await page.getByRole('heading', { name: 'parks' }).waitFor();
  expect(await page.locator('.lead').textContent()).toBe('Cafés <img src=x> in parks');

  await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    expect(await page.evaluate(async () => (await window.axe.run()).violations)).toEqual([]);
  }
  await page.getByRole('searchbox').fill('CAFE');
  await expect.poll(listSkillNames).toEqual(['parks']);
});

it('rejects an invalid host, origin or token', async () => {
  const { url } = await startTestDashboard(createLibrarySandbox());
  const { origin, host, hash } = new URL(url);
  const [response] = await once(get(origin, { headers: { host: 'other.test' } }), 'response');
  expect(response.resume().statusCode).toBe(403);

  const connectSocket = (token, options) =>
    new Promise((resolve) => {
      const socket = new WebSocket(`ws://${host}/?token=${token}`, options);
      socket.on('message', () => resolve('data')).on('close', resolve);
      socket.on('error', ({ message }) => resolve(message));
    });
  const token = hash.slice(1);
  expect(await connectSocket(token, { origin })).toBe('data');
  expect(await connectSocket('', { origin })).toBe(4401);
  expect(await connectSocket(token, { origin: 'http://other.test' })).toContain('403');
  expect(
    await connectSocket(token, { origin: 'http://other.test', headers: { host: 'other.test' } }),
  ).toContain('403');
  await (await openPage(origin)).page.getByText('lacks the right token').waitFor();
});

it('reports a reload that fails on an invalid config', async () => {
  const sandbox = createLibrarySandbox();
  const { page, clickButton, listSkillNames } = await openPage(
    (await startTestDashboard(sandbox)).url,
  );
  sandbox.writeFile('home/config.json', '{');
  await clickButton('Reload');
  await expect.poll(() => page.locator('.notice').innerText()).toContain('config.json');
  expect(await page.locator('.notice').innerText()).not.toContain('Reloaded');
  expect(await listSkillNames()).toEqual(['code-review', 'parks']);
});

it('lists a removed skill whose file is invalid, and reports the error on restore', async () => {
  const sandbox = createLibrarySandbox();
  await runArc(sandbox, 'skills remove parks');
  sandbox.writeFile('home/skills/parks.md', 'No front matter');
  const { page } = await openPage((await startTestDashboard(sandbox)).url);
  await page.getByText('1 removed').click();
  await page.getByRole('button', { name: /^Restore .*parks\.md$/ }).click();
  await page.getByText('2 files could not be read').waitFor();
  await expect.poll(() => page.locator('.notice').innerText()).toContain('invalid');
});

it('restores every file of a removed name, and lists the skill once', async () => {
  const sandbox = createLibrarySandbox();
  sandbox.writeFile('home/skills/parks-copy.md', createSkillMarkdown('parks'));
  await runArc(sandbox, 'skills remove parks');
  const { page, clickButton, listSkillNames } = await openPage(
    (await startTestDashboard(sandbox)).url,
  );
  await page.getByText('1 removed').click();
  await clickButton('Restore parks');
  await expect.poll(listSkillNames).toEqual(['code-review', 'parks']);
  expect(await page.locator('.removed').count()).toBe(0);
});
