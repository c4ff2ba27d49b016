import { callsTool, says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { createReplyStream, startApp } from '../helpers/element-app.js';

const longReply = says('A paragraph.\n\n'.repeat(30) + 'The end.');
const getBottom = ({ y, height }) => y + height;

/** Opens a page whose `list_layers` tool raises `interrupt`. */
async function openPageWithInterrupt(app, viewport, interrupt, properties = {}) {
  const page = await app.openPage();
  await page.setViewportSize(viewport);
  const shell = await page.evaluateHandle(`import('/one/assistant-shell.js')`);
  await page.evaluate(
    ([shell, interrupt, properties]) => {
      const agent = document.querySelector('arcgis-assistant-agent');
      const execute = (_, config) => shell.askPerson(interrupt, config);
      const toolOptions = { name: 'list_layers', description: 'Lists.', execute };
      agent.tools = agent.tools.with(0, new shell.FunctionTool(toolOptions));
      Object.assign(agent.parentElement, properties);
      document.querySelector('#map').style.height = 'calc(100vh - 16px)';
    },
    [shell, interrupt, properties],
  );
  return page;
}

/** Resolves once nothing clips or covers any corner of `control`. */
const expectFullyVisible = (control) =>
  expect
    .poll(() =>
      control.evaluate((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const root = element.getRootNode();
        const isTopmostAt = (x, y) => element.contains(root.elementFromPoint(x, y));
        return [left + 5, right - 5].every(
          (x) => isTopmostAt(x, top + 5) && isTopmostAt(x, bottom - 5),
        );
      }),
    )
    .toBe(true);

const fields = Object.fromEntries([...'abcdefgh'].map((name) => [name, { type: 'string' }]));
const form = {
  kind: 'form',
  schema: { type: 'object', properties: { level: { enum: ['low', 'high'] }, ...fields } },
};

it('a new interrupt scrolls into view, and the scroll button never covers its buttons', async () => {
  const reply = createReplyStream();
  const app = await startApp([longReply, reply]);
  const page = await openPageWithInterrupt(app, { width: 800, height: 560 }, form);
  await page.sendMessage('Tell me');
  await page.waitForText('The end.');
  await page.sendMessage('List them');
  reply.writeText('One moment.');
  await page.waitForText('One moment.');
  const scroller = page.locator('.scroller');
  const latestButton = page.getButton('Go to the latest message');
  await scroller.evaluate((element) => element.scrollTo(0, 0));
  await latestButton.waitFor();
  for (const event of callsTool('list_layers')) reply.write(event);
  reply.end();
  await expectFullyVisible(page.getButton('Submit'));
  await latestButton.waitFor({ state: 'detached' });

  await scroller.evaluate((element) => element.scrollBy(0, -10));
  expect((await latestButton.boundingBox()).y).toBeGreaterThanOrEqual(
    getBottom(await scroller.boundingBox()),
  );
  await latestButton.click();
  await expectFullyVisible(page.getButton('Decline'));
});

const approval = { kind: 'booleanChoice', message: 'Delete the roads layer?' };

it.each([
  [667, 375, approval, 'Yes'],
  [568, 320, approval, 'Yes'],
  [568, 320, { ...form, message: approval.message }, 'Submit'],
  [320, 568, { ...form, message: approval.message }, 'Submit'],
])(
  'at %i×%i the interrupt is visible with its buttons',
  async (width, height, interrupt, button) => {
    const app = await startApp([callsTool('list_layers')]);
    const properties = { heading: 'Monaco', description: 'Ask about the map.' };
    const page = await openPageWithInterrupt(app, { width, height }, interrupt, properties);
    await page.addStyleTag({ content: '#map { width: auto }' });
    await page.sendMessage('List them');
    await expectFullyVisible(page.getButton(button));
    await expectFullyVisible(page.locator('#message').getByText(approval.message));
  },
);

it('a slotted form that is taller than the transcript opens at its start', async () => {
  const app = await startApp([callsTool('list_layers'), longReply]);
  const page = await openPageWithInterrupt(app, { width: 440, height: 568 }, form);
  const html = '<form slot="interrupt" style="height: 900px"><h3>Review</h3></form>';
  await page
    .locator('arcgis-assistant')
    .evaluate((chat, html) => chat.insertAdjacentHTML('beforeend', html), html);
  await page.sendMessage('List them');
  await expectFullyVisible(page.getByRole('heading', { name: 'Review' }));
  await page.locator('arcgis-assistant').evaluate((chat) => chat.submitInterrupt(false));
  await expectFullyVisible(page.locator('.scroller').getByText('The end.'));
});

it('a block that is taller than the transcript opens at its start', async () => {
  const app = await startApp([callsTool('list_layers'), says('Listed.')]);
  const page = await app.openPage();
  await page.evaluate(`import('/one/assistant-shell.js').then(({ FunctionTool, sendUXSuggestion }) => {
    const points = Array.from({ length: 40 }, (_, value) => ({ label: 'Row ' + value, value }));
    const execute = (_, config) => sendUXSuggestion({ type: 'chart', data: { title: 'Heights', points } }, config);
    const agent = document.querySelector('arcgis-assistant-agent');
    agent.tools = agent.tools.with(0, new FunctionTool({ name: 'list_layers', description: 'Lists.', execute }));
  })`);
  await page.sendMessage('List them');
  await page.getButton('Copy').nth(1).waitFor();
  await expectFullyVisible(page.getByText('Heights').first());
  await page.getButton('Go to the latest message').click();
  await expectFullyVisible(page.locator('.scroller').getByText('Listed.'));
});

it('a form that overflows shows a hint until its last field is visible', async () => {
  const app = await startApp([callsTool('list_layers')]);
  const page = await openPageWithInterrupt(app, { width: 800, height: 760 }, form);
  await page.sendMessage('List them');
  const overflowHint = page.getByText('More below');
  await overflowHint.click();
  await overflowHint.waitFor({ state: 'detached' });
  await expectFullyVisible(page.getByLabel(/^\s*H\b/));
});

it('on a phone, the sheet does not cover the map’s centre during a map pick', async () => {
  const app = await startApp([callsTool('list_layers'), says('Never mind.')]);
  const interrupt = { kind: 'mapPick', message: 'Which one?', metadata: { pick: 'point' } };
  const floating = { floating: true, open: true, heading: 'Monaco' };
  const page = await openPageWithInterrupt(app, { width: 360, height: 700 }, interrupt, floating);
  const getSheetTop = async () => (await page.locator('[part=panel]').boundingBox()).y;
  await page.sendMessage('Pick');
  await expectFullyVisible(page.getButton('Use the map centre'));
  expect(await getSheetTop()).toBeGreaterThan(360);
  await page.getButton('Decline').click();
  await page.waitForText('Never mind.');
  expect(await getSheetTop()).toBeLessThan(110);
});

it('code in an interrupt uses the app’s font family', async () => {
  const app = await startApp([callsTool('delete_layer', { layer: 'roads' })]);
  const page = await app.openPage();
  await page.addStyleTag({ content: 'body { --arcgis-assistant-code-font-family: cursive }' });
  await page.sendMessage('Delete');
  const code = page.locator('[part=interrupt-call] code');
  expect(await code.evaluate((element) => getComputedStyle(element).fontFamily)).toBe('cursive');
});

it('no animation runs when the user prefers reduced motion', async () => {
  const reply = createReplyStream();
  const app = await startApp([callsTool('list_layers'), reply]);
  const page = await app.openPage();
  await page.sendMessage('List them');
  await page.waitForText('Thinking…');
  const countAnimations = () =>
    page.locator('*').evaluateAll((elements) => {
      const roots = elements.flatMap(({ shadowRoot }) => shadowRoot ?? []);
      return roots.flatMap((root) => root.getAnimations()).length;
    });
  await expect.poll(countAnimations).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(countAnimations).toBe(0);
  reply.end();
});

it('reports that the transcript chunk failed to load, and shows the reply after a reload', async () => {
  const app = await startApp([says('Kept.')]);
  const page = await app.openPage('?persist=chat');
  await page.route('**/transcript-*.js', (route) => route.abort());
  await page.sendMessage('Hello');
  await page.getByRole('alert').getByText('Part of the chat did not load.').waitFor();
  await page.evaluate(() => document.querySelector('arcgis-assistant').assistant.idle());
  await page.unrouteAll();
  await page.reload();
  await page.waitForText('Kept.');
});

it('preloads the transcript chunk when the user hovers over a suggested prompt', async () => {
  const page = await (await startApp([])).openPage();
  await page.evaluate(() => (document.querySelector('arcgis-assistant').suggestedPrompts = ['Go']));
  const request = page.waitForRequest(/transcript-/);
  await page.getButton('Go').hover();
  expect((await (await request).response()).ok()).toBe(true);
});
